package oddsmith.experiments.check;

import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.Runner;

/**
 * A pack's figures as they stood, for later checks to notice drift.
 *
 * @param pack a hash of the rules
 * @param tolerance how far a chance may drift; an amount's is scaled by its spread
 * @param errorRate the chance that any of its intervals misses; 0 if all are exact
 */
public record Baseline(
    String pack, long seed, double tolerance, double errorRate, Map<String, Recording> scenarios) {
  public static final double DEFAULT_TOLERANCE = 0.02;

  /**
   * One scenario at its defaults.
   *
   * @param trials 0 where it is exact
   * @param reports the kind of each report, by name
   * @param figures by {@link Metric#name}. A report with no key that every trial reaches has no
   *     share here
   * @param unguarded the figures too rarely reached to record more than their share
   * @param widened whether the trials ran out, so that some tolerances are wider than was asked
   */
  public record Recording(
      long trials,
      Map<String, String> reports,
      Map<String, Entry> figures,
      List<String> unguarded,
      boolean widened) {}

  /** One number, the interval that the truth lay in, and how far it may drift. */
  public record Entry(double value, double low, double high, double tolerance) {}

  /**
   * Records every scenario.
   *
   * @param options as for the checks to come, half of whose error rate the baseline uses
   */
  public static Baseline record(
      Runner runner, Game game, Settings settings, Check.Options options, double tolerance) {
    return new Recorder(options, tolerance).record(runner.crew(), game, settings);
  }
}
