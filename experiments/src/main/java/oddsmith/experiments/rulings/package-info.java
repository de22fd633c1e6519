/**
 * Which unclear rules matter, and which conclusions stand whichever way they are read. Internal: it
 * may change in any release.
 */
package oddsmith.experiments.rulings;
