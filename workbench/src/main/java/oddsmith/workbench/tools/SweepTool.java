package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.balance.SweepDocument;
import oddsmith.reports.printouts.SweepPrintout;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;
import oddsmith.workbench.jobs.Variable;

/** {@code sweep}. */
final class SweepTool implements Tool {
  private static final int MOST_SETTINGS = 3;

  @Override
  public Card card() {
    return new Card(
        "sweep",
        Toolbox.EXPLORE,
        "Sweep a setting",
        "Try many values of a setting, or of two together, and chart what follows.",
        "Sweep");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<Variable> all = variables(lists);
    return lists.andTrials(
        ToolField.varied("Vary", all, all.subList(0, 1)).rows(1, MOST_SETTINGS).counted(),
        lists.reports(),
        FormLists.detail());
  }

  static List<Variable> variables(FormLists lists) {
    return lists.variables(Variable.Purpose.SWEEP, Setting.Kind.values());
  }

  @Override
  public ToolResult run(ToolJob job) {
    job.required("over", "choose a setting to vary");
    Setup base = job.narrowed().needingExpectations(Settings.NONE);
    Sweep sweep = Sweep.of(job.runner(), ParameterGrid.parse(base, job.all("over")), job.options());
    CommandWords command = job.command("sweep", base, "over", "report");
    return ToolResult.ofReport(
            SweepDocument.of(base, sweep, command.ofReport(), job.inFull()), command, job, false)
        .withFigures(
            new SweepPrintout(sweep, base.caveats(), Focus.of(base, sweep.runs()), true), job);
  }
}
