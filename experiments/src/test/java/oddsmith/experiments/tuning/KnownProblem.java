package oddsmith.experiments.tuning;

import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import oddsmith.experiments.Games;
import oddsmith.experiments.stats.Margin;

/**
 * A game whose true figures have a formula, which is written here and owes nothing to the engine.
 *
 * @param miss for the knobs' values, how many points the worst key is from fair, or the goal from
 *     its best
 * @param allowed the miss that counts as success
 */
record KnownProblem(
    String name,
    String rules,
    String over,
    String target,
    ToDoubleFunction<int[]> miss,
    double allowed) {
  private static final int[] POWER = {3, 17, 9, 25, 12, 6};
  private static final int[] WORTH = {23, 52, 35, 80, 45, 29};
  private static final int[] EDGE = {
    -60, 130, 40, 0, 15, 35, 20, 15, -40, -55, 10, -40, -25, -35, -50, 85, -40
  };

  static final KnownProblem BONUSES =
      new KnownProblem(
          "6 bonuses of 60 values",
          """
          const power: int[6] = [3, 17, 9, 25, 12, 6]
          param x: int[6] = [30, 30, 30, 30, 30, 30] in 1..60
          rule might(u: int) = (power[u] + x[u]) * (power[u] + x[u])
          scenario s {
            for u in 1..6 {
              let v = pick v in 1..6 where v != u
              report wins[u] = chance(might(u), might(u) + might(v))
            }
          }
          """,
          "x[*]",
          "mean(wins[*]) between 49% and 51%",
          x ->
              duels(6, (u, v) -> share(Math.pow(POWER[u] + x[u], 2), Math.pow(POWER[v] + x[v], 2))),
          1);

  static final KnownProblem FLOORS =
      new KnownProblem(
          "6 costs through a floor",
          """
          const worth: int[6] = [23, 52, 35, 80, 45, 29]
          param x: int[6] = [40, 40, 40, 40, 40, 40] in 11..70
          rule might(u: int) = (600 / x[u]) * (600 / x[u]) * worth[u]
          scenario s {
            for u in 1..6 {
              let v = pick v in 1..6 where v != u
              report wins[u] = chance(might(u), might(u) + might(v))
            }
          }
          """,
          "x[*]",
          "mean(wins[*]) between 49% and 51%",
          x -> duels(6, (u, v) -> share(army(x, u), army(x, v))),
          1);

  static final KnownProblem FACTIONS =
      new KnownProblem(
          "17 handicaps, 4 at a table",
          """
          const edge: int[17] = [-60, 130, 40, 0, 15, 35, 20, 15, -40, -55, 10, -40, -25, -35, -50, 85, -40]
          param x: int[17] in -300..300
          rule weight(f: int) = 400 + edge[f] + x[f]
          scenario s {
            var undrawn = all(f in 1..17 where true)
            var seat: int[4]
            for place in 1..4 { seat[place] = undrawn.draw() }
            var winner = 1
            var total = 0
            for place in 1..4 {
              total += weight(seat[place])
              if chance(weight(seat[place]), total) { winner = place }
            }
            for place in 1..4 { report wins[seat[place]] = place == winner }
          }
          """,
          "x[*]",
          "mean(wins[*]) between 23% and 27%",
          KnownProblem::tables,
          2);

  static final KnownProblem REFUSALS =
      new KnownProblem(
          "5 prices, where many fail",
          """
          param x: int[5] = [10, 20, 30, 40, 50] in 1..99
          const worth: int[5] = [23, 52, 35, 80, 45]
          scenario s {
            for u in 1..5 {
              let v = pick v in 1..5 where v != u
              # Two units may not cost the same, and no price may end in 7.
              let allowed = 1 / number(x[u] != x[v] and x[u] mod 10 != 7)
              report wins[u] = chance(worth[u] * x[v] * allowed, worth[u] * x[v] + worth[v] * x[u])
            }
          }
          """,
          "x[*]",
          "mean(wins[*]) between 49% and 51%",
          x -> duels(5, (u, v) -> share(WORTH[u] * x[v], WORTH[v] * x[u])),
          1);

  static final KnownProblem CLIFFS =
      new KnownProblem(
          "4 bonuses, from 0% and 100%",
          """
          const power: int[4] = [0, 310, 120, 480]
          param x: int[4] in 0..600
          scenario s {
            for u in 1..4 {
              let v = pick v in 1..4 where v != u
              report wins[u] = d100 <= 50 + clamp(power[u] + x[u] - power[v] - x[v], -50, 50)
            }
          }
          """,
          "x[*]",
          "mean(wins[*]) between 48% and 52%",
          x -> {
            int[] total = {x[0], 310 + x[1], 120 + x[2], 480 + x[3]};
            return duels(
                4, (u, v) -> Math.max(0, Math.min(1, 0.5 + (total[u] - total[v]) / 100.0)));
          },
          2);

  static final KnownProblem RIDGE =
      new KnownProblem(
          "5 weights on a ridge",
          """
          param x: int[5] = [50, 50, 50, 50, 50] in 0..100
          rule square(n: int) = n * n
          rule error() =
            square(x[1] - 80) + 2 * square(x[2] - x[1] + 45) + square(x[3] + x[4] - 70) +
            square(x[4] - 15) + square(x[5] - x[3] - 20)
          scenario s { report wins = chance(6000, 10000 + error()) }
          """,
          "x[*]",
          "highest mean(wins)",
          x -> {
            double error =
                Math.pow(x[0] - 80, 2)
                    + 2 * Math.pow(x[1] - x[0] + 45, 2)
                    + Math.pow(x[2] + x[3] - 70, 2)
                    + Math.pow(x[3] - 15, 2)
                    + Math.pow(x[4] - x[2] - 20, 2);
            return 60 - 600_000 / (10_000 + error);
          },
          0.5);

  static final List<KnownProblem> ALL = List.of(BONUSES, FLOORS, FACTIONS, REFUSALS, CLIFFS, RIDGE);

  TuningProblem problem() {
    return TuningProblem.parse(
        Games.setup(rules), List.of(over), List.of(target), Margin.OF_VERDICTS);
  }

  double missAt(TuningProblem problem, List<Integer> levels) {
    return miss.applyAsDouble(
        problem.values(levels).stream().mapToInt(Integer::parseInt).toArray());
  }

  private static double army(int[] x, int unit) {
    int models = 600 / x[unit];
    return (double) models * models * WORTH[unit];
  }

  private static double share(double own, double other) {
    return own / (own + other);
  }

  /** Each of so many meets one of the others. */
  private static double duels(int units, ToDoubleBiFunction<Integer, Integer> beats) {
    return IntStream.range(0, units)
        .mapToDouble(
            u ->
                IntStream.range(0, units)
                    .filter(v -> v != u)
                    .mapToDouble(v -> beats.applyAsDouble(u, v))
                    .average()
                    .orElseThrow())
        .map(chance -> 100 * Math.abs(chance - 0.5))
        .max()
        .orElseThrow();
  }

  /** Counts every table of four. */
  private static double tables(int[] x) {
    double[] wins = new double[EDGE.length];
    for (int table = 0; table < 1 << EDGE.length; table++) {
      if (Integer.bitCount(table) == 4) {
        int seated = table;
        int[] four = IntStream.range(0, EDGE.length).filter(f -> (seated >> f & 1) == 1).toArray();
        double total = IntStream.of(four).map(f -> 400 + EDGE[f] + x[f]).sum();
        IntStream.of(four).forEach(f -> wins[f] += (400 + EDGE[f] + x[f]) / total / 560);
      }
    }
    return IntStream.range(0, wins.length)
        .mapToDouble(f -> 100 * Math.abs(wins[f] - 0.25))
        .max()
        .orElseThrow();
  }
}
