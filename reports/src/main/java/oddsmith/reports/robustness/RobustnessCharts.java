package oddsmith.reports.robustness;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.experiments.robustness.Resilience;
import oddsmith.experiments.robustness.Robustness;
import oddsmith.experiments.robustness.Swing;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.wording.Labels;

/** A chart for each check: where its figures lie over the mixes, against its bounds. */
public record RobustnessCharts(Robustness found) {

  /** The check must have some figure. */
  public Exhibit of(Resilience check) {
    List<Swing> swings =
        check.swings().stream()
            .sorted(Comparator.comparingDouble(one -> -one.percentiles().get(2).value()))
            .toList();
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    for (int row = 0; row < swings.size(); row++) {
      for (int at = 0; at < Swing.PERCENTS.size(); at++) {
        cells.put(List.of(row, at), swings.get(row).percentiles().get(at));
      }
    }
    Factor rows =
        new Factor(
            "figure",
            "",
            Factor.Role.KEY,
            swings.stream()
                .map(
                    one ->
                        Factor.Level.of(
                            one.name(), swings.size() == 1 ? "" : Labels.key(one.figure())))
                .toList());
    String quantity =
        Labels.quantity(check.expectation().measure(), swings.get(0).figure().report());
    ResultTable table = new ResultTable(quantity, List.of(rows, Plot.PERCENTILE), cells);
    RobustnessText text = new RobustnessText(found);
    String played = found.usual().lineup().sentence();
    return new Exhibit(
        check.expectation().label(),
        "Over mixes of the rulings and guesses: " + RobustnessText.verdict(check.extent()),
        text.summary(check),
        "",
        new Plot(Plot.Kind.MIXES, table, Guides.expecting(check.expectation()))
            .withAttribution(
                Attribution.ofSetup(found.setup().with(check.expectation().settings()))),
        RobustnessText.swings(
            swings, swings.size() == 1 ? Integer.MAX_VALUE : RobustnessText.FEW_DRIVERS),
        table,
        (played + " " + text.method()).strip(),
        played);
  }
}
