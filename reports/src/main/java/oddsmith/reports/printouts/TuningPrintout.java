package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.program.Measure;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.results.FigureEstimate;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.experiments.sweep.Sweep.Point;
import oddsmith.experiments.sweep.Tuning;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What {@code tune} prints. */
public record TuningPrintout(Tuning tuning, List<String> caveats) implements Printout {
  private static final int MOST_ROWS = 20;

  @Override
  public Document document() {
    Sweep ranked = tuning.ranked();
    Run best = tuning.winner().run();
    DocumentBuilder page = Document.titled(Labels.heading(best));
    page.paragraph(
        verdict(),
        method(),
        Labels.unsettled(best),
        Labels.played(ranked.points().stream().map(Point::run).toList()),
        Labels.typedSettings(best, ranked.axes()));
    Measure measure = tuning.target().measure();
    TextTable table =
        new TextTable()
            .words(ranked.axes().toArray(String[]::new))
            .figures(measure.written())
            .words("Farthest key")
            .figures("Trials");
    for (Point point : ranked.points().subList(0, Math.min(MOST_ROWS, ranked.points().size()))) {
      Optional<FigureEstimate> reading = tuning.target().farthest(point.run());
      List<String> cells = new ArrayList<>(point.values());
      cells.add(reading.map(one -> Numbers.withInterval(one.estimate())).orElse("not reached"));
      cells.add(
          reading
              .filter(one -> !measure.namesOneKey())
              .flatMap(one -> one.figure().keyValue())
              .map(Datum::label)
              .orElse(""));
      cells.add(NumberText.trials(point.run()));
      table.row(cells);
    }
    int more = ranked.points().size() - MOST_ROWS;
    page.table(table)
        .paragraph(more > 0 ? "... and " + Spelling.number(more) + " farther off." : "");
    return RunPrintout.withSmallPrint(page, best, ranked.axes(), caveats);
  }

  private String verdict() {
    Point winner = tuning.winner();
    IntervalEstimate estimate = tuning.target().farthest(winner.run()).orElseThrow().estimate();
    String settings =
        IntStream.range(0, winner.values().size())
            .mapToObj(i -> tuning.ranked().axes().get(i) + "=" + winner.values().get(i))
            .collect(Collectors.joining(","));
    String gives = settings + ", which gives " + Numbers.withInterval(estimate);
    String target =
        tuning.target().written()
            + " (within "
            + Numbers.margin(
                tuning.margin(), estimate.unit() == Unit.CHANCE ? Unit.POINTS : Unit.AMOUNT)
            + ")";
    return switch (tuning.outcome()) {
      case REACHED -> "The target " + target + " is reached by " + gives + ".";
      case MISSED -> "No setting reaches the target " + target + ". The closest is " + gives + ".";
      case TOO_CLOSE_TO_CALL ->
          "The closest is " + gives + ". More trials would tell if that reaches " + target + ".";
    };
  }

  private String method() {
    Run best = tuning.winner().run();
    String rivals =
        tuning.rivals() == 0
            ? ""
            : " The search couldn't tell it from "
                + Spelling.counted(tuning.rivals(), "other setting")
                + ".";
    if (best.isExact()) {
      return Labels.howFound(best) + rivals;
    }
    return "Sampled: "
        + Spelling.counted(tuning.trialsSpent(), "trial")
        + " in all, with 95% intervals. The winner was measured again on fresh trials, with seed "
        + best.seed()
        + "."
        + rivals;
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<Object> headings = new ArrayList<>(tuning.ranked().axes());
    headings.addAll(List.of("figure", "value", "low", "high", "method", "trials"));
    List<List<Object>> rows = new ArrayList<>(List.of(headings));
    for (Point point : tuning.ranked().points()) {
      List<Object> row = new ArrayList<>(point.values());
      Optional<FigureEstimate> reading = tuning.target().farthest(point.run());
      if (reading.isPresent()) {
        IntervalEstimate estimate = reading.get().estimate();
        row.addAll(
            List.of(
                reading.get().figure().name(), estimate.value(), estimate.low(), estimate.high()));
      } else {
        row.addAll(List.of("", "", "", ""));
      }
      row.addAll(List.of(Labels.methodName(point.run()), point.run().trials()));
      rows.add(row);
    }
    return PlayedColumn.added(rows, row -> tuning.ranked().points().get(row).run().lineup());
  }

  @Override
  public Record json() {
    return new TuningJson(
        new SweepPrintout(tuning.ranked(), caveats).json(List.of()),
        new TargetJson(
            tuning.target().measure().written(),
            tuning.target().value(),
            tuning.margin(),
            tuning.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' ')));
  }

  /** A sweep's keys, and one more. */
  private record TuningJson(Record sweep, TargetJson target) {}

  private record TargetJson(String measure, double value, double margin, String verdict) {}
}
