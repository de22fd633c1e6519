package oddsmith.cli.commands;

import java.nio.file.Path;
import java.util.List;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.MethodOptions;
import oddsmith.cli.options.PackOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.reports.handout.Handout;
import oddsmith.reports.printouts.WrittenPrintout;
import oddsmith.reports.publish.OutputKind;
import oddsmith.reports.render.pdf.Paper;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "A PDF for the players: the pack's sections, charts, modifiers and odds.",
      "It warns of anything that it can't put into words."
    },
    footer = {
      "  oddsmith handout yarlreck --out odds.pdf",
      "  oddsmith handout my-game --out odds.pdf --paper letter --with house-rules"
    })
final class HandoutCommand extends Subcommand {
  @Parameters(paramLabel = "PACK", description = PackOptions.PACK)
  String pack = "";

  @Option(
      names = "--out",
      paramLabel = "FILE.pdf",
      required = true,
      description = "Where to write it.")
  Path out = Path.of("");

  @Option(names = "--paper", paramLabel = "SIZE", description = "a4 (the default) or letter.")
  String paper = "a4";

  @Mixin PackOptions rules = new PackOptions();
  @Mixin MethodOptions method = new MethodOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    Paper size = Paper.named(paper);
    CaseRunner runs = method.runs(common.runner(terminal), common.seed());
    Game game = rules.load(pack);
    OutputKind.HANDOUT.requireRoom(out);
    Handout handout = Handout.of(game, rules.settings(), runs, size);
    OutputKind.HANDOUT.write(out, handout.pdf());
    terminal.warnIfUnsettled(runs.all());
    handout.gaps().forEach(gap -> terminal.tell(gap.render()));
    if (!handout.lacking().isEmpty()) {
      terminal.tell(
          Diagnostic.warning(
                  null,
                  "the handout's font lacks "
                      + Spelling.list(handout.lacking(), "and")
                      + ", so a mark stands in for each")
              .render());
    }
    terminal.print(
        new WrittenPrintout(
            game.hash(), out, Spelling.counted(handout.pages().size(), "page"), List.of()),
        common.format());
    return Exit.FINE;
  }
}
