/**
 * The odds of a dice term, worked out by counting rather than by listing the rolls. Internal: it
 * may change in any release.
 */
package oddsmith.engine.exact.dice;
