package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** The verdict of each applicable {@code expect} on each run of a comparison or a sweep. */
public final class ExpectationMatrix {
  private static final int MOST_NAMED = 6;

  private final List<Expectation> expectations;
  private final List<Run> runs;

  public ExpectationMatrix(Setup base, List<Run> runs) {
    this(Focus.applicable(base, runs), runs);
  }

  public ExpectationMatrix(List<Expectation> expectations, List<Run> runs) {
    this.expectations = expectations;
    this.runs = runs;
  }

  /** For each expect, a verdict on each run. They split the error rate evenly (Bonferroni). */
  public List<List<Judgement>> judgements() {
    double miss = ComparisonResult.FALSE_ALARMS / Math.max(1, expectations.size() * runs.size());
    return expectations.stream()
        .map(one -> runs.stream().map(run -> Judgement.of(one, run, miss)).toList())
        .toList();
  }

  /**
   * The bounds on every mean of a report, if the pack sets any. An overlay's come last, and win.
   */
  public Guides bounds(Report report) {
    return expectations.stream()
        .filter(one -> one.measure().report().equals(report.name()))
        .filter(one -> one.measure().kind() == Measure.Kind.MEAN && one.measure().key() == null)
        .reduce((earlier, later) -> later)
        .map(Guides::expecting)
        .orElse(Guides.NONE);
  }

  /** For each check that fails in some case, where it holds and where it doesn't. */
  public List<Finding> failures(List<String> cases, Function<Measure, @Nullable Exhibit> chartOf) {
    return judgements().stream()
        .filter(row -> row.stream().anyMatch(one -> one.tone() == Finding.Tone.FAIL))
        .map(row -> failure(row, cases, chartOf.apply(row.get(0).expectation().measure())))
        .toList();
  }

  private static Finding failure(List<Judgement> row, List<String> cases, @Nullable Exhibit chart) {
    StringBuilder detail = new StringBuilder(row.get(0).shouldBe() + ".");
    for (Verdict verdict : List.of(Verdict.PASS, Verdict.FAIL, Verdict.UNDECIDED)) {
      List<String> names =
          IntStream.range(0, row.size())
              .filter(i -> row.get(i).result().verdict() == verdict)
              .mapToObj(i -> "“" + cases.get(i) + "”")
              .toList();
      String lead =
          switch (verdict) {
            case PASS -> " It holds for ";
            case FAIL -> " It fails for ";
            case UNDECIDED -> " It is too close to call for ";
          };
      detail.append(names.isEmpty() ? "" : lead + Labels.some(names, MOST_NAMED) + ".");
    }
    long failed = row.stream().filter(one -> one.tone() == Finding.Tone.FAIL).count();
    return new Finding(
        Finding.Tone.FAIL,
        "“"
            + row.get(0).result().label()
            + "” fails in "
            + failed
            + " of "
            + Spelling.counted(row.size(), "case"),
        detail.toString(),
        chart);
  }

  /** A table of every verdict, or nothing where no expect applies. */
  public List<Section> section(String heading, List<String> names) {
    List<Element> elements = new ArrayList<>();
    for (List<Judgement> row : judgements()) {
      List<List<String>> rows = new ArrayList<>();
      for (Judgement one : row) {
        rows.add(List.of(names.get(rows.size()), one.tone().label(), one.found()));
      }
      TextTable listing = TextTable.ofFigures(List.of(heading, "Verdict", "Found"), 2, rows);
      elements.add(
          new Element.Table(
              row.get(0).result().label(), listing.remarking(row.get(0).shouldBe() + "."), false));
    }
    if (elements.isEmpty()) {
      return List.of();
    }
    if (runs.stream().anyMatch(run -> !run.isExact())) {
      elements.add(Judgement.stricterTest(ComparisonResult.FALSE_ALARMS));
    }
    return List.of(new Section("checks", "Balance checks", elements));
  }
}
