package oddsmith.cli.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import oddsmith.cli.options.AllOption;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.DocumentOption;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.PackOptions;
import oddsmith.cli.options.ReplayLine;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.reports.balance.BalanceDocument;
import oddsmith.reports.model.Document;
import oddsmith.reports.printouts.BalancePrintout;
import oddsmith.reports.printouts.WrittenPrintout;
import oddsmith.reports.publish.PublicationFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "The balance report: findings, charts and tables, as a page to open.",
      "It writes index.html, with each chart beside it as PNG, SVG and CSV, and replaces no file but its own.",
      "A scenario that isn't quick to solve gets 100,000 trials, or as many as --trials says."
    },
    footer = {
      "  oddsmith report yarlreck --out out",
      "  oddsmith report special-maps swim --out swim --set heavy=true",
      "  oddsmith report yarlreck campaign --out out --trials 1M"
    })
final class ReportCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "PACK", description = PackOptions.PACK)
  String pack = "";

  @Parameters(
      index = "1",
      paramLabel = "SCENARIO",
      arity = "0..1",
      description = "Cover only this one.")
  @Nullable String scenario;

  @Option(
      names = DocumentOption.NAME,
      paramLabel = "DIR",
      required = true,
      description = "The folder to write to.")
  Path out = Path.of("");

  @Mixin PackOptions rules = new PackOptions();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin AllOption all = new AllOption();
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin ReplayLine replay = new ReplayLine();

  @Override
  public Exit run(Terminal terminal) {
    CaseRunner runs = method.runs(common.runner(terminal), common.seed());
    Game game = rules.load(pack);
    PublicationFolder folder = new PublicationFolder(out);
    long start = System.nanoTime();
    Document document =
        BalanceDocument.of(
            game,
            scenario,
            rules.settings(),
            runs,
            replay.reportCommand(common.seed()),
            all.given());
    long played = System.nanoTime();
    Path page = folder.write(document);
    terminal.warnIfUnsettled(runs.all());
    terminal.tell(
        "Worked out in "
            + seconds(played - start)
            + " and drawn in "
            + seconds(System.nanoTime() - played)
            + ".\n");
    WrittenPrintout written =
        new WrittenPrintout(
            game.hash(), page, Spelling.counted(document.exhibits().size(), "chart"), List.of());
    terminal.print(new BalancePrintout(document, written, all.given()), common.format());
    return Exit.FINE;
  }

  private static String seconds(long nanoseconds) {
    return String.format(Locale.ROOT, "%.1f s", nanoseconds / 1e9);
  }
}
