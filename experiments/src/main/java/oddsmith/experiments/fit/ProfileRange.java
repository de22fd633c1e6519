package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.experiments.fit.FitGrid.Dimension;
import oddsmith.experiments.fit.FittedSetting.Evidence;
import oddsmith.experiments.sampling.TrialExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A setting's 95% range, by inverting a profile likelihood ratio test. A value stays if chi-squared
 * keeps it (Wilks), or if sheets played at that value fall as far short one time in twenty
 * (Neyman's construction, ordered as by Feldman and Cousins, with the other settings at their
 * best).
 */
final class ProfileRange {
  /** Half of chi-squared's 95th percentile, with one degree of freedom. */
  private static final double WILKS = 1.920729;

  private static final int SHEETS = 999;
  private static final int SHEETS_TO_KEEP = 50;

  /** Where one sheet in twenty falls as short, under two of so many do so 4 times in 10,000. */
  private static final int FIRST_LOOK = 200;

  /** Values are tested so many at a time, however many threads there are. */
  private static final int WAVE = 4;

  /** Whether a value stays, and the most that any of its sheets fell short. */
  private record Hearing(boolean stays, double worst) {}

  private final LikelihoodSurface surface;
  private final Bootstrap bootstrap;
  private final TrialExecutor executor;
  private final double[] logs;
  private final int best;
  private final Forecast forecast;

  ProfileRange(
      LikelihoodSurface surface, Bootstrap bootstrap, double[] logs, TrialExecutor executor) {
    this.surface = surface;
    this.bootstrap = bootstrap;
    this.executor = executor;
    this.logs = logs;
    this.best = surface.best(logs);
    this.forecast = new Forecast(surface, bootstrap, logs, executor);
  }

  FittedSetting of(int axis) {
    Dimension dimension = surface.grid().dimensions().get(axis);
    double[] shortfalls = surface.profile(logs, axis);
    int[] kept = kept(axis, shortfalls);
    int first = kept[0];
    int last = kept[kept.length - 1];
    double cutOff =
        Arrays.stream(kept).mapToDouble(step -> shortfalls[step]).reduce(WILKS, Math::max);
    List<String> values = dimension.values();
    List<Integer> tried = dimension.tried();
    return new FittedSetting(
        dimension.name(),
        dimension.isNumber(),
        values,
        values.get(tried.get(surface.grid().step(best, axis))),
        dimension.isNumber()
            ? values.subList(dimension.reachBelow(first), dimension.reachAbove(last) + 1)
            : Arrays.stream(kept).mapToObj(values::get).toList(),
        dimension.isNumber()
            && Arrays.stream(shortfalls, first, last + 1).anyMatch(one -> one > 2 * cutOff),
        dimension.usual(),
        evidence(axis, shortfalls),
        IntStream.range(1, tried.size()).map(i -> tried.get(i) - tried.get(i - 1)).max().orElse(1),
        moreGames(axis, width(dimension, kept), cutOff));
  }

  /** Tests values from the likeliest down, until they fall far shorter than any sheet has. */
  private int[] kept(int axis, double[] shortfalls) {
    boolean[] stays = new boolean[shortfalls.length];
    IntStream.range(0, stays.length).forEach(step -> stays[step] = shortfalls[step] <= WILKS);
    List<Integer> doubtful =
        IntStream.range(0, stays.length)
            .filter(step -> !stays[step] && Double.isFinite(shortfalls[step]))
            .boxed()
            .sorted(Comparator.comparingDouble(step -> shortfalls[step]))
            .toList();
    double worst = Double.POSITIVE_INFINITY;
    for (int start = 0; start < doubtful.size(); start += WAVE) {
      List<Integer> wave = doubtful.subList(start, Math.min(doubtful.size(), start + WAVE));
      if (shortfalls[wave.get(0)] > Math.max(3 * WILKS, 1.5 * worst)) {
        break;
      }
      List<Hearing> heard =
          executor.map(wave.size(), i -> test(axis, wave.get(i), shortfalls[wave.get(i)]));
      IntStream.range(0, wave.size()).forEach(i -> stays[wave.get(i)] = heard.get(i).stays);
      worst = heard.stream().mapToDouble(Hearing::worst).max().orElseThrow();
    }
    return IntStream.range(0, stays.length).filter(step -> stays[step]).toArray();
  }

  /** A sequential Monte Carlo test (Besag and Clifford 1991). */
  private Hearing test(int axis, int step, double shortfall) {
    int point = surface.best(logs, axis, step);
    int asShort = 0;
    double worst = 0;
    for (int number = 0; number < SHEETS && asShort < SHEETS_TO_KEEP; number++) {
      double own = surface.profile(surface.of(bootstrap.sheet(point, number)), axis)[step];
      asShort += own >= shortfall - LikelihoodSurface.TIE ? 1 : 0;
      worst = Math.max(worst, own);
      if (number == FIRST_LOOK && asShort < 2) {
        break;
      }
    }
    return new Hearing(asShort >= SHEETS_TO_KEEP, worst);
  }

  private Evidence evidence(int axis, double[] shortfalls) {
    if (shortfalls.length == 1
        || Arrays.stream(shortfalls).anyMatch(one -> one > LikelihoodSurface.TIE)) {
      return Evidence.SOME;
    }
    boolean isFlat =
        IntStream.range(0, logs.length)
            .noneMatch(
                point ->
                    Math.abs(logs[point] - logs[surface.grid().moved(point, axis, 0)])
                        > LikelihoodSurface.TIE);
    return isFlat ? Evidence.NO_EFFECT : Evidence.CONFOUNDED;
  }

  private static int width(Dimension dimension, int[] kept) {
    return dimension.isNumber()
        ? dimension.tried().get(kept[kept.length - 1]) - dimension.tried().get(kept[0])
        : kept.length - 1;
  }

  private @Nullable Long moreGames(int axis, int width, double cutOff) {
    if (width == 0) {
      return 0L;
    }
    return forecast.gamesUntil(
        width / 2,
        later -> {
          double[] shortfalls = surface.profile(later, axis);
          return width(
              surface.grid().dimensions().get(axis),
              IntStream.range(0, shortfalls.length)
                  .filter(one -> shortfalls[one] <= cutOff)
                  .toArray());
        });
  }
}
