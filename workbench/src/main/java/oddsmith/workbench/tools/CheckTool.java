package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.printouts.CheckPrintout;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;
import oddsmith.workbench.live.RunRequest;

/** {@code check}. */
final class CheckTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "check",
        Toolbox.BALANCE,
        "Check the balance",
        "Whether the game meets what the pack expects of it, in every scenario.",
        "Check");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    if (lists.job().game().outline().expectations().isEmpty()) {
      throw new DiagnosticException("the pack has no `expect` to check");
    }
    List<ToolField.Item> most =
        List.of(
            new ToolField.Item("20000", "20,000"),
            new ToolField.Item("200000", "200,000"),
            new ToolField.Item("", Spelling.number(Check.DEFAULT_BUDGET)));
    ToolField trials =
        ToolField.menu("max-trials", "Most trials", most)
            .hint("A check stops as soon as it is settled. With too few, it is undecided.");
    return List.of(lists.isSlow() ? trials : trials.value("").folded());
  }

  @Override
  public ToolResult run(ToolJob job) {
    Game game = job.game();
    Settings settings = job.setup().settings();
    long most = job.count("max-trials", RunRequest.MOST_TRIALS);
    Check.Options options =
        most == 0
            ? Check.Options.upTo(Check.DEFAULT_BUDGET, job.seed())
            : new Check.Options(
                RunOptions.automatic(most, job.seed()), true, Check.DEFAULT_ERROR_RATE);
    Check check = Check.of(job.runner(), game, settings, options);
    CommandWords command =
        job.flagged(CommandWords.of("check", game, null, settings), "max-trials")
            .sampled(0, job.seed());
    return ToolResult.of(
        new CheckPrintout(game.outline().title(), check, game.outline().caveats()), command, job);
  }
}
