package oddsmith.cli.commands;

import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.DocumentOption;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.ReplayLine;
import oddsmith.cli.options.ScenarioChoice;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.balance.AdviceDocument;
import oddsmith.reports.printouts.AdvicePrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "What skill is worth, where the habit loses, and a strategy card.",
      "It solves the game if it can, and otherwise samples it. --trials and --precision are for the"
          + " table of skill."
    },
    footer = {
      "  oddsmith advise my-game",
      "  oddsmith advise my-game fight --set think_trials=50 --out advice"
    })
final class AdviseCommand extends Subcommand {
  @Mixin ScenarioChoice scenario = new ScenarioChoice();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin AllOption all = new AllOption();
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin DocumentOption report = new DocumentOption();
  @Mixin ReplayLine replay = new ReplayLine();

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    Setup setup = scenario.setup();
    report.prepare();
    Advice advice = Advice.of(common.runner(terminal), setup, options);
    terminal.warnIfUnsettled(
        advice.skill().pairings().stream().map(SkillTable.Pairing::run).toList());
    terminal.print(new AdvicePrintout(advice, all.given()), common.format());
    report.write(() -> AdviceDocument.of(advice, replay.reportCommand(common.seed())), terminal);
    return Exit.FINE;
  }
}
