package oddsmith.cli.commands;

import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.DocumentOption;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.ReplayLine;
import oddsmith.cli.options.ScenarioOptions;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Setup;
import picocli.CommandLine.Mixin;

/** A command that runs one scenario in several ways, and can write them up as a report. */
abstract class ExperimentCommand extends Subcommand {
  @Mixin ScenarioOptions scenario = new ScenarioOptions();

  @Mixin MethodOptions method = new MethodOptions();

  @Mixin CommonOptions common = new CommonOptions();

  @Mixin DocumentOption report = new DocumentOption();

  @Mixin AllOption all = new AllOption();
  @Mixin ReplayLine replay = new ReplayLine();

  /** The command line that reproduces its report. */
  final String reportCommand() {
    return replay.reportCommand(common.seed());
  }

  /** The setup, able to answer the checks that its report will judge. */
  final Setup checked(Setup setup) {
    return report.given() ? setup.needingExpectations(Settings.NONE) : setup;
  }
}
