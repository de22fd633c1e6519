package oddsmith.cli.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import oddsmith.cli.options.GridOption;
import oddsmith.cli.options.MarginOption;
import oddsmith.cli.options.NumberParser;
import oddsmith.cli.options.SaveOption;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.LastWords;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.store.AtomicFile;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.reports.balance.TuningDocument;
import oddsmith.reports.printouts.TuningPrintout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "The smallest change of some settings that meets some targets.",
      "It spends its trials on the contenders, then measures the winner again on fresh ones."
          + " Ctrl-C gives the best so far."
    },
    footer = {
      "  oddsmith tune special-maps swim --over distance --target \"mean(survivors)=15\"",
      "  oddsmith tune yarlreck voyage --over sailing_target=2..6 --target \"mean(arrives)=2/3\"",
      "  oddsmith tune army.rules --over \"cost[*]\" --save fair.rules"
    })
final class TuneCommand extends ExperimentCommand {
  @Mixin GridOption over = new GridOption();

  @Option(
      names = "--target",
      paramLabel = "TEST",
      description =
          "What is wanted: \"mean(wins)=50%\", any test of an `expect`, \"highest M\" or"
              + " \"lowest M\". May be repeated. With none, the pack's `expect`s.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "N",
      order = 44,
      description = "About how many trials the whole search may take (default: by a trial's cost).")
  @Nullable String budget;

  @Mixin MarginOption margin = new MarginOption();
  @Mixin SaveOption save = new SaveOption();

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    long trials = budget == null ? 0 : NumberParser.trials("--budget", budget);
    Setup setup = scenario.setup(game -> TuningProblem.usualScenario(game, targets));
    TuningProblem problem = TuningProblem.parse(setup, over.typed(), targets, margin.value());
    save.prepare(problem, scenario.pack());
    report.prepare();
    Tuning tuning;
    try (LastWords unused = new LastWords()) {
      try {
        tuning = Tuning.of(problem, options, trials, common.runner(terminal));
      } catch (CancellationException tooSoon) {
        terminal.tell("Stopped before any setting had been tried.\n");
        return Exit.UNDECIDED;
      }
      boolean stopped = Thread.interrupted();
      terminal.warnIfUnsettled(tuning.winner().runs());
      terminal.print(new TuningPrintout(tuning, all.given()), common.format());
      if (stopped) {
        saveSoFar(tuning, terminal);
        terminal.tell(report.given() ? "No page was written.\n" : "");
        return Exit.UNDECIDED;
      }
    }
    Tuning found = tuning;
    report.write(() -> TuningDocument.of(found, reportCommand()), terminal);
    save.write(tuning, replay.command(common.seed()), terminal);
    return Exit.FINE;
  }

  /** The process ends as soon as this does, so an error has to be shown here. */
  private void saveSoFar(Tuning tuning, Terminal terminal) {
    try {
      AtomicFile.despiteStop(() -> save.write(tuning, replay.command(common.seed()), terminal));
    } catch (DiagnosticException refused) {
      refused.diagnostics().forEach(error -> terminal.tell(error.render()));
    }
  }
}
