package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Playtests.SettingColumn;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.fit.Misfit.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Score tests of a sheet against one point: each figure's bias, spread and shape, its slope along
 * each setting that varies, and how the figures go together. Every sheet gets the same checks in
 * the same order. Each is a sum of squared z-scores, which {@link GoodnessOfFit} calibrates.
 */
final class ResidualChecks {
  private static final int MOST_LINKED_COLUMNS = 12;
  private static final int MOST_LEVELS = 20;
  private static final double NO_VARIANCE = 1e-12;

  /** Keeps scores small enough for rounding not to hide a tie. */
  private static final double HIGHEST_SCORE = 1e4;

  /**
   * Gaps of under about a standard error all tie. Where fitting closes a gap, what is left is the
   * rounding of a setting, and a sheet mustn't fail for having the most of that.
   */
  private static final double LOWEST_SCORE = 0.5;

  /** One check of one sheet. */
  static final class Check {
    private double squares;
    private int terms;
    private double largest;
    private @Nullable Misfit worst;

    /** Adds a z-score. What it stands for is asked only of the largest, given its sign. */
    private void add(double sum, double variance, IntFunction<Misfit> meaning) {
      if (variance > NO_VARIANCE || Math.abs(sum) > 0.5) {
        double z = sum / Math.sqrt(Math.max(variance, NO_VARIANCE));
        squares += z * z;
        terms++;
        if (worst == null || Math.abs(z) > largest) {
          largest = Math.abs(z);
          worst = meaning.apply(z > 0 ? 1 : -1);
        }
      }
    }

    /** Its chi-squared as a normal score (Wilson and Hilferty), so that checks can be compared. */
    double score() {
      double variance = 2.0 / (9 * terms);
      return terms == 0
          ? Double.NEGATIVE_INFINITY
          : Math.max(
              LOWEST_SCORE,
              Math.min(
                  HIGHEST_SCORE,
                  (StrictMath.cbrt(squares / terms) - 1 + variance) / Math.sqrt(variance)));
    }

    @Nullable Misfit worst() {
      return worst;
    }
  }

  /** A number for each group: a setting's value, or whether it has one level. */
  private record Covariate(String setting, @Nullable Datum level, List<Double> byGroup) {}

  private record Cell(int point, int group, int column, int other) {}

  private final LikelihoodSurface surface;
  private final List<Figure> figures;
  private final List<List<Covariate>> slopes = new ArrayList<>();
  private final Map<Cell, ColumnScores> scores = new ConcurrentHashMap<>();
  private final Map<Cell, double[]> products = new ConcurrentHashMap<>();

  ResidualChecks(
      LikelihoodSurface surface,
      List<Figure> figures,
      List<SettingColumn> settings,
      List<GameGroup> groups) {
    this.surface = surface;
    this.figures = figures;
    for (SettingColumn setting : settings) {
      List<Datum> values =
          groups.stream()
              .map(
                  group -> group.example().settings().getOrDefault(setting.name(), setting.usual()))
              .toList();
      if (values.stream().distinct().count() > 1) {
        slopes.add(covariates(setting, values));
      }
    }
  }

  private static List<Covariate> covariates(SettingColumn setting, List<Datum> values) {
    if (setting.usual().type().equals(Type.INT)) {
      return List.of(
          new Covariate(
              setting.name(), null, values.stream().map(one -> (double) one.scalar()).toList()));
    }
    List<Datum> levels = values.stream().distinct().toList();
    return levels.stream()
        .limit(levels.size() == 2 ? 1 : MOST_LEVELS)
        .map(
            level ->
                new Covariate(
                    setting.name(),
                    level,
                    values.stream().map(one -> one.equals(level) ? 1.0 : 0).toList()))
        .toList();
  }

  ColumnScores scores(int point, int group, int column) {
    return scores.computeIfAbsent(
        new Cell(point, group, column, column),
        unused ->
            new ColumnScores(
                surface.odds(point, group).known().reaching(column), column, typeOf(column)));
  }

  private Type typeOf(int column) {
    return figures.get(column).report().type();
  }

  List<Check> of(List<Observation> games, int point) {
    List<Check> checks = new ArrayList<>();
    for (int column = 0; column < figures.size(); column++) {
      new ColumnResiduals(games, point, column).addChecks(checks);
    }
    int linked = Math.min(MOST_LINKED_COLUMNS, figures.size());
    if (linked > 1) {
      Check links = new Check();
      for (int column = 0; column < linked; column++) {
        for (int other = column + 1; other < linked; other++) {
          addLink(links, games, point, column, other);
        }
      }
      checks.add(links);
    }
    return checks;
  }

