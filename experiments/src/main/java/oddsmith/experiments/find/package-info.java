/** Looks for a trial that is worth tracing. Internal: it may change in any release. */
package oddsmith.experiments.find;
