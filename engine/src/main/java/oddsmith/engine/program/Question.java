package oddsmith.engine.program;

import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import oddsmith.engine.ir.Report;

/**
 * A measure, compiled for one program.
 *
 * @param terms each different one once
 */
public record Question(Measure measure, Formula formula, List<MeasureTerm> terms) {
  /** The stars that these figures give it, in order; just 0 if it has no {@code [*]}. */
  public SortedSet<Integer> starsAmong(Collection<Figure> figures) {
    SortedSet<Integer> stars =
        new TreeSet<>(terms.stream().anyMatch(MeasureTerm::hasStar) ? List.of() : List.of(0));
    terms.stream()
        .filter(MeasureTerm::hasStar)
        .forEach(term -> stars.addAll(term.starsAmong(figures)));
    return stars;
  }

  /** The figure that stands for its value at this star. */
  public Figure figureAt(int star) {
    Report derived = measure.derived();
    return derived != null
        ? new Figure(derived, star)
        : terms.get(0).reads().get(0).at(star).orElseThrow();
  }

  /** A share is of the trials that are kept. */
  boolean needs(String derived) {
    return terms.stream()
        .anyMatch(
            term ->
                term.name().equals(derived)
                    || (term.kind() == Measure.Kind.SHARE && derived.equals(Query.KEPT)));
  }
}
