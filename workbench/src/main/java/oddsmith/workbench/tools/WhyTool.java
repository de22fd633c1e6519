package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.why.Explanation;
import oddsmith.reports.balance.WhyDocument;
import oddsmith.reports.model.Document;
import oddsmith.reports.printouts.WhyPrintout;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code why}. */
final class WhyTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "why",
        Toolbox.EXPLAIN,
        "Why is it so?",
        "Which settings move a figure most, what it rests on, and what goes with it.",
        "Explain");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    return lists.andTrials(
        ToolField.menu("measure", "Figure", lists.measures()).example("chance(hits >= 3)"));
  }

  @Override
  public ToolResult run(ToolJob job) {
    Setup setup = job.setup();
    String measure = job.required("measure", "say which figure to explain");
    Explanation why =
        Explanation.of(job.runner(), setup, measure, job.options(), Margin.OF_VERDICTS);
    CommandWords command = job.command("why", setup, "measure");
    CommandWords trace =
        CommandWords.of("trace", setup.game(), setup.scenario(), setup.settings())
            .sampled(0, job.seed());
    Document report =
        WhyDocument.of(
            why, command.ofReport(), trial -> trace.and("--trial", Long.toString(trial)).shared());
    return ToolResult.ofReport(report, command, job, false).withFigures(new WhyPrintout(why), job);
  }
}
