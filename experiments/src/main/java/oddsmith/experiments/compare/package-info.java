/**
 * What a change does: both sides on the same luck, with a verdict for every figure. Internal: it
 * may change in any release.
 */
package oddsmith.experiments.compare;
