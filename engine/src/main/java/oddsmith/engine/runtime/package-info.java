/**
 * What compiled trials stand on: their dice, their memory and the place for their results.
 * Internal: it may change in any release.
 */
package oddsmith.engine.runtime;
