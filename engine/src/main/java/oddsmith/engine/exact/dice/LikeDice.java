package oddsmith.engine.exact.dice;

import oddsmith.engine.exact.weights.Distribution;

/**
 * A pool of independent dice with the same odds, of which those ranked {@code from} up to {@code
 * to} are kept, the highest being 0.
 */
public record LikeDice(Distribution die, int count, int from, int to) {}
