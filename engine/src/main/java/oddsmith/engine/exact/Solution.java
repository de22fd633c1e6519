package oddsmith.engine.exact;

import java.util.SortedMap;
import oddsmith.engine.program.Figure;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * The exact odds of a scenario's reports.
 *
 * @param chances for each figure that can be reached, the chance that a trial reports each value;
 *     they sum to the figure's share, and none is zero
 * @param unresolved the chance left out where an endless tail was cut off; otherwise zero
 * @param rounded whether it is good only to within 1e-9, as best play in a large game is. Then a
 *     little is always unresolved, so that nothing is taken for a fraction
 */
public record Solution(
    SortedMap<Figure, SortedMap<Integer, BigFraction>> chances,
    BigFraction unresolved,
    boolean rounded) {}
