/**
 * JMH benchmarks, beside hand-written versions of the same rules. Internal: it may change in any
 * release.
 */
package oddsmith.benchmarks;
