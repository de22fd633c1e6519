package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.experiments.compare.Comparison;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Run;
import oddsmith.reports.charts.Chart;
import oddsmith.reports.charts.Guides;
import oddsmith.reports.document.Exhibit;
import oddsmith.reports.tables.Dimension;
import oddsmith.reports.tables.Grid;
import oddsmith.reports.tables.Listing;
import oddsmith.reports.tables.Words;
import oddsmith.reports.views.Wording;

/** The charts and tables of a comparison. */
final class Changes {
  private static final int MOST_CHARTED = 12;
  private static final Dimension SIDES =
      new Dimension(
          "side",
          "",
          Dimension.Role.MEASURE,
          List.of(
              Dimension.Level.of("before", "Before"),
              Dimension.Level.of("after", "After"),
              Dimension.Level.of("change", "Change")));

  private Changes() {}

  /** In the game's own words where the change is one setting; otherwise as it was typed. */
  static String name(Comparison.Variant variant) {
    return variant.run().settings().stream()
        .filter(setting -> variant.name().equals(setting.name() + "=" + setting.value().written()))
        .findFirst()
        .map(setting -> Wording.settings(List.of(setting)))
        .orElse(variant.name());
  }

  /** One chart of the chances and one of the averages, each with those that move most. */
  static List<Exhibit> beforeAndAfter(Run base, Comparison.Variant variant) {
    Map<Estimate.Unit, List<Difference>> byUnit =
        variant.differences().stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.before().unit(), LinkedHashMap::new, Collectors.toList()));
    List<Exhibit> exhibits = new ArrayList<>();
    byUnit.forEach(
        (unit, differences) -> {
          String quantity = unit == Estimate.Unit.CHANCE ? "Chance" : "Average";
          Map<List<Integer>, Estimate> cells = new HashMap<>();
          for (int row = 0; row < differences.size(); row++) {
            cells.put(List.of(row, 0), differences.get(row).before());
            cells.put(List.of(row, 1), differences.get(row).after());
            cells.put(List.of(row, 2), differences.get(row).change());
          }
          Dimension figures =
              new Dimension(
                  "figure",
                  "",
                  Dimension.Role.MEASURE,
                  differences.stream()
                      .map(
                          one ->
                              Dimension.Level.of(
                                  one.metric().name(),
                                  Wording.metric(one.metric())
                                      .replace(" (" + Words.inSentence(quantity) + ")", "")))
                      .toList());
          Grid all = new Grid(quantity, List.of(figures, SIDES), cells);
          Grid top =
              all.keeping(
                  0,
                  IntStream.range(0, Math.min(MOST_CHARTED, differences.size())).boxed().toList());
          String reading =
              differences.size() > MOST_CHARTED
                  ? "These are the "
                      + MOST_CHARTED
                      + " that move most, of "
                      + differences.size()
                      + ". The CSV file has them all."
                  : "";
          exhibits.add(
              new Exhibit(
                  quantity + "s before and after",
                  name(variant),
                  "",
                  reading,
                  new Chart(Chart.Kind.BARS, top.keeping(1, List.of(0, 1))),
                  Listing.of(top),
                  all,
                  Wording.method(List.of(base, variant.run()))));
        });
    return exhibits;
  }

  static Listing verdicts(Comparison.Variant variant) {
    List<List<String>> rows =
        variant.differences().stream()
            .map(
                one ->
                    List.of(
                        Wording.metric(one.metric()),
                        Words.opening(one.verdict().written()),
                        Words.marked(one.before()),
                        Words.marked(one.after()),
                        Words.marked(one.change())))
            .toList();
    return Listing.ofFigures(List.of("Figure", "Verdict", "Before", "After", "Change"), 2, rows);
  }

  /** The variants by their largest change, if there are several. */
  static List<Exhibit> ranking(Comparison comparison, String noun, String method) {
    List<Comparison.Variant> variants = new ArrayList<>(comparison.variants());
    variants.removeIf(variant -> variant.biggest().isEmpty());
    variants.sort(
        Comparator.comparing(variant -> variant.biggest().orElseThrow(), Difference.BIGGEST_FIRST));
    if (variants.size() < 2) {
      return List.of();
    }
    Map<List<Integer>, Estimate> cells = new HashMap<>();
    List<List<String>> rows = new ArrayList<>();
    for (Comparison.Variant variant : variants) {
      Difference biggest = variant.biggest().orElseThrow();
      Estimate effect = effect(biggest);
      cells.put(List.of(rows.size()), effect);
      rows.add(
          List.of(
              name(variant),
              Wording.metric(biggest.metric()),
              Words.opening(biggest.verdict().written()),
              Words.marked(biggest.change()),
              Words.marked(effect)));
    }
    Dimension tried =
        new Dimension(
            "change",
            noun,
            Dimension.Role.SETTING,
            variants.stream()
                .map(variant -> Dimension.Level.of(variant.name(), name(variant)))
                .toList());
    Grid grid = new Grid("Largest effect, in points", List.of(tried), cells);
    String reading =
        "A change in a chance is in percentage points. A change in an average is put on the same scale: a point is a fiftieth of its standard deviation, or 0.01 if that is more."
            + (grid.isExact()
                ? ""
                : " The largest of many sampled changes is partly luck, so go by the verdict.");
    Chart chart = new Chart(Chart.Kind.DOTS, grid, Guides.NONE.withLevel(0, "No effect"));
    Listing listing =
        Listing.ofFigures(List.of(noun, "Moves most", "Verdict", "By", "Effect"), 3, rows);
    return List.of(
        new Exhibit(
            "How far each " + Words.inSentence(noun) + " moves the results",
            "",
            "",
            reading,
            chart,
            listing,
            grid,
            method));
  }

  /** The size of a change, as if it were a change in a chance. */
  private static Estimate effect(Difference difference) {
    Estimate change = difference.change();
    double factor = (change.value() < 0 ? -1 : 1) / difference.metric().scale();
    double one = change.low() * factor;
    double other = change.high() * factor;
    return change.exact()
        ? Estimate.solved(Estimate.Unit.POINTS, one)
        : Estimate.sampled(
            Estimate.Unit.POINTS,
            change.value() * factor,
            Math.min(one, other),
            Math.max(one, other));
  }
}
