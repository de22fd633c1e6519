package oddsmith.cli.commands;

import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.Invocation;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.ReportOption;
import oddsmith.cli.options.ScenarioOptions;
import picocli.CommandLine.Mixin;

/** A command that runs one scenario in several ways, and can write them up as a report. */
abstract class Experiment extends Subcommand {
  @Mixin ScenarioOptions scenario = new ScenarioOptions();

  @Mixin MethodOptions method = new MethodOptions();

  @Mixin CommonOptions common = new CommonOptions();

  @Mixin ReportOption report = new ReportOption();

  @Mixin Invocation invocation = new Invocation();

  /** The line that makes its report again. */
  final String again() {
    return invocation.again(common.seed());
  }
}
