/** A first pack for the user to edit. Internal: it may change in any release. */
package oddsmith.experiments.starter;
