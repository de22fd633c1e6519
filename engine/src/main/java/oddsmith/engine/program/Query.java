package oddsmith.engine.program;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of a run besides its figures, compiled for one program.
 *
 * @param terms those of all the questions, each once
 * @param readsSettings whether it can mean something else for a program with the same trials
 */
public record Query(
    QueryText text,
    List<Question> questions,
    List<MeasureTerm> terms,
    @Nullable Condition where,
    @Nullable Figure by,
    boolean readsSettings) {
  public static final Query NONE =
      new Query(QueryText.NONE, List.of(), List.of(), null, null, false);

  /** The name of the derived report that is true in each trial that is kept. */
  public static final String KEPT = "kept trials";

  public boolean isEmpty() {
    return questions.isEmpty() && where == null && by == null;
  }

  /** The place of a question's term among those of all. */
  public int placeOf(MeasureTerm term) {
    return terms.stream().map(MeasureTerm::name).toList().indexOf(term.name());
  }

  /** Whether some measure needs to know how the derived reports of these names vary together. */
  public boolean joins(String one, String other) {
    return questions.stream().anyMatch(question -> question.needs(one) && question.needs(other));
  }

  /** The derived report of each term, at the term's place, and then {@link #KEPT}. */
  public List<Report> derived(Program program) {
    List<Report> reports = new ArrayList<>();
    terms.forEach(
        term -> reports.add(term.report(reports.size(), term.name(), term.value().type())));
    reports.add(
        new Report(reports.size(), KEPT, KEPT, Type.BOOL, null, "", program.entry().span()));
    return reports;
  }
}
