package oddsmith.cli.commands;

import java.util.List;
import oddsmith.cli.options.MarginOption;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.printouts.RulingsPrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "How far each other reading of an unclear rule moves the results.",
      "The largest effect comes first, and then which conclusions hold under every reading."
    },
    footer = {
      "  oddsmith rulings special-maps swim",
      "  oddsmith rulings yarlreck campaign --report won --trials 20k"
    })
final class RulingsCommand extends ExperimentCommand {

  @Mixin MarginOption margin = new MarginOption();

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    Setup base = scenario.setup();
    report.prepare();
    Rulings rulings = Rulings.of(common.runner(terminal), base, options, margin.value());
    terminal.warnIfUnsettled(List.of(rulings.comparison().base()));
    terminal.print(
        new RulingsPrintout(
            rulings, base.caveats(), Focus.of(base, rulings.comparison().runs()), all.given()),
        common.format());
    report.write(() -> ComparisonDocument.of(base, rulings, reportCommand()), terminal);
    return Exit.FINE;
  }
}
