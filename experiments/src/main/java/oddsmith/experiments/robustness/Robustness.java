package oddsmith.experiments.robustness;

import java.util.List;
import java.util.SortedMap;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.why.Turn;

/**
 * A scenario's {@code expect}s, under mixes of all its rulings and guesses.
 *
 * @param usual a run with nothing varied
 * @param mixes the value of every dial in each
 * @param exhaustive whether those are all the combinations
 * @param trials of each mix that was sampled; 0 if none was
 * @param refused why the rules refuse a mix, by its place
 * @param runs every run behind it
 */
public record Robustness(
    Setup setup,
    Run usual,
    List<Setting> varied,
    List<List<Turn>> mixes,
    boolean exhaustive,
    long trials,
    SortedMap<Integer, String> refused,
    List<Resilience> checks,
    List<Run> runs) {
  public static final int USUAL_MIXES = 128;
  public static final int MOST_MIXES = 1000;

  /** The chance that any verdict is wrong, and again that any driver is named by luck. */
  public static final double ERROR_RATE = 0.05;

  public static Robustness of(Runner runner, Setup setup, RunOptions options, int mixes) {
    return new MixRunner(runner, setup).run(options, mixes);
  }
}
