/**
 * From text to a syntax tree. Nothing here knows what a name means. Internal: it may change in any
 * release.
 */
package oddsmith.engine.syntax;
