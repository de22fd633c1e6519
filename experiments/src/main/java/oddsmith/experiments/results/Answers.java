package oddsmith.experiments.results;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Question;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.TermReading;
import org.jspecify.annotations.Nullable;

/**
 * What a run says to its {@link Query}.
 *
 * @param readings for each measure as written, one for each key
 * @param kept null where every trial counts
 * @param groups in the order of their values; empty unless the trials were split
 */
public record Answers(
    QueryText asked,
    Map<String, List<Reading>> readings,
    @Nullable Selection kept,
    List<Group> groups) {
  public static final Answers NONE = new Answers(QueryText.NONE, Map.of(), null, List.of());

  /**
   * Reads each of the query's measures at each key that these figures give it.
   *
   * @param terms finds a term at a star
   */
  public static Answers of(
      Query query,
      Collection<Figure> figures,
      BiFunction<MeasureTerm, Integer, TermReading> terms,
      JointSums.Source joint,
      @Nullable Selection kept) {
    Map<String, List<Reading>> readings = new HashMap<>();
    for (Question question : query.questions()) {
      List<Reading> own = new ArrayList<>();
      for (int star : question.starsAmong(figures)) {
        List<TermReading> parts =
            question.terms().stream()
                .map(term -> terms.apply(term, term.hasStar() ? star : 0))
                .toList();
        own.add(
            new Reading(
                question.measure(), question.figureAt(star), question.formula(), parts, joint));
      }
      readings.put(question.measure().written(), List.copyOf(own));
    }
    return new Answers(query.text(), readings, kept, List.of());
  }

  public Answers withGroups(List<Group> split) {
    return new Answers(asked, readings, kept, List.copyOf(split));
  }

  /** The readings of the measures that results list, in the order asked, with a value or not. */
  public List<Reading> listed() {
    return asked.measures().stream()
        .flatMap(text -> readings.getOrDefault(text, List.of()).stream())
        .toList();
  }

  /** Whether a condition has left no trial at all. */
  public boolean keptNothing() {
    return kept != null && kept.isEmpty();
  }
}
