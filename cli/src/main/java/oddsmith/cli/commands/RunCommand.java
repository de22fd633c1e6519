package oddsmith.cli.commands;

import java.time.Duration;
import java.util.List;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.ScenarioOptions;
import oddsmith.cli.options.ShardOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.sampler.Profile;
import oddsmith.engine.sampler.Profiler;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.coverage.RuleCoverage;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.reports.printouts.CoveragePrintout;
import oddsmith.reports.printouts.ProfileTable;
import oddsmith.reports.printouts.RunPrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "A scenario's reports.",
      "They are exact where that is quick and otherwise sampled, and the output says which."
    },
    footer = {
      "  oddsmith run special-maps swim --set models=10 --set heavy=true",
      "  oddsmith run yarlreck campaign --trials 1M --report won",
      "  oddsmith run yarlreck campaign --trials 10M --shard 1/4 --shard-out 1.json"
    })
final class RunCommand extends Subcommand {
  @Mixin ScenarioOptions scenario = new ScenarioOptions();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin ShardOptions shard = new ShardOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = "--profile",
      description = "Afterwards, spend a few seconds finding which rules take the time.")
  boolean profile;

  @Option(
      names = "--coverage",
      description =
          "In place of the reports: how often each rule and chart row comes up, and which never do.")
  boolean coverage;

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    Setup setup = scenario.setup();
    Runner runner = common.runner(terminal);
    if (coverage) {
      if (shard.given() || profile) {
        throw new DiagnosticException("`--coverage` can't go with `--shard` or `--profile`");
      }
      terminal.print(
          new CoveragePrintout(RuleCoverage.of(runner, setup, options), setup.caveats()),
          common.format());
    } else if (shard.given()) {
      shard.play(runner, new ParameterGrid(setup, List.of()), options, terminal);
    } else {
      Run run = runner.run(setup, options);
      terminal.warnIfUnsettled(List.of(run));
      terminal.print(new RunPrintout(run, setup.caveats()), common.format());
      if (profile) {
        Profile found =
            Profiler.profile(
                setup.program(), common.seed(), RunOptions.DEFAULT_TRIALS, Duration.ofSeconds(2));
        terminal.tell("\n" + ProfileTable.text(found));
      }
    }
    return Exit.FINE;
  }
}
