/**
 * The std/hexmap library: islands, and hex and sea geometry. Internal: it may change in any
 * release.
 */
package oddsmith.hexmap;
