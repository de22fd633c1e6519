package oddsmith.workbench.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.engine.program.Definition;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.importer.chart.ChartText;
import oddsmith.importer.chart.ImportedChart;
import oddsmith.importer.layout.ChartFile;
import oddsmith.importer.layout.ImportRequest;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.workbench.folder.PackFolder;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;
import org.apache.commons.math3.fraction.BigFraction;

/** {@code import}. The chart goes into the editor as an unsaved edit, so nothing is written. */
final class ImportTool implements Tool {
  static final String PASTED = "pasted";
  private static final String USUAL_NAME = "my_table";

  @Override
  public Card card() {
    return new Card(
        "import",
        Toolbox.BRING,
        "Paste in a table",
        "Turn a table from a spreadsheet, a post or a rulebook into a chart to roll on.",
        "Read it");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    ToolJob job = lists.job();
    PackFolder folder = job.packs().folder();
    List<ToolField.Item> files =
        folder.filesOf(job.game()).stream()
            .distinct()
            .map(file -> new ToolField.Item(file, file))
            .toList();
    String home = folder.nameOf(job.request().scenarioIn(job.game()).span().file()).orElse("");
    List<ToolField> fields =
        new ArrayList<>(
            Pasted.fields(
                "The table",
                "1-3 Quiet wood\n4-5 Wildwood\n6 Blood forest",
                "Rolls, weights or a plain list."));
    fields.addAll(
        List.of(
            ToolField.text("name", "Call it")
                .example(USUAL_NAME)
                .hint("Unless the table has a title."),
            ToolField.menu("into", "Add it to", files).value(home).folded(),
            ToolField.text("dice", ImportQuestion.DICE)
                .example("2d6")
                .hint("Left empty, they are worked out.")
                .folded(),
            ToolField.text("weights", ImportQuestion.WEIGHTS)
                .hint("The column that says how likely each row is, or “equal”.")
                .folded(),
            ToolField.text("column", ImportQuestion.COLUMN)
                .hint("The heading or letter of the one column to read.")
                .folded(),
            ToolField.text("sheet", ImportQuestion.SHEET)
                .hint("Where the file has several.")
                .folded()));
    return fields;
  }

  @Override
  public ToolResult run(ToolJob job) {
    ToolJob.Upload file = Pasted.read(job, PASTED, "paste a table, or choose its file");
    boolean pasted = job.text("file") == null;
    CommandWords command =
        job.flagged(
            new CommandWords("import", List.of(pasted ? "-" : file.name())),
            "dice",
            "weights",
            "column",
            "sheet");
    if (job.text("dice") != null && job.text("weights") != null) {
      throw new DiagnosticException("weights settle the dice, so empty either “Dice” or “Weights”");
    }
    ImportRequest request =
        new ImportRequest(
            file.name(),
            job.text("sheet"),
            job.text("column"),
            job.text("dice"),
            job.text("weights"),
            false);
    List<ImportedChart> charts;
    try {
      charts = ImportedChart.read(file.bytes(), request);
    } catch (DiagnosticException unclear) {
      return new ImportQuestion(unclear.diagnostics()).asked(command);
    }
    ChartText rules =
        new ChartText(
            Objects.requireNonNullElse(job.text("name"), pasted ? USUAL_NAME : file.name()),
            charts);
    String text = String.join("\n", rules.lines()) + "\n";
    requireNewNames(job.game(), rules);
    String into = job.required("into", "say which file to add it to");
    return new ToolResult(preview(charts, rules), command)
        .withAction("add", "Add to " + into, Map.of("file", into, "text", text));
  }

  private static void requireNewNames(Game game, ChartText rules) {
    for (Definition taken : game.book().definitions()) {
      if (rules.names().contains(taken.name())) {
        throw new DiagnosticException(
            Diagnostic.error("the pack has `" + taken.name() + "` already")
                .help("call this one something else, or change its title"));
      }
    }
  }

  private static Document preview(List<ImportedChart> charts, ChartText rules) {
    DocumentBuilder page = Document.untitled();
    for (int place = 0; place < charts.size(); place++) {
      ImportedChart chart = charts.get(place);
      List<List<String>> rows = new ArrayList<>();
      for (ChartFile.Entry entry : chart.entries()) {
        BigFraction chance =
            entry.ranges().stream().map(chart::chance).reduce(BigFraction.ZERO, BigFraction::add);
        rows.add(
            List.of(
                ChartText.rolls(entry),
                entry.value().label(),
                Numbers.value(
                    IntervalEstimate.solved(
                        IntervalEstimate.Unit.CHANCE, Fractions.quotient(chance)))));
      }
      List<String> notes =
          Stream.concat(chart.warnings().stream().map(Diagnostic::message), chart.notes().stream())
              .map(note -> Labels.sentence(Labels.opening(ImportQuestion.inWords(note))))
              .toList();
      page.section(rules.names().get(place) + ", rolled on " + chart.dice().written())
          .table(TextTable.ofFigures(List.of("Roll", "Result", "Chance"), 2, rows))
          .bullets("What had to be worked out", notes);
    }
    return page.section("As rules").verbatim(rules.lines()).build();
  }
}
