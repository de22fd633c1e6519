/**
 * Takes a scenario with choices, and gives best play and the odds under it. The scenario becomes a
 * turn-based stochastic game, which for one player is a Markov decision process. Start at {@link
 * oddsmith.engine.exact.mdp.SolvedGame}, then {@code StateSpace} and {@code StrategyIteration}.
 */
package oddsmith.engine.exact.mdp;
