/**
 * What a checked pack offers: scenarios to run, settings to change, and things to measure.
 * Internal: it may change in any release.
 */
package oddsmith.engine.program;
