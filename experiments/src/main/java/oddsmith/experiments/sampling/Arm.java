package oddsmith.experiments.sampling;

import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.sampler.Sampler;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;

/**
 * One arm of an experiment: a setup, ready to play.
 *
 * @param probed whether its program is the setup's {@link ProbedProgram}
 */
public record Arm(
    Setup setup,
    Program program,
    boolean probed,
    LazySampler sampler,
    Function<Figure, Support> supports,
    Query query) {

  public static Arm compile(Setup setup, Program program) {
    return of(setup, program, StoredSupports.of(program));
  }

  static Arm of(Setup setup, Program program, Function<Figure, Support> supports) {
    LazySampler sampler = new LazySampler(() -> setup.game().samplers().samplerOf(program));
    return new Arm(setup, program, false, sampler, supports, setup.query(program));
  }

  /** Its code serves no other setup, so it stays out of the game's cache. */
  public static Arm probed(Setup setup, Program program) {
    LazySampler sampler = new LazySampler(() -> Sampler.compile(program));
    return new Arm(setup, program, true, sampler, StoredSupports.of(program), Query.NONE);
  }

  /** The results of this arm, which stands at this place among the tallies. */
  public Run run(Tallies tallies, int place, long seed) {
    return tallies.run(place, program, query, supports, seed).only(setup.reports());
  }
}
