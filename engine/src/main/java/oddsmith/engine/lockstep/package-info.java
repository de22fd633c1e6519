/**
 * Plays a block of short trials in step, a statement at a time across all of them. Internal: it may
 * change in any release.
 */
package oddsmith.engine.lockstep;