  private void addLink(Check links, List<Observation> games, int point, int column, int other) {
    double sum = 0;
    double variance = 0;
    int group = -1;
    double[] moments = {0, 0};
    ColumnScores first = null;
    ColumnScores second = null;
    for (Observation game : games) {
      if (game.values[column] != JointTable.BLANK && game.values[other] != JointTable.BLANK) {
        if (first == null || second == null || game.group != group) {
          group = game.group;
          first = scores(point, group, column);
          second = scores(point, group, other);
          moments = products.computeIfAbsent(new Cell(point, group, column, other), this::moments);
        }
        double product = first.normal(game.values[column]) * second.normal(game.values[other]);
        sum += game.count * (product - moments[0]);
        variance += game.count * moments[1];
      }
    }
    String name = figures.get(other).name();
    links.add(
        sum,
        variance,
        sign -> new Misfit(Kind.LINK, figures.get(column), null, name, null, sign > 0));
  }

  /** The mean and variance of the product of two columns' normal scores. */
  private double[] moments(Cell pair) {
    JointTable table =
        surface.odds(pair.point, pair.group).known().reaching(pair.column, pair.other);
    ColumnScores first = scores(pair.point, pair.group, pair.column);
    ColumnScores second = scores(pair.point, pair.group, pair.other);
    double mean = 0;
    double square = 0;
    for (int row = 0; row < table.size(); row++) {
      double product =
          first.normal(table.value(row, pair.column)) * second.normal(table.value(row, pair.other));
      mean += table.weight(row) / table.total() * product;
      square += table.weight(row) / table.total() * product * product;
    }
    return new double[] {mean, Math.max(0, square - mean * mean)};
  }

  /** One column's scores less their means, and their variances, summed for each group. */
  private final class ColumnResiduals {
    private final Figure figure;
    private final Type type;
    private final double[][] sums;
    private final double[][] variances;

    ColumnResiduals(List<Observation> games, int point, int column) {
      figure = figures.get(column);
      type = typeOf(column);
      sums = new double[surface.groups()][ColumnScores.count(type)];
      variances = new double[surface.groups()][ColumnScores.count(type)];
      ColumnScores[] own =
          IntStream.range(0, sums.length)
              .mapToObj(group -> scores(point, group, column))
              .toArray(ColumnScores[]::new);
      int[] counts = new int[sums.length];
      for (Observation game : games) {
        if (game.values[column] != JointTable.BLANK && !own[game.group].isEmpty()) {
          own[game.group].add(game.values[column], game.count, sums[game.group]);
          counts[game.group] += game.count;
        }
      }
      for (int group = 0; group < sums.length; group++) {
        for (int score = 0; score < sums[group].length; score++) {
          sums[group][score] -= counts[group] * own[group].mean(score);
          variances[group][score] = counts[group] * own[group].variance(score);
        }
      }
    }

    void addChecks(List<Check> checks) {
      checks.add(overall(Kind.BIAS, 0, ColumnScores.levels(type)));
      if (type.equals(Type.INT)) {
        checks.add(overall(Kind.SPREAD, ColumnScores.SQUARE, ColumnScores.FIRST_TENTH));
        checks.add(overall(Kind.SHAPE, ColumnScores.FIRST_TENTH, ColumnScores.count(type)));
      }
      for (List<Covariate> setting : slopes) {
        Check slope = new Check();
        for (Covariate covariate : setting) {
          IntStream.range(0, ColumnScores.levels(type))
              .forEach(score -> addSlope(slope, covariate, score));
        }
        checks.add(slope);
      }
    }

    private Check overall(Kind kind, int first, int end) {
      Check check = new Check();
      for (int score = first; score < end; score++) {
        double sum = 0;
        double variance = 0;
        for (int group = 0; group < sums.length; group++) {
          sum += sums[group][score];
          variance += variances[group][score];
        }
        int at = score;
        check.add(sum, variance, sign -> new Misfit(kind, figure, member(at), "", null, sign > 0));
      }
      return check;
    }

    private void addSlope(Check slope, Covariate covariate, int score) {
      double weight = 0;
      double centre = 0;
      for (int group = 0; group < sums.length; group++) {
        weight += variances[group][score];
        centre += variances[group][score] * covariate.byGroup.get(group);
      }
      double sum = 0;
      double variance = 0;
      for (int group = 0; group < sums.length && weight > NO_VARIANCE; group++) {
        double gap = covariate.byGroup.get(group) - centre / weight;
        sum += gap * sums[group][score];
        variance += gap * gap * variances[group][score];
      }
      slope.add(
          sum,
          variance,
          sign ->
              new Misfit(
                  Kind.SLOPE, figure, member(score), covariate.setting, covariate.level, sign > 0));
    }

    private @Nullable Datum member(int score) {
      return type instanceof Type.EnumType ? figure.outcome(score) : null;
    }
  }
}
