/**
 * The kinds of value that rules work with. Every value is a run of 32-bit cells. Internal: it may
 * change in any release.
 */
package oddsmith.engine.types;
