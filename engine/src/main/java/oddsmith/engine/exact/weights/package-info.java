/**
 * Whole-number weights over a common denominator, and the budget that pays for them. Internal: it
 * may change in any release.
 */
package oddsmith.engine.exact.weights;
