/**
 * A pack's expectations and its baseline, as checks that pass, fail or stay undecided. Internal: it
 * may change in any release.
 */
package oddsmith.experiments.check;
