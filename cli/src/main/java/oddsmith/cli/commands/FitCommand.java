package oddsmith.cli.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.ExactOrTrials;
import oddsmith.cli.options.ScenarioChoice;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.program.Playtests;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.importer.playtests.PlaytestReader;
import oddsmith.reports.printouts.FitPrintout;
import oddsmith.reports.printouts.Format;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Whether the model agrees with games that were really played.",
      "With --over, it gives the whole range of a setting that the games allow, and its likeliest"
          + " value."
    },
    footer = {
      "  oddsmith fit yarlreck battle --data playtests.csv",
      "  oddsmith fit yarlreck battle --data playtests.csv --over battle_slope"
    })
final class FitCommand extends Subcommand {
  @Option(
      names = "--data",
      paramLabel = "FILE",
      required = true,
      description =
          "A CSV, TSV or xlsx file with a row for each game. Its headings name settings and reports.")
  Path data = Path.of("");

  @Option(names = "--sheet", paramLabel = "NAME", description = "Which sheet of a workbook.")
  @Nullable String sheet;

  @Option(
      names = "--over",
      paramLabel = "NAME[=VALUES]",
      arity = "1..*",
      description = "A setting to fit, over all its values or over 1..9, 10..90:10 or a,b.")
  List<String> over = new ArrayList<>();

  @Mixin ScenarioChoice scenario = new ScenarioChoice();

  @Mixin ExactOrTrials method = new ExactOrTrials();
  @Mixin AllOption all = new AllOption();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.plainOptions(common.seed());
    Setup setup = scenario.setup();
    Playtests games = PlaytestReader.read(more -> setup.with(more).program(), data, sheet);
    FitPrintout printout =
        new FitPrintout(Fit.of(common.runner(terminal), setup, games, over, options), all.given());
    if (common.format() == Format.JSON || common.format() == Format.CSV) {
      printout.suggestions().forEach(line -> terminal.tell(line + "\n"));
    }
    terminal.print(printout, common.format());
    return Exit.FINE;
  }
}
