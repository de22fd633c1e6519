package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.experiments.coverage.RuleCoverage;
import oddsmith.experiments.game.Setup;
import oddsmith.reports.printouts.CoveragePrintout;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code run --coverage}. */
final class CoverageTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "coverage",
        Toolbox.EXPLAIN,
        "What ever comes up?",
        "How often each rule and chart row is used, and which never are.",
        "Count");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    return lists.andTrials();
  }

  @Override
  public ToolResult run(ToolJob job) {
    Setup setup = job.setup();
    RuleCoverage coverage = RuleCoverage.of(job.runner(), setup, job.options());
    return ToolResult.of(
        new CoveragePrintout(coverage, setup.caveats()),
        job.command("run", setup).and("--coverage"),
        job);
  }
}
