package oddsmith.experiments.sampling;

import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.Sampler;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;

/** A setup, compiled and ready to play. */
public record Side(Setup setup, Program program, Sampler sampler) {

  public static Side compile(Setup setup, Program program) {
    return new Side(setup, program, Sampler.compile(program));
  }

  /** The results of this side, which stands at this place among the tallies. */
  public Run run(Tallies tallies, int place, long seed) {
    return Run.sampled(program, tallies.trials(), seed, tallies.summaries(place))
        .only(setup.reports());
  }
}
