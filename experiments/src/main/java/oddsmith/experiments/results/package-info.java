/**
 * What a run found: each figure with its interval or its exact fraction, and how to write it down.
 * Internal: it may change in any release.
 */
package oddsmith.experiments.results;
