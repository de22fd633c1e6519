package oddsmith.cli.commands;

import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.PackOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.pack.BundledPacks;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.reports.printouts.DefinitionsPrintout;
import oddsmith.reports.printouts.OutlinePrintout;
import oddsmith.reports.printouts.PacksPrintout;
import oddsmith.reports.printouts.Printout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "The bundled packs, or a pack's scenarios, inputs, params and rulings.",
    footer = {
      "  oddsmith list",
      "  oddsmith list yarlreck",
      "  oddsmith list yarlreck --rules",
      "  oddsmith list my-game --format json"
    })
final class ListCommand extends Subcommand {
  @Parameters(paramLabel = "PACK", arity = "0..1", description = PackOptions.PACK)
  @Nullable String pack;

  @Option(
      names = "--rules",
      order = 10,
      description = "List the rules, charts, state and types that an overlay can extend or use.")
  boolean definitions;

  @Mixin PackOptions rules = new PackOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    if (!rules.settings().changes().isEmpty()) {
      throw new DiagnosticException("`list` shows a pack's defaults, so it takes no `--set`");
    }
    if (definitions && pack == null) {
      throw new DiagnosticException(
          "`--rules` needs a pack, as in `oddsmith list yarlreck --rules`");
    }
    Printout printout =
        pack == null
            ? new PacksPrintout(BundledPacks.names().stream().map(rules::load).toList())
            : definitions
                ? new DefinitionsPrintout(rules.load(pack))
                : new OutlinePrintout(rules.load(pack));
    terminal.print(printout, common.format());
    return Exit.FINE;
  }
}
