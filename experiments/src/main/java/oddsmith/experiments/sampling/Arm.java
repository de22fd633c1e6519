package oddsmith.experiments.sampling;

import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.analysis.Supports;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;

/** One arm of an experiment: a setup, compiled and ready to play. */
public record Arm(
    Setup setup, Program program, Sampler sampler, Function<Figure, Support> supports) {

  public static Arm compile(Setup setup, Program program) {
    boolean hasAmounts = program.reports().stream().anyMatch(one -> one.type().equals(Type.INT));
    return new Arm(
        setup,
        program,
        setup.game().samplers().samplerOf(program),
        hasAmounts ? Supports.of(program)::of : figure -> Support.UNKNOWN);
  }

  /** The results of this arm, which stands at this place among the tallies. */
  public Run run(Tallies tallies, int place, long seed) {
    return Run.sampled(program, tallies.trials(), seed, tallies.summaries(place, supports))
        .only(setup.reports());
  }
}
