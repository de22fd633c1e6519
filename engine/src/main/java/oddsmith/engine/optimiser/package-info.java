/**
 * Rewrites a program to run faster. No rewrite changes which dice are rolled, what any trial
 * reports, or whether it fails. Internal: it may change in any release.
 */
package oddsmith.engine.optimiser;
