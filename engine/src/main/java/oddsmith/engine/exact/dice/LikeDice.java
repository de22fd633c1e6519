package oddsmith.engine.exact.dice;

import oddsmith.engine.exact.weights.Distribution;
import org.jspecify.annotations.Nullable;

/**
 * A pool of independent dice with the same odds, of which those ranked {@code from} up to {@code
 * to} are kept, the highest being 0.
 *
 * @param above for each hand of further dice that rank above them all, its size and then its dice.
 *     It is independent of the pool, and null if there are no such dice
 */
public record LikeDice(
    Distribution die, int count, int from, int to, @Nullable Distribution above) {}
