package oddsmith.cli.commands;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.DocumentOption;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.QuestionOptions;
import oddsmith.cli.options.ReplayLine;
import oddsmith.cli.options.ScenarioOptions;
import oddsmith.cli.options.ShardOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.sampler.Profile;
import oddsmith.engine.sampler.Profiler;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.coverage.RuleCoverage;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RowSpool;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.reports.balance.RunDocument;
import oddsmith.reports.printouts.CoveragePrintout;
import oddsmith.reports.printouts.ProfileTable;
import oddsmith.reports.printouts.RunPrintout;
import oddsmith.reports.publish.OutputKind;
import oddsmith.reports.publish.TrialRows;
import org.jspecify.annotations.Nullable;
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
      "  oddsmith run yarlreck campaign --all --out out",
      "  oddsmith run special-maps swim --where \"survivors > 0\" --rows swim.csv",
      "  oddsmith run yarlreck campaign --trials 10M --shard 1/4 --shard-out 1.json"
    })
final class RunCommand extends Subcommand {
  @Mixin ScenarioOptions scenario = new ScenarioOptions();
  @Mixin QuestionOptions questions = new QuestionOptions();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin ShardOptions shard = new ShardOptions();
  @Mixin DocumentOption report = new DocumentOption();
  @Mixin ReplayLine replay = new ReplayLine();
  @Mixin AllOption all = new AllOption();
  @Mixin CommonOptions common = new CommonOptions();

  @Option(
      names = "--by",
      paramLabel = "REPORT",
      order = 26,
      description = "Split every figure and measure by this one's values.")
  @Nullable String by;

  @Option(
      names = "--rows",
      paramLabel = "FILE",
      order = 27,
      description = "Sample, and write each trial as a row of this CSV file.")
  @Nullable Path rows;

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
    Setup asked = questions.askedOf(scenario.setup());
    Setup setup = asked.asking(asked.asked().splitBy(by));
    if (rows != null && (shard.given() || options.choice() == RunOptions.Choice.EXACT)) {
      throw new DiagnosticException(
          "`--rows` writes the trials of one whole sampled run, so it can't go with `"
              + (shard.given() ? "--shard`" : "--exact`"));
    }
    if (report.given() && (shard.given() || coverage)) {
      throw new DiagnosticException(
          "`--out` writes up the reports of one whole run, so it can't go with `"
              + (coverage ? "--coverage`" : "--shard`"));
    }
    report.prepare();
    Runner runner = common.runner(terminal);
    if (coverage) {
      if (shard.given() || profile) {
        throw new DiagnosticException("`--coverage` can't go with `--shard` or `--profile`");
      } else if (rows != null || !setup.asked().equals(QueryText.NONE)) {
        throw new DiagnosticException(
            "`--coverage` counts rules and not reports, so it can't go with `--measure`, `--where`, `--by` or `--rows`");
      }
      terminal.print(
          new CoveragePrintout(
              RuleCoverage.of(runner, setup, options), setup.caveats(), all.given()),
          common.format());
    } else if (shard.given()) {
      shard.play(runner, new ParameterGrid(setup, List.of()), options, terminal);
    } else {
      Run run =
          rows == null
              ? runner.run(setup, options)
              : withRows(runner, setup, options, rows, terminal);
      terminal.warnIfUnsettled(List.of(run));
      terminal.print(
          new RunPrintout(run, setup.caveats(), Focus.of(setup, List.of(run)), all.given()),
          common.format());
      report.write(
          () -> RunDocument.of(setup, run, replay.reportCommand(common.seed()), all.given()),
          terminal);
      if (profile) {
        Profile found =
            Profiler.profile(
                setup.program(), common.seed(), RunOptions.DEFAULT_TRIALS, Duration.ofSeconds(2));
        terminal.tell("\n" + ProfileTable.text(found));
      }
    }
    return Exit.FINE;
  }

  private static Run withRows(
      Runner runner, Setup setup, RunOptions options, Path file, Terminal terminal) {
    OutputKind.ROWS.requireRoom(file);
    try (RowSpool spool = new RowSpool(setup)) {
      Run run = runner.sample(setup, options, spool);
      OutputKind.ROWS.write(file, new TrialRows(run, spool)::writeTo);
      terminal.tell(
          "Wrote "
              + Spelling.counted(run.keptTrials(), "row")
              + " to "
              + Printable.of(file.toString())
              + "\n");
      return run;
    }
  }
}
