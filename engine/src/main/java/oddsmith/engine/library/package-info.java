/**
 * The one interface through which packs call Java. Libraries never call back. Internal: it may
 * change in any release.
 */
package oddsmith.engine.library;
