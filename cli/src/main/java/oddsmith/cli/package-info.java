/** The oddsmith command. Internal: it may change in any release. */
package oddsmith.cli;
