package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.experiments.stats.Margin;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.printouts.RulingsPrintout;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code rulings}. */
final class RulingsTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "rulings",
        Toolbox.EXPLAIN,
        "Do the rulings matter?",
        "How far each other reading of an unclear rule moves the results.",
        "Try every reading");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    if (lists.settings().stream().noneMatch(one -> one.kind() == Setting.Kind.RULING)) {
      throw new DiagnosticException("no ruling bears on this scenario");
    }
    return lists.andTrials(lists.reports());
  }

  @Override
  public ToolResult run(ToolJob job) {
    Setup base = job.narrowed();
    Rulings rulings = Rulings.of(job.runner(), base, job.options(), Margin.OF_VERDICTS);
    CommandWords command = job.command("rulings", base, "report");
    return ToolResult.ofReport(
            ComparisonDocument.of(base, rulings, command.ofReport()), command, job, false)
        .withFigures(
            new RulingsPrintout(
                rulings, base.caveats(), Focus.of(base, rulings.comparison().runs()), true),
            job);
  }
}
