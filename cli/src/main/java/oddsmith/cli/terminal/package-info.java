/**
 * The process's two streams, its progress bar and its exit codes. Internal: it may change in any
 * release.
 */
package oddsmith.cli.terminal;
