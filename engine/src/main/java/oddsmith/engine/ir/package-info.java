/**
 * The checked program, in the small form that both evaluators read. Settings are already constants,
 * records and arrays are runs of cells, and only statements roll dice or change anything. Internal:
 * it may change in any release.
 */
package oddsmith.engine.ir;
