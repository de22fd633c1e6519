package oddsmith.experiments.sampling;

import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.analysis.Supports;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;

/** One arm of an experiment: a setup, compiled and ready to play. */
public record Arm(
    Setup setup,
    Program program,
    Sampler sampler,
    Function<Figure, Support> supports,
    Query query) {

  public static Arm compile(Setup setup, Program program) {
    boolean hasAmounts = program.reports().stream().anyMatch(one -> one.type().equals(Type.INT));
    return new Arm(
        setup,
        program,
        setup.game().samplers().samplerOf(program),
        hasAmounts ? Supports.of(program)::of : figure -> Support.UNKNOWN,
        setup.query(program));
  }

  /** The results of this arm, which stands at this place among the tallies. */
  public Run run(Tallies tallies, int place, long seed) {
    return tallies.run(place, program, query, supports, seed).only(setup.reports());
  }
}
