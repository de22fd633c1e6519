/**
 * The exact evaluator. It takes unoptimised IR, and gives its odds as fractions, or says why it
 * can't. It also evaluates the front end's constants, and the sampler's {@code odds} and {@code
 * average}.
 *
 * <p>{@code cfg} flattens routines, {@code solve} propagates distributions through them, {@code
 * dice} gives the distribution of a dice term, and {@code weights} is the arithmetic under them
 * all. {@code mdp} finds best play. Start at {@link oddsmith.engine.exact.ExactSolver}.
 */
package oddsmith.engine.exact;
