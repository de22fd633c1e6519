package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Finds a few bounds that hold the greatest total gain: the maximum-weight box problem. Pairs are
 * tried in full on a coarse grid, and then each bound is chosen again in turn (coordinate ascent).
 */
final class BoxSearch {
  private static final int MOST_BOUNDS = 3;
  private static final int BINS = 16;
  private static final int MOST_PAIRED = 24;
  private static final int ROUNDS = 2;

  /** A box that is one step harder to read must do this much better. */
  private static final double WORTH_READING = 1.04;

  /** Some bounds, and the gain inside them. */
  record Box(List<CardLine.Bound> bounds, double gain) {
    private double merit() {
      return gain / StrictMath.pow(WORTH_READING, CardLine.effort(bounds));
    }

    Box orBetter(Box other) {
      return other.merit() > merit() ? other : this;
    }
  }

  private final List<Gauge> gauges;

  /** For each gauge, its different readings in order. */
  private final long[][] levels;

  /** For each gauge and situation, the place of its reading among those; -1 if it is unseen. */
  private final int[][] ranks;

  BoxSearch(List<Situation> situations) {
    gauges = Gauge.of(situations);
    levels = new long[gauges.size()][];
    ranks = new int[gauges.size()][];
    for (int g = 0; g < gauges.size(); g++) {
      Gauge gauge = gauges.get(g);
      long[] readings = situations.stream().mapToLong(one -> gauge.read(one.facts)).toArray();
      long[] own =
          Arrays.stream(readings).filter(r -> r != Facts.UNSEEN).sorted().distinct().toArray();
      levels[g] = own;
      ranks[g] = Arrays.stream(readings).mapToInt(r -> Arrays.binarySearch(own, r)).toArray();
    }
  }

  /** Takes a gain, which may be negative, for each situation. */
  Box best(double[] gains) {
    Box best = new Box(List.of(), Arrays.stream(gains).sum());
    Box single = extended(List.of(), gains);
    for (Box start : List.of(single, bestPair(gains))) {
      Box box = polished(start, gains);
      best = best.orBetter(box);
      while (!box.bounds().isEmpty() && box.bounds().size() < MOST_BOUNDS) {
        Box longer = polished(extended(box.bounds(), gains), gains);
        if (longer.bounds().size() <= box.bounds().size()) {
          break;
        }
        box = longer;
        best = best.orBetter(box);
      }
    }
    return best;
  }

  private Box polished(Box start, double[] gains) {
    Box box = start;
    for (int step = 0; step < ROUNDS * start.bounds().size() && box.bounds().size() > 1; step++) {
      List<CardLine.Bound> turned = new ArrayList<>(box.bounds());
      Collections.rotate(turned, -1);
      box =
          new Box(turned, box.gain())
              .orBetter(extended(turned.subList(0, turned.size() - 1), gains));
    }
    List<CardLine.Bound> ordered = new ArrayList<>(box.bounds());
    ordered.sort(
        Comparator.comparing((CardLine.Bound bound) -> gauges.indexOf(bound.gauge()))
            .thenComparing(bound -> !bound.atLeast()));
    return new Box(List.copyOf(ordered), box.gain());
  }

  /** These bounds and the best one more, if any helps. */
  private Box extended(List<CardLine.Bound> bounds, double[] gains) {
    double[] inside = gains.clone();
    for (CardLine.Bound bound : bounds) {
      int g = gauges.indexOf(bound.gauge());
      for (int s = 0; s < inside.length; s++) {
        inside[s] = ranks[g][s] >= 0 && bound.holds(levels[g][ranks[g][s]]) ? inside[s] : 0;
      }
    }
    Box best = new Box(List.copyOf(bounds), Arrays.stream(inside).sum());
    for (int g = 0; g < gauges.size(); g++) {
      double[] byLevel = new double[levels[g].length];
      for (int s = 0; s < inside.length; s++) {
        if (ranks[g][s] >= 0) {
          byLevel[ranks[g][s]] += inside[s];
        }
      }
      for (boolean atLeast : List.of(true, false)) {
        double sum = 0;
        for (int step = 0; step < byLevel.length - 1; step++) {
          int level = atLeast ? byLevel.length - 1 - step : step;
          sum += byLevel[level];
          if (sum > best.merit()) {
            List<CardLine.Bound> more = new ArrayList<>(bounds);
            more.add(new CardLine.Bound(gauges.get(g), atLeast, levels[g][level]));
            best = best.orBetter(new Box(more, sum));
          }
        }
      }
    }
    return best;
  }

  private Box bestPair(double[] gains) {
    Box best = new Box(List.of(), 0);
    for (int b = 1; b < Math.min(gauges.size(), MOST_PAIRED); b++) {
      for (int a = 0; a < b; a++) {
        double[][] grid = new double[bins(a)][bins(b)];
        int wideA = width(a);
        int wideB = width(b);
        for (int s = 0; s < gains.length; s++) {
          if (gains[s] != 0 && ranks[a][s] >= 0 && ranks[b][s] >= 0) {
            grid[ranks[a][s] / wideA][ranks[b][s] / wideB] += gains[s];
          }
        }
        for (int corner = 0; corner < 4; corner++) {
          best = best.orBetter(fromCorner(grid, a, corner < 2, b, corner % 2 == 0));
        }
      }
    }
    return best;
  }

  private Box fromCorner(double[][] grid, int a, boolean aboveA, int b, boolean aboveB) {
    Box best = new Box(List.of(), 0);
    double[] columns = new double[grid[0].length];
    for (int i = 0; i < grid.length; i++) {
      int row = aboveA ? grid.length - 1 - i : i;
      double sum = 0;
      for (int j = 0; j < columns.length; j++) {
        int column = aboveB ? columns.length - 1 - j : j;
        columns[column] += grid[row][column];
        sum += columns[column];
        if (sum > best.gain()) {
          best = new Box(List.of(edge(a, aboveA, row), edge(b, aboveB, column)), sum);
        }
      }
    }
    return best;
  }

  private CardLine.Bound edge(int g, boolean atLeast, int bin) {
    int level = atLeast ? bin * width(g) : Math.min(levels[g].length, (bin + 1) * width(g)) - 1;
    return new CardLine.Bound(gauges.get(g), atLeast, levels[g][level]);
  }

  private int width(int g) {
    return (levels[g].length + BINS - 1) / BINS;
  }

  private int bins(int g) {
    return (levels[g].length + width(g) - 1) / width(g);
  }
}
