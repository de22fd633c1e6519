package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.robustness.Resilience;
import oddsmith.experiments.robustness.Robustness;
import oddsmith.experiments.robustness.Swing;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.robustness.RobustnessText;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.wording.Labels;

/**
 * What {@code rulings --together} prints.
 *
 * @param all whether people are shown every check's figures, and all that moves them
 */
public record RobustnessPrintout(Robustness found, boolean all) implements Printout {
  private static final int FEW_KEYS = 6;

  @Override
  public Document document() {
    RobustnessText text = new RobustnessText(found);
    DocumentBuilder page =
        Document.titled(Labels.heading(found.usual()))
            .paragraph(text.answer())
            .table(text.verdicts());
    for (Resilience check : found.checks()) {
      if (all || check.extent() != Resilience.Extent.THROUGHOUT) {
        List<Swing> shown = all ? check.swings() : check.atRisk().stream().limit(FEW_KEYS).toList();
        page.section(check.expectation().label())
            .paragraph(text.summary(check))
            .table(
                RobustnessText.swings(shown, all ? Integer.MAX_VALUE : RobustnessText.FEW_DRIVERS));
      }
    }
    List<String> names = found.varied().stream().map(Setting::name).toList();
    List<String> overlays = Attribution.overlays(found.setup().game());
    return page.paragraph(
            text.method(),
            text.refusals(),
            found.usual().lineup().sentence(),
            overlays.isEmpty() ? "" : "With " + Spelling.list(overlays, "and") + ".",
            Labels.typedSettings(
                "Settings: ",
                found.usual(),
                names,
                one -> one.changed() && one.kind() != Setting.Kind.PLAY),
            names.isEmpty()
                ? ""
                : "Varied: " + Labels.some(names, all ? names.size() : FEW_KEYS) + ".")
        .bullets("Caveats:", found.setup().caveats())
        .paragraph(all ? "" : "Add --all to see every figure, and all that moves it.")
        .build();
  }

  /** A row for each figure in each mix, with a column for each value that the mix has. */
  @Override
  public Iterable<List<Object>> rows() {
    List<Object> headings =
        new ArrayList<>(List.of("check", "verdict", "figure", "mix", "value", "low", "high"));
    found.mixes().get(0).forEach(turn -> headings.add("with " + turn.dial().name()));
    List<List<Object>> rows = new ArrayList<>(List.of(headings));
    for (Resilience check : found.checks()) {
      for (Swing swing : check.swings()) {
        swing.measured().forEach((mix, value) -> rows.add(row(check, swing, mix, value)));
      }
    }
    return rows;
  }

  private List<Object> row(Resilience check, Swing swing, int mix, IntervalEstimate value) {
    List<Object> row =
        new ArrayList<>(
            List.of(
                check.expectation().label(),
                RobustnessText.verdict(check.extent()),
                swing.name(),
                mix + 1,
                value.value(),
                value.low(),
                value.high()));
    found.mixes().get(mix).forEach(turn -> row.add(turn.value().plain()));
    return row;
  }

  @Override
  public Record json() {
    return RobustnessJson.of(found);
  }
}
