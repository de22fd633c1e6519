/**
 * Finds a pack's files, follows `use`, and applies overlays. Internal: it may change in any
 * release.
 */
package oddsmith.engine.pack;
