/**
 * Users' text, places in it, and the errors that point at them. Internal: it may change in any
 * release.
 */
package oddsmith.engine.source;
