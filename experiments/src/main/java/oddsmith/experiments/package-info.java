/** Parallel runs, tallies, intervals and checks. Internal: it may change in any release. */
package oddsmith.experiments;
