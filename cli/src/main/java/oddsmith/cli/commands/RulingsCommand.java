package oddsmith.cli.commands;

import java.util.List;
import oddsmith.cli.options.MarginOption;
import oddsmith.cli.options.NumberParser;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.robustness.Robustness;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.balance.RobustnessDocument;
import oddsmith.reports.printouts.RobustnessPrintout;
import oddsmith.reports.printouts.RulingsPrintout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "How far each other reading of an unclear rule moves the results.",
      "The largest effect comes first, and then which conclusions hold under every reading."
          + " With --together, the readings and the modeller's guesses all change at once."
    },
    footer = {
      "  oddsmith rulings special-maps swim",
      "  oddsmith rulings yarlreck campaign --report won --trials 20k",
      "  oddsmith rulings special-maps swim --together"
    })
final class RulingsCommand extends ExperimentCommand {

  @Mixin MarginOption margin = new MarginOption();

  @Option(
      names = "--together",
      description =
          "Vary all the rulings and guesses at once, and say of each `expect` whether it holds"
              + " throughout or what it depends on.")
  boolean together;

  @Option(
      names = "--mixes",
      paramLabel = "N",
      description = "How many mixes --together tries (default 128). --trials is for each.")
  @Nullable String mixes;

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    Setup base = scenario.setup();
    report.prepare();
    if (together) {
      return together(base, options, terminal);
    } else if (mixes != null) {
      throw new DiagnosticException("`--mixes` needs `--together`");
    }
    Rulings rulings = Rulings.of(common.runner(terminal), base, options, margin.value());
    terminal.warnIfUnsettled(List.of(rulings.comparison().base()));
    terminal.print(
        new RulingsPrintout(
            rulings, base.caveats(), Focus.of(base, rulings.comparison().runs()), all.given()),
        common.format());
    report.write(() -> ComparisonDocument.of(base, rulings, reportCommand()), terminal);
    return Exit.FINE;
  }

  private Exit together(Setup base, RunOptions options, Terminal terminal) {
    int count =
        mixes == null
            ? Robustness.USUAL_MIXES
            : (int) NumberParser.parse("--mixes", mixes, Robustness.MOST_MIXES);
    Robustness found = Robustness.of(common.runner(terminal), base, options, count);
    terminal.print(new RobustnessPrintout(found, all.given()), common.format());
    report.write(() -> RobustnessDocument.of(found, reportCommand()), terminal);
    return Exit.FINE;
  }
}
