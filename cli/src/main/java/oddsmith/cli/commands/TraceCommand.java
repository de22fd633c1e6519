package oddsmith.cli.commands;

import java.util.ArrayList;
import java.util.List;
import oddsmith.cli.options.CommonOptions;
import oddsmith.cli.options.Counts;
import oddsmith.cli.options.ForcedRolls;
import oddsmith.cli.options.PackOptions;
import oddsmith.cli.options.ScenarioOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.source.BadInput;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.Plan;
import oddsmith.reports.printouts.TracePrintout;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "One trial of a run: each roll, row and modifier, then its reports.",
      "With the same settings and seed it is the very trial that `run` plays."
    },
    footer = {
      "  oddsmith trace special-maps swim --trial 7",
      "  oddsmith trace special-maps swim --force 3,3 --force drowned=1"
    })
final class TraceCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "PACK", arity = "0..1", description = PackOptions.PACK)
  @Nullable String pack;

  @Parameters(
      index = "1",
      paramLabel = "SCENARIO",
      arity = "0..1",
      description = ScenarioOptions.SCENARIO)
  @Nullable String scenario;

  @Option(names = "--trial", paramLabel = "K", description = "Which trial, from 1 (default 1).")
  String trial = "1";

  @Option(
      names = "--force",
      paramLabel = "ROLLS",
      description = "What the first dice show: 6,1 for any dice, or rule=1 for those of one rule.")
  List<String> forced = new ArrayList<>();

  @Option(
      names = "--expression",
      paramLabel = "EXPRESSION",
      description = "In place of a pack, an expression as `odds` takes it.")
  @Nullable String expression;

  @Mixin PackOptions rules = new PackOptions();
  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Exit run(Terminal terminal) {
    long number = Counts.parse("--trial", trial, 2 * Plan.MOST_TRIALS);
    Program program = game().setup(scenario, rules.settings()).program();
    Trace trace = Tracer.trace(program, common.seed(), number, ForcedRolls.parse(forced));
    terminal.print(new TracePrintout(program, common.seed(), number, trace), common.format());
    if (trace.failure() != null) {
      throw new BadInput(trace.failure());
    }
    return Exit.FINE;
  }

  private Game game() {
    if (pack != null && expression == null) {
      return rules.load(pack);
    } else if (pack == null && expression != null) {
      return Game.ofExpression(expression);
    }
    throw new BadInput("`trace` needs either a pack or an `--expression`");
  }
}
