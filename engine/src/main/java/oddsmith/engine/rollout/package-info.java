/**
 * How a seat that plays {@code think} makes its choices in a sampled trial: by the rollout
 * algorithm (Tesauro and Galperin, "On-line Policy Improvement using Monte-Carlo Search", 1996).
 * Start at {@link oddsmith.engine.rollout.Thinker}.
 */
package oddsmith.engine.rollout;
