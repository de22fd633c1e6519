package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RowSpool;
import oddsmith.reports.model.Document;
import oddsmith.reports.publish.TrialRows;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code run --rows}. */
final class RowsTool implements Tool {
  /** About as many as a spreadsheet opens. */
  private static final long MOST_ROWS = 1_000_000;

  @Override
  public Card card() {
    return new Card(
        "rows",
        Toolbox.DOWNLOAD,
        "A row for each trial",
        "Every trial's reports as a CSV file, for a spreadsheet.",
        "Make the rows");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    return List.of(
        lists.trials().hint("They are sampled, even where the scenario can be solved."),
        CloserLookTool.conditions(lists),
        lists.reports("Every report").value(""));
  }

  @Override
  public ToolResult run(ToolJob job) {
    if (job.trials() == 0 || job.trials() > MOST_ROWS) {
      throw new DiagnosticException(
          "the page gives from 1 to " + Spelling.counted(MOST_ROWS, "row"));
    }
    Setup setup = CloserLookTool.asked(job);
    RowSpool spool = new RowSpool(setup);
    try {
      Run run = job.runner().sample(setup, job.options(), spool);
      String file = ToolResult.fileName(job, "rows") + ".csv";
      Document page =
          Document.untitled()
              .paragraph(
                  "The file has " + Spelling.counted(run.keptTrials(), "row") + ".",
                  job.unsavedNote())
              .build();
      return new ToolResult(page, job.command("run", setup, "where", "report").and("--rows", file))
          .offering(
              new ToolResult.Download(file, "Rows (CSV)", true, new TrialRows(run, spool)::writeTo))
          .holding(spool::close);
    } catch (RuntimeException | Error unfinished) {
      spool.close();
      throw unfinished;
    }
  }
}
