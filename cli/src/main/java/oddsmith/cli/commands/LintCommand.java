package oddsmith.cli.commands;

import java.util.function.Function;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.PackOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.IrListing;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.reports.printouts.Format;
import oddsmith.reports.printouts.LintPrintout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "A pack's errors and warnings, without running it.",
    footer = {
      "  oddsmith lint my-game",
      "  oddsmith lint my-game --with rough-seas --format json",
      "  oddsmith lint my-game voyage --ir"
    })
final class LintCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "PACK", description = PackOptions.PACK)
  String pack = "";

  @Parameters(
      index = "1",
      paramLabel = "SCENARIO",
      arity = "0..1",
      description = "The scenario that --set and --ir are meant for.")
  @Nullable String scenario;

  @Option(
      names = "--ir",
      order = 10,
      description = "Print the scenario's compiled steps, before and after optimising.")
  boolean ir;

  @Mixin PackOptions rules = new PackOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    if (ir) {
      printIr(terminal);
    } else {
      printDiagnostics(terminal);
    }
    return Exit.FINE;
  }

  private void printIr(Terminal terminal) {
    if (common.format() != Format.TEXT) {
      throw new DiagnosticException("`--ir` prints plain text, so it can't go with `--format`");
    }
    Game game = rules.load(pack);
    Program program = game.setup(scenario, rules.settings()).program();
    game.book().lint().forEach(warning -> terminal.tell(warning.render()));
    terminal.print(IrListing.of(program).text());
  }

  private void printDiagnostics(Terminal terminal) {
    LintPrintout printout;
    try {
      Game game = rules.load(pack);
      if (scenario != null) {
        game.setup(scenario, rules.settings()).program();
      } else {
        for (Scenario each : game.outline().scenarios()) {
          game.setupAmongOthers(each.name(), rules.settings()).program();
        }
      }
      String only = scenario == null ? null : game.book().scenario(scenario).name();
      Function<String, Settings> settings =
          name ->
              only == null || only.equals(name)
                  ? game.setupAmongOthers(name, rules.settings()).settings()
                  : Settings.NONE;
      printout = new LintPrintout(pack, game.hash(), game.book().lint(settings));
    } catch (DiagnosticException errors) {
      if (common.format() != Format.TEXT) {
        terminal.print(new LintPrintout(pack, "", errors.diagnostics()), common.format());
      }
      throw errors;
    }
    terminal.print(printout, common.format());
  }
}
