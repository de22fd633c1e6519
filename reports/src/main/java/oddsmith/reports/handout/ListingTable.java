package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Favour;
import oddsmith.engine.program.HandoutText.Line;
import oddsmith.engine.program.HandoutText.Listing;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.StaticValues;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.TextTable;

/** A chart with the exact chance of each row, or a table or a list of modifiers. */
final class ListingTable {
  private final Listing listing;
  private final List<String> headings = new ArrayList<>();

  /** How the dice fall in each of the ways that the chart can be rolled. */
  private final List<Summary> cases = new ArrayList<>();

  /** Whether it is a chart with no dice, which is only looked up. */
  private final boolean isRead;

  ListingTable(Listing listing) {
    this.listing = listing;
    Chart chart = listing.chart();
    for (int i = 0; chart != null && i < chart.rolls().size(); i++) {
      String heading = listing.cases().get(i);
      Optional<Summary> dice = solve(chart, chart.rolls().get(i).routine());
      if (dice.isPresent()) {
        headings.add(heading.isEmpty() ? "Odds" : heading);
        cases.add(dice.get());
      }
    }
    isRead = !cases.isEmpty() && cases.stream().allMatch(dice -> dice.size() == 1);
    if (isRead) {
      headings.clear();
      cases.clear();
    }
  }

  /** Empty where the dice are too many to solve, or make no sense with these arguments. */
  private static Optional<Summary> solve(Chart chart, Routine roll) {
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
      // A roll with no row shows that the chart is never used with these arguments.
      return Optional.of(run.summaries().get(0))
          .filter(
              dice ->
                  dice.weightOf(
                              value ->
                                  chart.rows().stream()
                                      .noneMatch(row -> holds(row.ranges(), value)))
                          .signum()
                      == 0);
    } catch (DiagnosticException unsolved) {
      return Optional.empty();
    }
  }

  private static boolean holds(List<Range> rolls, int roll) {
    return rolls.stream().anyMatch(range -> range.contains(roll));
  }

  Element table() {
    boolean rolled = listing.chart() != null && !isRead;
    boolean labelled = listing.lines().stream().anyMatch(line -> !line.label().isEmpty());
    boolean worded = listing.lines().stream().anyMatch(line -> !line.words().isEmpty());
    TextTable table = new TextTable().words(rolled ? "Roll" : "").mayBreakAfterThese();
    if (labelled) {
      table.words(rolled ? "Result" : "");
    }
    if (worded) {
      table.mayBreakAfterThese().words(rolled && !labelled ? "Result" : "");
    }
    table.figures(headings.toArray(String[]::new));
    for (Line line : listing.lines()) {
      List<String> cells = new ArrayList<>(List.of(line.head()));
      cells.addAll(labelled ? List.of(line.label()) : List.of());
      cells.addAll(worded ? List.of(line.words()) : List.of());
      List<IntervalEstimate> chances =
          cases.stream().map(dice -> dice.chance(roll -> holds(line.ranges(), roll))).toList();
      chances.forEach(chance -> cells.add(TableOdds.of(chance)));
      table.row(cells);
      if (line.favour() != Favour.NEITHER) {
        table.shade(0, new TextTable.Shade(line.favour(), 1));
      }
      for (int i = 0; i < chances.size(); i++) {
        table.shade(
            table.labelColumns() + i, new TextTable.Shade(line.favour(), chances.get(i).value()));
      }
    }
    if (rolled && cases.isEmpty()) {
      table.remarking("The odds of its rows can't be given in advance.");
    }
    return new Element.Table(listing.title(), listing.lead(), table, false);
  }
}
