package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.sampling.TrialExecutor;
import org.apache.commons.math3.util.FastMath;
import org.jspecify.annotations.Nullable;

/**
 * What more games like the sheet's would do to the likelihood. The truth is drawn in proportion to
 * the likelihood so far, and sheets are played there. Any number of games is then had from one
 * sheet, by scaling its mean with their number and its luck with the square root.
 */
final class Forecast {
  private static final int TRUTHS = 24;
  private static final int SHEETS_FOR_A_TRUTH = 32;
  private static final int FIRST_SHEET = 1 << 21;
  private static final long MOST_GAMES = 1_000_000;

  /**
   * What a game costs a point at which it is impossible. The cost reaches chi-squared's cut-off
   * when such a game is as likely as not to have come up.
   */
  private static final double COST_OF_THE_IMPOSSIBLE = 2.8;

  private final double[] logs;
  private final int games;

  /** For each truth: the mean of its sheets' log likelihoods, and then each one's. */
  private final List<float[][]> futures;

  Forecast(LikelihoodSurface surface, Bootstrap bootstrap, double[] logs, TrialExecutor executor) {
    this.logs = logs;
    this.games = bootstrap.games();
    double top = Arrays.stream(logs).max().orElseThrow();
    JointTable.Builder weights = new JointTable.Builder(1);
    for (int point = 0; point < logs.length; point++) {
      weights.add(new int[] {point}, FastMath.exp(logs[point] - top));
    }
    JointTable belief = weights.build();
    double[] offsets = new Random(0).doubles(TRUTHS).toArray();
    futures =
        executor.map(
            TRUTHS,
            number -> {
              int truth = belief.rowAt((number + offsets[number]) / TRUTHS * belief.total());
              return played(surface, bootstrap, truth, FIRST_SHEET + number * SHEETS_FOR_A_TRUTH);
            });
  }

  private static float[][] played(
      LikelihoodSurface surface, Bootstrap bootstrap, int truth, int firstSheet) {
    float[][] sheets = new float[1 + SHEETS_FOR_A_TRUTH][surface.grid().size()];
    for (int sheet = 1; sheet < sheets.length; sheet++) {
      for (Observation game : bootstrap.sheet(truth, firstSheet + sheet)) {
        double[] scores = surface.scores(game);
        for (int point = 0; point < scores.length; point++) {
          double gain = scores[point] - scores[truth];
          float sum =
              (float) (game.count * (Double.isFinite(gain) ? gain : -COST_OF_THE_IMPOSSIBLE));
          sheets[sheet][point] += sum;
          sheets[0][point] += sum / SHEETS_FOR_A_TRUTH;
        }
      }
    }
    return sheets;
  }

  /** How many more games bring a width down to this, more often than not; null if too many. */
  @Nullable Long gamesUntil(int width, ToIntFunction<double[]> widthOf) {
    long tooFew = 0;
    long enough = Math.max(1, games);
    while (!suffice(enough, width, widthOf)) {
      if (enough > MOST_GAMES) {
        return null;
      }
      tooFew = enough;
      enough *= 4;
    }
    while (enough - tooFew > Math.max(1, enough / 20)) {
      long middle = (tooFew + enough) / 2;
      if (suffice(middle, width, widthOf)) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return PrecisionRule.roundUp((double) enough);
  }

  private boolean suffice(long more, int width, ToIntFunction<double[]> widthOf) {
    double times = (double) more / Math.max(1, games);
    double luck = Math.sqrt(times);
    double[] later = new double[logs.length];
    int narrow = 0;
    for (float[][] sheets : futures) {
      float[] mean = sheets[0];
      for (int sheet = 1; sheet < sheets.length; sheet++) {
        for (int point = 0; point < later.length; point++) {
          later[point] =
              logs[point] + times * mean[point] + luck * (sheets[sheet][point] - mean[point]);
        }
        narrow += widthOf.applyAsInt(later) <= width ? 1 : 0;
      }
    }
    return 2 * narrow > TRUTHS * SHEETS_FOR_A_TRUTH;
  }
}
