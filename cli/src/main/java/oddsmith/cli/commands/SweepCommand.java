package oddsmith.cli.commands;

import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.GridOption;
import oddsmith.cli.options.Invocation;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.ReportOption;
import oddsmith.cli.options.ScenarioOptions;
import oddsmith.cli.options.ShardOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.BadInput;
import oddsmith.experiments.run.Plan;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.Grid;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.balance.SweepReport;
import oddsmith.reports.printouts.SweepPrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "A scenario under every combination of some settings, on shared luck.",
    footer = {
      "  oddsmith sweep yarlreck voyage --over season --over sailing_target=3..5",
      "  oddsmith sweep special-maps swim --over models=10..50:10 --over heavy --format csv"
    })
final class SweepCommand extends Subcommand {
  @Mixin GridOption over = new GridOption();
  @Mixin ScenarioOptions scenario = new ScenarioOptions();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin ShardOptions shard = new ShardOptions();
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin ReportOption report = new ReportOption();
  @Mixin Invocation invocation = new Invocation();

  @Override
  public Exit run(Terminal terminal) {
    Plan plan = method.plan(common.seed());
    Grid grid = over.grid(scenario.setup());
    Runner runner = common.runner(terminal);
    if (shard.given() && report.given()) {
      throw new BadInput(
          "a shard holds only part of the trials, so `--out` can't go with `--shard`");
    }
    report.prepare();
    if (shard.given()) {
      shard.play(runner, grid, plan, terminal);
    } else {
      Sweep sweep = Sweep.of(runner, grid, plan);
      terminal.warnIfUnsettled(sweep.points().stream().map(Sweep.Point::run).toList());
      terminal.print(
          new SweepPrintout(sweep, grid.base().game().outline().caveats()), common.format());
      report.write(
          () -> SweepReport.of(grid.base(), sweep, invocation.again(common.seed())), terminal);
    }
    return Exit.FINE;
  }
}
