package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Type;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.answer.ExpectationMatrix;
import oddsmith.reports.answer.VariantNames;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** The charts and tables of figures before and after a change. */
public final class ChangeExhibits {
  private static final int MOST_MOVERS = 10;
  private static final int MOST_ROWS = 40;

  /** Up to this many reports, each is charted whether it moves or not. */
  private static final int FEW_REPORTS = 8;

  private static final int MOST_BREAKDOWNS = 3;

  private static final Factor SIDES =
      new Factor(
          "side",
          "",
          Factor.Role.MEASURE,
          List.of(
              Factor.Level.of("before", "Before"),
              Factor.Level.of("after", "After"),
              Factor.Level.of("change", "Change")));

  private final ComparisonResult comparison;
  private final VariantNames sides;
  private final ExpectationMatrix targets;

  ChangeExhibits(ComparisonResult comparison, VariantNames sides, ExpectationMatrix targets) {
    this.comparison = comparison;
    this.sides = sides;
    this.targets = targets;
  }

  private static Report report(Difference difference) {
    return difference.metric().summary().figure().report();
  }

  private static boolean isShare(Difference difference) {
    return difference.metric().kind() == Metric.Kind.SHARE;
  }

  /** Sure changes first, then the clearest of the rest. Shares of trials come after figures. */
  static List<Difference> byImportance(ComparisonResult.Variant variant) {
    return variant.differences().stream()
        .filter(one -> one.moves() || !isShare(one))
        .sorted(
            Comparator.comparing((Difference one) -> !one.moves())
                .thenComparing(ChangeExhibits::isShare)
                .thenComparingDouble(ChangeExhibits::relativeError))
        .toList();
  }

  /** Ranks unsure changes. Ranking them by size would favour those with the fewest trials. */
  private static double relativeError(Difference difference) {
    IntervalEstimate change = difference.change();
    return difference.moves()
        ? 0
        : change.value() == 0
            ? Double.POSITIVE_INFINITY
            : change.error() / Math.abs(change.value());
  }

  /**
   * The most important change of each report, so that one with many keys doesn't crowd out the
   * rest.
   */
  public static List<Difference> leaders(ComparisonResult.Variant variant) {
    Set<String> seen = new HashSet<>();
    return byImportance(variant).stream().filter(one -> seen.add(report(one).name())).toList();
  }

  private boolean hasFewReports() {
    return comparison.base().reports().size() <= FEW_REPORTS;
  }

  /** A chart of the chances, one of the averages, and one of each report with several figures. */
  List<Exhibit> beforeAndAfter(ComparisonResult.Variant variant) {
    List<Exhibit> breakdowns = new ArrayList<>();
    Map<IntervalEstimate.Unit, List<Difference>> byUnit = new LinkedHashMap<>();
    for (Difference leader : leaders(variant)) {
      List<Difference> parts = parts(variant, report(leader));
      boolean several = parts.size() > 1;
      if (several && (hasFewReports() || (leader.moves() && breakdowns.size() < MOST_BREAKDOWNS))) {
        breakdowns.add(breakdown(variant, parts));
      }
      if (!several || !hasFewReports() || isShare(leader)) {
        byUnit.computeIfAbsent(leader.before().unit(), unit -> new ArrayList<>()).add(leader);
      }
    }
    List<Exhibit> exhibits = new ArrayList<>();
    byUnit.values().forEach(leaders -> exhibits.add(movers(variant, leaders)));
    // A finding links to the first chart, so that is the one with the figure that it names first.
    boolean ledByMovers =
        byUnit.values().stream().anyMatch(all -> all.contains(leaders(variant).get(0)));
    exhibits.addAll(ledByMovers ? exhibits.size() : 0, breakdowns);
    return exhibits;
  }

  /** The figures of one report, in its own order. */
  private static List<Difference> parts(ComparisonResult.Variant variant, Report report) {
    Comparator<Difference> byKey =
        Comparator.comparingInt(one -> one.metric().summary().figure().key());
    return variant.differences().stream()
        .filter(one -> !isShare(one) && report(one).name().equals(report.name()))
        .sorted(
            byKey.thenComparingInt(
                one ->
                    report(one).type() instanceof Type.EnumType type
                        ? type.indexOf(one.metric().member())
                        : 0))
        .toList();
  }

  private Exhibit movers(ComparisonResult.Variant variant, List<Difference> leaders) {
    String quantity =
        leaders.get(0).before().unit() == IntervalEstimate.Unit.CHANCE ? "Chance" : "Average";
    Function<Difference, String> label =
        one -> Labels.metric(one.metric()).replace(" (" + Labels.inSentence(quantity) + ")", "");
    List<Difference> top = leaders.subList(0, Math.min(MOST_MOVERS, leaders.size()));
    return new Exhibit(
        quantity + "s before and after",
        sides.name(variant),
        "",
        hasFewReports() ? "" : "These move most, counting one figure for each report.",
        new Plot(Plot.Kind.BARS, grid(quantity, top, label).keeping(1, List.of(0, 1))),
        listing("Figure", top, label),
        grid(
            quantity,
            variant.differences().stream()
                .filter(one -> one.before().unit() == top.get(0).before().unit())
                .toList(),
            label),
        List.of(variant.run()));
  }

