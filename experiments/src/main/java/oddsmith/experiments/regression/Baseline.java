package oddsmith.experiments.regression;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;
import org.jspecify.annotations.Nullable;

/**
 * A pack's figures as they stood, for later checks to notice drift.
 *
 * @param pack a hash of the rules
 * @param tolerance how far a figure may drift, from which each has one of its own
 * @param errorRate the chance that any of its intervals misses; 0 if all are exact
 */
public record Baseline(
    String pack, long seed, Margin tolerance, double errorRate, Map<String, Recording> scenarios) {

  /**
   * One scenario at its defaults.
   *
   * @param method {@code exact} or {@code sampled}, for whoever reads the file
   * @param trials 0 where it is exact
   * @param played how the seats played, as {@code --set} takes it; null where there is no choice,
   *     or the file doesn't say
   * @param reports the kind of each report, by name
   * @param figures by {@link Metric#name}. A report with no key that every trial reaches has no
   *     share here
   * @param unguarded the figures too rarely reached to record more than their share
   * @param widened whether some tolerances are wider than was asked, for want of trials
   */
  public record Recording(
      String method,
      long trials,
      @JsonSetter(nulls = Nulls.SET) @Nullable String played,
      boolean widened,
      Map<String, String> reports,
      Map<String, Entry> figures,
      List<String> unguarded) {}

  /**
   * One number, the interval that the truth lay in, and how far it may drift.
   *
   * @param suggested the tolerance before anyone edited it; null in a file that doesn't say
   */
  public record Entry(
      double value,
      double low,
      double high,
      double tolerance,
      @JsonSetter(nulls = Nulls.SET) @Nullable Double suggested) {
    public boolean isEdited() {
      return suggested != null && suggested != tolerance;
    }
  }

  /**
   * Records every scenario.
   *
   * @param options as for the checks to come, half of whose error rate the baseline uses
   * @param earlier the baseline that this one replaces, whose edited tolerances it keeps
   */
  public static Baseline record(
      Runner runner,
      Game game,
      Settings settings,
      Check.Options options,
      Margin tolerance,
      @Nullable Baseline earlier) {
    Margin asked = tolerance;
    if (earlier != null
        && !tolerance.given()
        && earlier.tolerance().ofChance() != tolerance.usual()) {
      asked = earlier.tolerance();
    }
    return new BaselineRecorder(options, asked, earlier).record(runner.executor(), game, settings);
  }
}
