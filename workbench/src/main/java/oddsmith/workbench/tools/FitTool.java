package oddsmith.workbench.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.run.RunOptions;
import oddsmith.importer.playtests.PlaytestReader;
import oddsmith.reports.printouts.FitPrintout;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;
import oddsmith.workbench.jobs.Variable;

/** {@code fit}. */
final class FitTool implements Tool {
  private static final int MOST_SETTINGS = 3;
  private static final int COLUMNS_IN_THE_EXAMPLE = 3;

  @Override
  public Card card() {
    return new Card(
        "fit",
        Toolbox.BALANCE,
        "Check against playtests",
        "Whether the model agrees with games that were really played.",
        "Compare");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    String headings =
        lists.metrics().stream()
            .map(Metric::figureName)
            .distinct()
            .limit(COLUMNS_IN_THE_EXAMPLE)
            .collect(Collectors.joining(","));
    List<ToolField> fields =
        new ArrayList<>(
            Pasted.fields(
                "Your games",
                headings + "\n…",
                "A row for each game, under headings that name reports and settings."));
    if (lists.settings().stream()
        .anyMatch(one -> one.type().isScalar() && one.kind() != Setting.Kind.PLAY)) {
      List<Variable> all =
          lists.variables(
              Variable.Purpose.SEARCH, Setting.Kind.PARAM, Setting.Kind.RULING, Setting.Kind.INPUT);
      fields.add(
          ToolField.varied("Also estimate", all, List.of())
              .rows(0, MOST_SETTINGS)
              .whenEmpty("No setting: the model is taken as it stands."));
    }
    fields.add(ToolField.text("sheet", "Sheet").hint("Which sheet of a workbook.").folded());
    return fields;
  }

  @Override
  public ToolResult run(ToolJob job) {
    Setup setup = job.setup();
    ToolJob.Upload data =
        Pasted.read(job, "playtests.csv", "paste your games, or choose their file");
    Playtests games =
        Pasted.quotingLines(
            () ->
                PlaytestReader.read(
                    more -> setup.with(more).program(),
                    data.bytes(),
                    data.name(),
                    job.text("sheet")));
    Fit fit = Fit.of(job.runner(), setup, games, job.all("over"), RunOptions.automatic(job.seed()));
    CommandWords command = job.command("fit", setup, "over", "sheet").and("--data", data.name());
    return ToolResult.of(new FitPrintout(fit), command, job)
        .withCommandNote("It reads your games from " + data.name() + ".");
  }
}
