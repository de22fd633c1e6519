package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.regression.Baseline;
import oddsmith.experiments.regression.Baseline.Recording;
import oddsmith.experiments.regression.BaselineFile;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.render.text.Csv;

/** What {@code baseline} prints once it has written its file. */
public record BaselinePrintout(Baseline baseline, String file) implements Printout {

  @Override
  public Document document() {
    TextTable table =
        new TextTable().words("Scenario").figures("Figures", "Trials").words("Played", "");
    List<String> unguarded = new ArrayList<>();
    List<String> edited = new ArrayList<>();
    for (Map.Entry<String, Recording> scenario : baseline.scenarios().entrySet()) {
      String name = scenario.getKey();
      Recording recording = scenario.getValue();
      table.row(
          name,
          Integer.toString(recording.figures().size()),
          recording.trials() == 0 ? "exact" : Spelling.number(recording.trials()),
          Objects.toString(recording.played(), ""),
          recording.widened() ? "some tolerances are wider: the trials support no less" : "");
      recording.unguarded().forEach(figure -> unguarded.add(name + " " + figure));
      recording.figures().entrySet().stream()
          .filter(one -> one.getValue().isEdited())
          .forEach(one -> edited.add(name + " " + one.getKey()));
    }
    return Document.titled("Recorded " + file)
        .table(table)
        .paragraph(
            "A chance may drift by "
                + Numbers.plain(baseline.tolerance().ofChance(), Unit.POINTS)
                + ", and a mean by "
                + Numbers.plain(2 * baseline.tolerance().ofChance(), Unit.CHANCE)
                + " of its standard deviation"
                + (baseline.tolerance().given()
                    ? ""
                    : ", but none by more than a tenth of its size")
                + ". The file gives each figure's own tolerance.",
            edited.isEmpty()
                ? ""
                : "Edited tolerances were kept: " + Spelling.list(edited, "and") + ".",
            unguarded.isEmpty()
                ? ""
                : "Too rarely reached to guard more than their share: "
                    + Spelling.list(unguarded, "and")
                    + ".")
        .build();
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows = Csv.headed("scenario,figure,value,low,high,tolerance,trials");
    List<String> played = new ArrayList<>();
    for (Map.Entry<String, Recording> each : baseline.scenarios().entrySet()) {
      String scenario = each.getKey();
      long trials = each.getValue().trials();
      for (Map.Entry<String, Baseline.Entry> figure : each.getValue().figures().entrySet()) {
        Baseline.Entry it = figure.getValue();
        played.add(Objects.toString(each.getValue().played(), ""));
        rows.add(
            List.of(
                scenario,
                figure.getKey(),
                it.value(),
                it.low(),
                it.high(),
                it.tolerance(),
                trials));
      }
    }
    return PlayedColumn.ofText("played", rows, played::get);
  }

  @Override
  public Record json() {
    return BaselineFile.of(baseline);
  }
}
