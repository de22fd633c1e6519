package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.reports.document.Exhibit;
import oddsmith.reports.document.Finding;
import oddsmith.reports.tables.Grid;
import oddsmith.reports.tables.Listing;
import oddsmith.reports.tables.Words;
import oddsmith.reports.views.Readings;
import oddsmith.reports.views.Wording;

/** What is worth telling even though no check asks for it. */
final class Highlights {
  private Highlights() {}

  /**
   * Whether those who compete for one prize have equal chances. Its chart has them in rank order.
   */
  static Finding race(Exhibit exhibit) {
    Grid grid = exhibit.data();
    List<Map.Entry<List<Integer>, Estimate>> ranked = new ArrayList<>(grid.cells().entrySet());
    ranked.sort(Comparator.comparingDouble(cell -> -cell.getValue().value()));
    Map.Entry<List<Integer>, Estimate> first = ranked.get(0);
    Map.Entry<List<Integer>, Estimate> last = ranked.get(ranked.size() - 1);
    String ends =
        Words.marked(first.getValue())
            + " for "
            + grid.phrase(first.getKey())
            + " to "
            + Words.marked(last.getValue())
            + " for "
            + grid.phrase(last.getKey());
    String detail;
    if (Readings.differ(first.getValue(), last.getValue(), ranked.size())) {
      detail =
          "The chances are uneven. They run from "
              + ends
              + "."
              + (grid.isExact() ? "" : " That is more than luck can explain.");
    } else {
      detail =
          grid.isExact()
              ? "Each has the same chance, " + Words.marked(first.getValue()) + "."
              : "None is surely ahead. The chances run from " + ends + ".";
    }
    return new Finding(Finding.Tone.NOTE, exhibit.title(), detail, exhibit);
  }

  /** What the first few charts say. */
  static List<Finding> first(List<Exhibit> exhibits, int most) {
    return exhibits.stream()
        .filter(exhibit -> !exhibit.reading().isEmpty())
        .limit(most)
        .map(exhibit -> new Finding(Finding.Tone.NOTE, exhibit.title(), exhibit.lead(), exhibit))
        .toList();
  }

  /** The scenario's inputs, to follow "with". Those that add nothing are told together. */
  static String inputs(Run run) {
    List<Setting> inputs =
        run.settings().stream().filter(setting -> setting.kind() == Setting.Kind.INPUT).toList();
    List<Setting> stated = inputs.stream().filter(input -> !Wording.addsNothing(input)).toList();
    if (inputs.size() - stated.size() <= 2) {
      return Wording.settingsInProse(inputs);
    }
    return stated.isEmpty()
        ? "every input off, none or 0"
        : Wording.settingsInProse(stated) + ", and every other input off, none or 0";
  }

  static Listing everyFigure(Run run) {
    List<List<String>> rows =
        Metric.allOf(run).stream()
            .map(
                metric ->
                    List.of(
                        Wording.metric(metric),
                        metric.estimate().map(Words::marked).orElse(Listing.NOTHING)))
            .toList();
    Listing listing = Listing.ofFigures(List.of("Figure", "Value"), 1, rows);
    String inputs = inputs(run).isEmpty() ? "" : "With " + inputs(run) + ". ";
    return listing.remarking(inputs + Wording.method(List.of(run)));
  }
}
