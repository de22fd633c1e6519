/**
 * Chooses between exact odds and sampling, and turns setups into runs. Internal: it may change in
 * any release.
 */
package oddsmith.experiments.run;
