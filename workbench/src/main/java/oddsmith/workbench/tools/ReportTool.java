package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.reports.balance.BalanceDocument;
import oddsmith.reports.model.Document;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code report}. */
final class ReportTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "report",
        Toolbox.DOWNLOAD,
        "The balance report",
        "Findings, charts and tables to send round. Unzip it, and open index.html.",
        "Make the report");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<ToolField.Item> scopes =
        List.of(
            new ToolField.Item("scenario", "This scenario"),
            new ToolField.Item("pack", "The whole pack"));
    return lists.job().game().outline().scenarios().size() == 1
        ? List.of(lists.trials(), FormLists.detail())
        : List.of(ToolField.menu("scope", "Cover", scopes), lists.trials(), FormLists.detail());
  }

  @Override
  public ToolResult run(ToolJob job) {
    String scenario = "pack".equals(job.text("scope")) ? null : job.setup().scenario();
    Settings settings = job.setup().settings();
    CommandWords command =
        job.flagged(CommandWords.of("report", job.game(), scenario, settings))
            .sampled(job.trials(), job.seed());
    Document report =
        BalanceDocument.of(
            job.game(), scenario, settings, job.cases(), command.ofReport(), job.inFull());
    return ToolResult.ofReport(report, command.and("--out", "out"), job, true);
  }
}
