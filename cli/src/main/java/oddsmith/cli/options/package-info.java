/**
 * The options that commands share, and the reading of their values. Internal: it may change in any
 * release.
 */
package oddsmith.cli.options;
