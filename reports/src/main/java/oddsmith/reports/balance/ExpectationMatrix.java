package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;

/** The verdict of each applicable {@code expect} on each run of a comparison or a sweep. */
final class ExpectationMatrix {
  private final List<Expectation> expectations;
  private final List<Run> runs;

  /**
   * An expect is written for the default inputs, so none applies if an input or the play was
   * changed, or a condition keeps only some trials.
   */
  ExpectationMatrix(Setup base, List<Run> runs) {
    this.runs = runs;
    boolean usual =
        runs.stream()
            .flatMap(run -> run.settings().stream())
            .noneMatch(
                setting ->
                    (setting.kind() == Setting.Kind.INPUT || setting.kind() == Setting.Kind.PLAY)
                        && setting.changed());
    expectations =
        base.game().outline().expectations().stream()
            .filter(one -> usual && one.scenario().equals(base.scenario()))
            .filter(one -> one.settings().changes().isEmpty())
            .filter(one -> base.asked().where() == null && isReadAlike(one.measure(), base))
            .toList();
  }

  private boolean isReadAlike(Measure measure, Setup base) {
    return measure.isCompound()
        ? runs.stream().allMatch(run -> run.canRead(measure))
        : (base.reports().isEmpty() || base.reports().contains(measure.report()))
            && isAlikeInEveryRun(measure.report());
  }

  private boolean isAlikeInEveryRun(String report) {
    List<Optional<List<Object>>> shapes =
        runs.stream()
            .map(
                run ->
                    run.report(report)
                        .map(r -> List.<Object>of(r.type(), Optional.ofNullable(r.keyType()))))
            .distinct()
            .toList();
    return shapes.size() == 1 && shapes.get(0).isPresent();
  }

  /** For each expect, a verdict on each run. They split the error rate evenly (Bonferroni). */
  List<List<Judgement>> judgements() {
    double miss = ComparisonResult.FALSE_ALARMS / Math.max(1, expectations.size() * runs.size());
    return expectations.stream()
        .map(one -> runs.stream().map(run -> Judgement.of(one, run, miss)).toList())
        .toList();
  }

  /**
   * The bounds on every mean of a report, if the pack sets any. An overlay's come last, and win.
   */
  Guides bounds(Report report) {
    return expectations.stream()
        .filter(one -> one.measure().report().equals(report.name()))
        .filter(one -> one.measure().kind() == Measure.Kind.MEAN && one.measure().key() == null)
        .reduce((earlier, later) -> later)
        .map(Guides::expecting)
        .orElse(Guides.NONE);
  }

  /** A table of every verdict, or nothing where no expect applies. */
  List<Section> section(String heading, List<String> names) {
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
