package oddsmith.cli.commands;

import oddsmith.cli.options.GridOption;
import oddsmith.cli.options.QuestionOptions;
import oddsmith.cli.options.ShardOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.balance.SweepDocument;
import oddsmith.reports.printouts.SweepPrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "A scenario under every combination of some settings, on shared luck.",
    footer = {
      "  oddsmith sweep yarlreck voyage --over season --over sailing_target=3..5",
      "  oddsmith sweep special-maps swim --over models=10..50:10 --over heavy --format csv"
    })
final class SweepCommand extends ExperimentCommand {
  @Mixin GridOption over = new GridOption();

  @Mixin ShardOptions shard = new ShardOptions();

  @Mixin QuestionOptions questions = new QuestionOptions();

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    ParameterGrid grid = over.grid(checked(questions.askedOf(scenario.setup())));
    Runner runner = common.runner(terminal);
    if (shard.given() && report.given()) {
      throw new DiagnosticException(
          "a shard holds only part of the trials, so `--out` can't go with `--shard`");
    }
    report.prepare();
    if (shard.given()) {
      shard.play(runner, grid, options, terminal);
    } else {
      Sweep sweep = Sweep.of(runner, grid, options);
      terminal.warnIfUnsettled(sweep.runs());
      terminal.print(
          new SweepPrintout(
              sweep, grid.base().caveats(), Focus.of(grid.base(), sweep.runs()), all.given()),
          common.format());
      report.write(
          () -> SweepDocument.of(grid.base(), sweep, reportCommand(), all.given()), terminal);
    }
    return Exit.FINE;
  }
}