  private Exhibit breakdown(ComparisonResult.Variant variant, List<Difference> all) {
    Report report = report(all.get(0));
    Guides fair = ViewExhibit.fairShare(comparison.base(), report, List.of(variant.run()));
    boolean ranked = fair.level() != null && report.keyType() instanceof Type.EnumType;
    List<Difference> parts = new ArrayList<>(all);
    if (ranked || parts.size() > MOST_ROWS) {
      parts.sort(
          ranked
              ? Comparator.comparingDouble(one -> -one.before().value())
              : Difference.BIGGEST_FIRST);
    }
    String quantity =
        report.type() instanceof Type.EnumType
            ? "Chance"
            : Labels.quantity(DefaultViews.headline(report), report);
    ResultTable grid = grid(quantity, parts, one -> Labels.part(one.metric()));
    List<String> moved =
        parts.stream()
            .filter(Difference::moves)
            .sorted(Difference.BIGGEST_FIRST)
            .map(
                one ->
                    Labels.part(one.metric())
                        + " ("
                        + NumberText.signed(one.change(), grid.isExact())
                        + ")")
            .toList();
    return new Exhibit(
        Labels.byKey(report) + ", before and after",
        sides.name(variant),
        moved.isEmpty()
            ? (grid.isExact() ? "None of these moves." : "None of these surely moves.")
            : "It moves " + Labels.some(moved, 3) + ".",
        "",
        new Plot(
            fair.level() == null ? Plot.Kind.BARS : Plot.Kind.DOTS,
            grid.keeping(1, List.of(0, 1)),
            fair.withTarget(targets.bounds(report))),
        listing(
            report.keyType() == null ? "Outcome" : report.keyLabel(),
            parts,
            one -> Labels.part(one.metric())),
        grid,
        List.of(variant.run()));
  }

  private static ResultTable grid(
      String quantity, List<Difference> differences, Function<Difference, String> label) {
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    List<Factor.Level> rows = new ArrayList<>();
    for (Difference one : differences) {
      cells.put(List.of(rows.size(), 0), one.before());
      cells.put(List.of(rows.size(), 1), one.after());
      cells.put(List.of(rows.size(), 2), one.change());
      rows.add(Factor.Level.of(one.metric().name(), label.apply(one)));
    }
    return new ResultTable(
        quantity, List.of(new Factor("figure", "", Factor.Role.MEASURE, rows), SIDES), cells);
  }

  static TextTable verdicts(ComparisonResult.Variant variant) {
    return listing("Figure", variant.differences(), one -> Labels.metric(one.metric()))
        .remarking(Labels.method(List.of(variant.run())));
  }

  private static TextTable listing(
      String heading, List<Difference> differences, Function<Difference, String> label) {
    boolean exact = differences.stream().allMatch(one -> one.after().exact());
    List<List<String>> rows =
        differences.stream()
            .map(
                one ->
                    List.of(
                        label.apply(one),
                        verdict(one),
                        NumberText.cell(one.before(), exact),
                        NumberText.cell(one.after(), exact),
                        NumberText.signed(one.change(), exact)))
            .toList();
    return TextTable.ofFigures(List.of(heading, "Verdict", "Before", "After", "Change"), 2, rows);
  }

  static String verdict(Difference difference) {
    return Labels.opening(difference.verdict().written());
  }

  /** A chart of each figure under every change, if there are several changes and few reports. */
  List<Exhibit> sideBySide() {
    if (comparison.variants().size() < 2 || !hasFewReports()) {
      return List.of();
    }
    return Metric.allOf(comparison.base()).stream()
        .filter(metric -> metric.kind() == Metric.Kind.MEAN && metric.estimate().isPresent())
        .filter(metric -> metric.summary().figure().report().keyType() == null)
        .map(this::underEach)
        .toList();
  }

  private Exhibit underEach(Metric metric) {
    IntervalEstimate base = metric.estimate().orElseThrow();
    boolean exact = base.exact();
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>(Map.of(List.of(0), base));
    List<Factor.Level> levels = new ArrayList<>(List.of(Factor.Level.of("", VariantNames.BASE)));
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of(VariantNames.BASE, "", NumberText.cell(base, exact), "")));
    List<Run> runs = new ArrayList<>(List.of(comparison.base()));
    for (ComparisonResult.Variant variant : comparison.variants()) {
      Difference one = variant.difference(metric.name()).orElse(null);
      if (one != null) {
        cells.put(List.of(levels.size()), one.after());
        levels.add(Factor.Level.of(variant.name(), sides.name(variant)));
        rows.add(
            List.of(
                sides.name(variant),
                verdict(one),
                NumberText.cell(one.after(), exact),
                NumberText.signed(one.change(), exact)));
        runs.add(variant.run());
      }
    }
    Report report = metric.summary().figure().report();
    ResultTable grid =
        new ResultTable(
            Labels.metric(metric),
            List.of(new Factor("change", "", Factor.Role.SETTING, levels)),
            cells);
    Guides guides = targets.bounds(report).withLevel(base.value(), VariantNames.BASE);
    String statistic = Labels.opening(Labels.statistic(metric.measure(), report));
    return new Exhibit(
        report.label() + ", side by side",
        "",
        "",
        metric.summary().isConditional()
            ? "Each figure counts only the trials that report it."
            : "",
        new Plot(Plot.Kind.DOTS, grid, guides),
        TextTable.ofFigures(List.of("Tried", "Verdict", statistic, "Change"), 2, rows),
        grid,
        runs);
  }
}
