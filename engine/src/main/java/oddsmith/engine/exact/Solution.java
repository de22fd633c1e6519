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
 */
public record Solution(
    SortedMap<Figure, SortedMap<Integer, BigFraction>> chances, BigFraction unresolved) {}
