package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.StaticValues;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.NumberText;

/** One of the pack's charts, with the exact chance of each row. */
final class RowOdds {
  private final Chart chart;

  /** The ways that the chart can be rolled, and how the dice fall in each. */
  private final Map<String, Summary> cases = new LinkedHashMap<>();

  private boolean cutOff;

  RowOdds(Chart chart) {
    this.chart = chart;

    for (Chart.Roll roll : chart.rolls()) {
      solve(roll.routine()).ifPresent(summary -> cases.put(roll.label(), summary));
    }
  }

  /** Empty where the dice are too many to solve, or make no sense with these arguments. */
  private Optional<Summary> solve(Routine roll) {
    Report report = new Report(0, "roll", "Roll", Type.INT, null, "", chart.span());
    Local rolled = new Local("roll", Range.ALL);
    Routine entry = new Routine(chart.name(), chart.span(), List.of(), List.of());
    entry.define(
        List.of(
            new Stmt.Call(rolled, roll, List.of(), List.of(), chart.span()),
            new Stmt.ReportValue(report, null, rolled, chart.span())),
        null);
    Program program =
        new Program(
            "",
            chart.name(),
            "",
            entry,
            List.of(report),
            List.of(),
            Set.of(),
            null,
            Players.NONE,
            new StaticValues());
    try {
      Run run = Run.exact(program, ExactSolver.solve(program, Effort.QUICK), 1);
      cutOff |= run.unresolved() > 0;
      // A roll with no row shows that the chart is never used with these arguments.
      return Optional.of(run.summaries().get(0))
          .filter(
              dice ->
                  dice.weightOf(value -> chart.rows().stream().noneMatch(row -> holds(row, value)))
                          .signum()
                      == 0);
    } catch (DiagnosticException unsolved) {
      return Optional.empty();
    }
  }

  private static boolean holds(Chart.Row row, int roll) {
    return row.ranges().stream().anyMatch(range -> range.low() <= roll && roll <= range.high());
  }

  Element table() {
    List<String> headings = new ArrayList<>(List.of("Roll", "Result"));
    cases.keySet().forEach(label -> headings.add(label.isEmpty() ? "Chance" : label));
    List<List<String>> rows = new ArrayList<>();
    List<Double> chances = new ArrayList<>();
    for (Chart.Row row : chart.rows()) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  rolls(row),
                  row.label().isEmpty() ? row.result().replaceAll("\\s+", " ") : row.label()));
      for (Summary dice : cases.values()) {
        IntervalEstimate chance = dice.chance(roll -> holds(row, roll));
        cells.add(NumberText.brief(chance));
        chances.add(chance.value());
      }
      rows.add(cells);
    }
    double likeliest = chances.stream().mapToDouble(Double::doubleValue).max().orElse(0);
    boolean barred = cases.size() == 1 && chances.stream().anyMatch(chance -> chance < likeliest);
    return new Element.Table(
        chart.title().isEmpty() ? Spelling.inWords(chart.name()) : chart.title(),
        instruction(),
        TextTable.of(headings, 2, rows).withBars(barred ? chances : List.of()),
        false);
  }

  private static String written(Range rolls) {
    if (rolls.high() == Integer.MAX_VALUE) {
      return rolls.low() + "+";
    }
    return rolls.size() == 1
        ? Integer.toString(rolls.low())
        : (rolls.low() == Integer.MIN_VALUE ? "" : rolls.low()) + ".." + rolls.high();
  }

  private String instruction() {
    String dice =
        "Roll "
            + chart
                .dice()
                .replaceAll("number\\((\\w+)\\)", "1 if $1")
                .replaceAll("if (\\w+) \\{ (\\w+) } else \\{ 0 }", "$2 if $1")
                .replace('_', ' ')
            + ".";
    if (cases.isEmpty()) {
      return dice + " The odds of its rows can't be given in advance.";
    }
    return dice + (cutOff ? " Exact, but for the far end of an endless roll." : "");
  }

  /** The rolls as written, but with numbers in place of the names of params. */
  private String rolls(Chart.Row row) {
    boolean named =
        row.head().codePoints().anyMatch(Character::isLetter)
            && (!row.head().equals("else") || row.ranges().size() == 1);
    String head =
        named && chart.rolled().equals(Type.INT) && !row.ranges().isEmpty()
            ? row.ranges().stream().map(RowOdds::written).collect(Collectors.joining(", "))
            : row.head().replace('_', ' ');
    return head.equals("else")
        ? "Other"
        : head.replaceAll("(?<![\\w)])\\.\\.(-?\\d+)", "$1 or less")
            .replaceAll("(?<![-\\d])(\\d+)\\.\\.(?=\\d)", "$1–")
            .replace("..", " to ")
            .replaceAll("(?<=\\d)-(?=\\d)", "–");
  }
}
