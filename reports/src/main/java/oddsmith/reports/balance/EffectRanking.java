package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.answer.VariantNames;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** Several changes in order of their largest effect: on any chance, and on any average. */
final class EffectRanking {
  private record Entry(String name, String label, Difference biggest) {}

  private EffectRanking() {}

  static List<Exhibit> of(
      ComparisonResult comparison, VariantNames sides, String noun, List<Run> runs) {
    List<Exhibit> exhibits = new ArrayList<>();
    for (IntervalEstimate.Unit unit :
        List.of(IntervalEstimate.Unit.CHANCE, IntervalEstimate.Unit.AMOUNT)) {
      List<Entry> entries = new ArrayList<>();
      for (ComparisonResult.Variant variant : comparison.variants()) {
        ChangeExhibits.byImportance(variant).stream()
            .filter(one -> one.before().unit() == unit)
            .findFirst()
            .ifPresent(one -> entries.add(new Entry(variant.name(), sides.name(variant), one)));
      }
      entries.sort(Comparator.comparing(Entry::biggest, Difference.BIGGEST_FIRST));
      if (entries.size() > 1
          && entries.stream().anyMatch(one -> one.biggest().change().value() != 0)) {
        exhibits.add(exhibit(entries, unit == IntervalEstimate.Unit.CHANCE, noun, runs));
      }
    }
    return exhibits;
  }

  private static Exhibit exhibit(
      List<Entry> entries, boolean chances, String noun, List<Run> runs) {
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    List<Factor.Level> levels = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    boolean exact = entries.stream().allMatch(entry -> entry.biggest().after().exact());
    boolean unsure = false;
    for (Entry entry : entries) {
      Difference biggest = entry.biggest();
      boolean idle = biggest.change().value() == 0;
      boolean luck = !biggest.moves() && !idle;
      unsure |= luck;
      cells.put(List.of(rows.size()), size(biggest));
      levels.add(Factor.Level.of(entry.name(), entry.label() + (luck ? " (?)" : "")));
      rows.add(
          List.of(
              entry.label(),
              idle
                  ? "None"
                  : Labels.metric(biggest.metric()).replaceFirst(" \\((chance|average)\\)$", ""),
              ChangeExhibits.verdict(biggest),
              NumberText.signed(biggest.change(), exact)));
    }
    ResultTable grid =
        new ResultTable(
            chances
                ? "Largest change in a chance, in percentage points"
                : "Largest change in an average, in standard deviations",
            List.of(new Factor("change", "", Factor.Role.SETTING, levels)),
            cells);
    String caution =
        (chances
                ? ""
                : "To put averages on one scale, each change is divided by how much that figure varies between trials: its standard deviation, or a half if that is more. ")
            + (unsure
                ? "Those marked (?) have no sure effect. Each shows its clearest change, which may be luck."
                : "");
    return new Exhibit(
        "How far each " + noun + " moves the " + (chances ? "chances" : "averages"),
        "",
        "",
        caution.strip(),
        new Plot(Plot.Kind.DOTS, grid, Guides.NONE.withLevel(0, "No effect")),
        TextTable.ofFigures(List.of(Labels.opening(noun), "Moves most", "Verdict", "By"), 3, rows),
        grid,
        runs);
  }

  private static IntervalEstimate size(Difference difference) {
    IntervalEstimate change = difference.change();
    double deviation =
        change.unit() == IntervalEstimate.Unit.AMOUNT ? difference.metric().scale() / 2 : 1;
    double factor = (change.value() < 0 ? -1 : 1) / deviation;
    double one = change.low() * factor;
    double other = change.high() * factor;
    return change.exact()
        ? IntervalEstimate.solved(change.unit(), one)
        : IntervalEstimate.sampled(
            change.unit(), change.value() * factor, Math.min(one, other), Math.max(one, other));
  }
}
