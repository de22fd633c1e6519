package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.experiments.sweep.Sweep.Point;
import oddsmith.experiments.tuning.Target;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.tuning.TuningNotes;
import oddsmith.reports.tuning.TuningTables;
import oddsmith.reports.tuning.TuningText;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/** What {@code tune} prints: a grid's points where the closest wins, and otherwise the ways. */
public record TuningPrintout(Tuning tuning, boolean all) implements Printout {
  private static final int MOST_ROWS = 20;

  /** With everything shown. */
  public TuningPrintout(Tuning tuning) {
    this(tuning, true);
  }

  @Override
  public Document document() {
    TuningText text = new TuningText(tuning);
    Sweep ranked = tuning.ranked();
    Run best = ranked.points().get(0).run();
    boolean ofOneScenario =
        tuning.winner().runs().stream().map(Run::scenario).distinct().count() == 1;
    DocumentBuilder page =
        Document.titled(
            ofOneScenario ? Labels.heading(best) : tuning.problem().game().outline().title());
    List<Run> runs = new ArrayList<>(tuning.winner().runs());
    ranked.points().forEach(point -> runs.add(point.run()));
    List<String> varied =
        listsPoints()
            ? ranked.axes()
            : tuning.problem().knobs().stream().map(knob -> knob.setting().name()).toList();
    page.paragraph(
        text.headline(),
        text.method(),
        Labels.unsettled(best),
        Labels.played(runs),
        Labels.typedSettings(best, varied));
    if (listsPoints()) {
      int more = ranked.points().size() - mostRows();
      page.table(points())
          .paragraph(more > 0 ? "... and " + Spelling.number(more) + " farther off." : "");
    } else {
      TuningTables tables = new TuningTables(tuning);
      page.table(tables.changes()).table(tables.results(text.places())).verbatim(text.flags());
    }
    page.bullets("Notes:", new TuningNotes(tuning).notes());
    return SmallPrint.end(page, best, varied, tuning.problem().caveats(), all);
  }

  private boolean listsPoints() {
    return tuning.problem().ranksByDistance() && tuning.problem().cases().size() == 1;
  }

  private int mostRows() {
    return all ? Integer.MAX_VALUE : MOST_ROWS;
  }

  private TextTable points() {
    Sweep ranked = tuning.ranked();
    Target target = tuning.problem().targets().get(0);
    TextTable table =
        new TextTable()
            .words(ranked.axes().toArray(String[]::new))
            .figures(target.measure().written())
            .words("Farthest key")
            .figures("Trials");
    for (Point point : ranked.points().subList(0, Math.min(mostRows(), ranked.points().size()))) {
      Optional<Reading> reading = target.worst(point.run());
      List<String> cells = new ArrayList<>(point.values());
      cells.add(reading.map(one -> Numbers.withInterval(one.estimate())).orElse("not reached"));
      cells.add(
          reading
              .filter(one -> !target.measure().namesOneKey())
              .map(
                  one ->
                      String.join(
                          ", ", one.figure().keyValues().stream().map(Datum::label).toList()))
              .orElse(""));
      cells.add(NumberText.trials(point.run()));
      table.row(cells);
    }
    return table;
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<Object> headings = new ArrayList<>(tuning.ranked().axes());
    headings.addAll(List.of("figure", "value", "low", "high", "method", "trials"));
    List<List<Object>> rows = new ArrayList<>(List.of(headings));
    List<Lineup> lineups = new ArrayList<>();
    if (listsPoints()) {
      for (Point point : tuning.ranked().points()) {
        Optional<Reading> worst = tuning.problem().targets().get(0).worst(point.run());
        rows.add(
            row(
                point.values(),
                worst.map(Reading::figure).orElse(null),
                worst.map(Reading::estimate).orElse(null),
                point.run()));
        lineups.add(point.run().lineup());
      }
    } else {
      headings.addAll(List.of("way", "target", "verdict"));
      for (int way = 0; way < tuning.ways().size(); way++) {
        addRows(way, rows, lineups);
      }
    }
    return PlayedColumn.added(rows, lineups::get);
  }

  private void addRows(int number, List<List<Object>> rows, List<Lineup> lineups) {
    Way way = tuning.ways().get(number);
    List<String> values = tuning.problem().values(way.levels());
    for (int place = 0; place < way.results().size(); place++) {
      CheckResult result = way.results().get(place);
      Run run = way.runs().get(tuning.problem().caseOf(place));
      for (int key = 0; key < Math.max(1, result.findings().size()); key++) {
        CheckResult.Finding one = result.findings().isEmpty() ? null : result.findings().get(key);
        List<Object> row =
            one == null
                ? row(values, null, null, run)
                : row(values, one.figure(), one.estimate(), run);
        row.addAll(
            List.of(
                number + 1,
                result.label(),
                (one == null ? result.verdict() : one.verdict()).written()));
        rows.add(row);
        lineups.add(run.lineup());
      }
    }
  }

  private static List<Object> row(
      List<String> values, @Nullable Figure figure, @Nullable IntervalEstimate estimate, Run run) {
    List<Object> row = new ArrayList<>(values);
    row.addAll(
        figure == null || estimate == null
            ? List.of("", "", "", "")
            : List.of(figure.name(), estimate.value(), estimate.low(), estimate.high()));
    row.addAll(List.of(Labels.methodName(run), run.trials()));
    return row;
  }

  @Override
  public Record json() {
    return TuningJson.of(tuning);
  }
}
