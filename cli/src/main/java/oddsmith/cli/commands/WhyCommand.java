package oddsmith.cli.commands;

import java.util.List;
import java.util.function.LongFunction;
import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.DocumentOption;
import oddsmith.cli.options.MarginOption;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.ReplayLine;
import oddsmith.cli.options.ScenarioChoice;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.why.Explanation;
import oddsmith.reports.balance.WhyDocument;
import oddsmith.reports.printouts.Format;
import oddsmith.reports.printouts.WhyPrintout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "What moves a measure, what it rests on, and what goes with it.",
      "It nudges every param and ruling on the same luck. Those that matter most get --trials"
          + " each, and the rest are dropped early."
    },
    footer = {
      "  oddsmith why special-maps swim --measure \"mean(survivors)\"",
      "  oddsmith why yarlreck campaign --measure \"mean(won_as[bretonnia])\" --out why"
    })
final class WhyCommand extends Subcommand {
  @Mixin ScenarioChoice scenario = new ScenarioChoice();

  @Option(
      names = "--measure",
      paramLabel = "M",
      required = true,
      description = "The number to explain: mean(won[1]), chance(hits >= 3).")
  String measure = "";

  @Mixin MarginOption margin = new MarginOption();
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
    Explanation why =
        Explanation.of(common.runner(terminal), setup, measure, options, margin.value());
    terminal.warnIfUnsettled(List.of(why.base()));
    // Markdown and reports get shared, so they hide paths.
    LongFunction<String> shared = trial -> replay.traceCommand(common.seed(), trial);
    terminal.print(
        new WhyPrintout(
            why, common.format() == Format.MARKDOWN ? shared : why::traceCommand, all.given()),
        common.format());
    report.write(() -> WhyDocument.of(why, replay.reportCommand(common.seed()), shared), terminal);
    return Exit.FINE;
  }
}
