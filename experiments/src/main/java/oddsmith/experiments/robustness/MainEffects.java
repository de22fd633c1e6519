package oddsmith.experiments.robustness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.FDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.linear.SingularMatrixException;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;

/**
 * Which factors move a figure, and by how much on average over the others.
 *
 * @param effects of each value that surely matters, against its factor's first
 * @param fitted what those factors alone would give in each mix
 * @param unexplained the sum of squares that they leave
 * @param freedom its degrees of freedom
 */
record MainEffects(List<Effect> effects, List<Double> fitted, double unexplained, int freedom) {
  /** A column that is this near to a sum of others tells nothing new. */
  private static final double SINGULAR = 1e-9;

  /** What rounding may leave of a difference of nothing, as a part of the figures. */
  private static final double ROUNDING = 1e-9;

  /** The error is that of a 95% interval. */
  record Effect(int factor, int level, double size, double error) {}

  private record Column(int factor, int level) {}

  /**
   * For a sample of the combinations: least squares, with factors added by forward selection for as
   * long as the best one's F test passes.
   *
   * @param alpha the chance of taking in any one factor that does nothing
   */
  static MainEffects selected(List<List<Integer>> mixes, double[] values, double alpha) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double total = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    List<Double> level = Collections.nCopies(values.length, mean);
    MainEffects model = new MainEffects(List.of(), level, total, values.length - 1);
    double negligible = Math.pow(ROUNDING * largest(values), 2) * values.length;
    while (model.unexplained > negligible) {
      MainEffects before = model;
      Optional<MainEffects> next =
          IntStream.range(0, mixes.get(0).size())
              .mapToObj(factor -> before.adding(factor, mixes, values))
              .flatMap(Optional::stream)
              .min(
                  Comparator.comparingDouble(before::chanceOfLuck)
                      .thenComparingDouble(MainEffects::unexplained))
              .filter(one -> before.chanceOfLuck(one) < alpha);
      if (next.isEmpty()) {
        break;
      }
      model = next.get();
    }
    double floor = ROUNDING * largest(values);
    return new MainEffects(
        model.effects.stream().filter(one -> Math.abs(one.size) > one.error + floor).toList(),
        model.fitted,
        model.unexplained,
        model.freedom);
  }

  private double chanceOfLuck(MainEffects larger) {
    int spent = freedom - larger.freedom;
    double ratio =
        ((unexplained - larger.unexplained) / spent) / (larger.unexplained / larger.freedom);
    return Double.isInfinite(ratio)
        ? 0
        : 1 - new FDistribution(null, spent, larger.freedom).cumulativeProbability(ratio);
  }

  private Optional<MainEffects> adding(int factor, List<List<Integer>> mixes, double[] values) {
    List<Column> added = columnsOf(factor, mixes);
    List<Column> columns =
        Stream.concat(
                effects.stream().map(one -> new Column(one.factor, one.level)), added.stream())
            .toList();
    boolean known = effects.stream().anyMatch(one -> one.factor == factor);
    if (known || added.isEmpty() || 2 * columns.size() >= values.length) {
      return Optional.empty();
    }
    OLSMultipleLinearRegression fit = new OLSMultipleLinearRegression(SINGULAR);
    fit.newSampleData(
        values,
        mixes.stream()
            .map(mix -> columns.stream().mapToDouble(c -> mix.get(c.factor) == c.level ? 1 : 0))
            .map(row -> row.toArray())
            .toArray(double[][]::new));
    try {
      return Optional.of(read(fit, columns, values));
    } catch (SingularMatrixException confounded) {
      return Optional.empty();
    }
  }

  private static MainEffects read(
      OLSMultipleLinearRegression fit, List<Column> columns, double[] values) {
    double[] sizes = fit.estimateRegressionParameters();
    double[] errors = fit.estimateRegressionParametersStandardErrors();
    double[] residuals = fit.estimateResiduals();
    int freedom = values.length - sizes.length;
    double reach = new TDistribution(null, freedom).inverseCumulativeProbability(0.975);
    List<Effect> effects = new ArrayList<>();
    for (int c = 0; c < columns.size(); c++) {
      Column column = columns.get(c);
      effects.add(new Effect(column.factor, column.level, sizes[c + 1], reach * errors[c + 1]));
    }
    List<Double> fitted =
        IntStream.range(0, values.length).mapToObj(m -> values[m] - residuals[m]).toList();
    return new MainEffects(
        effects, fitted, Arrays.stream(residuals).map(one -> one * one).sum(), freedom);
  }

  private static List<Column> columnsOf(int factor, List<List<Integer>> mixes) {
    return mixes.stream()
        .map(mix -> mix.get(factor))
        .filter(level -> level != 0)
        .distinct()
        .sorted()
        .map(level -> new Column(factor, level))
        .toList();
  }

  /**
   * For every combination: the mean of the differences between mixes that are alike but for one
   * value. Only the trials' own noise is then in doubt.
   */
  static List<Effect> paired(
      List<List<Integer>> mixes, double[] values, double[] deviations, double alpha) {
    NormalDistribution normal = new NormalDistribution(null, 0, 1);
    List<Effect> effects = new ArrayList<>();
    for (int factor = 0; factor < mixes.get(0).size(); factor++) {
      List<Column> columns = columnsOf(factor, mixes);
      for (Column column : columns) {
        double sum = 0;
        double variance = 0;
        int pairs = 0;
        for (int mix = 0; mix < values.length; mix++) {
          List<Integer> twin = new ArrayList<>(mixes.get(mix));
          int other = twin.set(factor, 0) == column.level ? mixes.indexOf(twin) : -1;
          if (other >= 0) {
            sum += values[mix] - values[other];
            variance += Math.pow(deviations[mix], 2) + Math.pow(deviations[other], 2);
            pairs++;
          }
        }
        double sure = -normal.inverseCumulativeProbability(alpha / 2 / columns.size());
        if (Math.abs(sum) > sure * Math.sqrt(variance) + ROUNDING * largest(values)) {
          double error = normal.inverseCumulativeProbability(0.975) * Math.sqrt(variance) / pairs;
          effects.add(new Effect(factor, column.level, sum / pairs, error));
        }
      }
    }
    return effects;
  }

  private static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElse(0);
  }
}
