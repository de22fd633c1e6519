package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.types.Datum;

/**
 * Fits a decision list (Rivest, 1987) that loses as little of the goal as it can. It starts from
 * one move for everywhere, puts the most gainful exception on top each time, and then fits each
 * line again with the others in place.
 */
final class CardFitter {
  /** The most situations that are worth fitting to. */
  static final int ENOUGH = 4_000;

  private static final int MOST_LINES = 6;
  private static final int MOST_MOVES = 12;

  /**
   * Each line, and each step of effort in it, must win back this part of what choosing at random
   * loses.
   */
  private static final double WORTH_A_LINE = 0.0015;

  /** An exception must win back this part of what the habit loses. */
  private static final double WORTH_AN_EXCEPTION = 0.03;

  private final List<Situation> situations;
  private final BoxSearch search;
  private final List<CardLine.Move> moves = new ArrayList<>();

  /** For each move and situation, its weighted loss; not a number where it isn't on offer. */
  private final double[][] losses;

  private final double leastGain;

  private CardFitter(List<Situation> situations) {
    this.situations = situations;
    search = new BoxSearch(situations);
    Map<Datum, Double> wanted = new LinkedHashMap<>();
    situations.forEach(one -> wanted.merge(one.options.get(one.best()), one.weight, Double::sum));
    wanted.entrySet().stream()
        .sorted(Map.Entry.<Datum, Double>comparingByValue().reversed())
        .limit(MOST_MOVES)
        .forEach(entry -> moves.add(new CardLine.Move(entry.getKey(), false)));
    if (situations.stream().map(one -> one.options).distinct().count() > 1) {
      moves.addAll(List.of(new CardLine.Move(null, true), new CardLine.Move(null, false)));
    }
    losses = new double[moves.size()][situations.size()];
    for (int m = 0; m < moves.size(); m++) {
      CardLine.Move move = moves.get(m);
      Arrays.setAll(losses[m], s -> loss(s, move.among(situations.get(s).options)));
    }
    leastGain =
        WORTH_A_LINE * situations.stream().mapToDouble(one -> one.weight * one.stake()).sum();
  }

  /** The last line has no bounds, and its move is on offer in all these situations. */
  static List<CardLine> fit(List<Situation> situations) {
    CardFitter fitter = new CardFitter(situations);
    List<Integer> starts =
        IntStream.range(0, fitter.moves.size())
            .boxed()
            .filter(m -> !Double.isNaN(Arrays.stream(fitter.losses[m]).sum()))
            .sorted(Comparator.comparingDouble(m -> Arrays.stream(fitter.losses[m]).sum()))
            .limit(2)
            .toList();
    return starts.stream()
        .map(m -> fitter.grown(fitter.moves.get(m)))
        .min(Comparator.comparingDouble(fitter::cost))
        .orElseThrow();
  }

  /** The exceptions to the habit that gain most. Each stands alone, and adds to those before it. */
  static List<CardLine> exceptions(List<Situation> situations, int most) {
    CardFitter fitter = new CardFitter(situations);
    List<CardLine> lines = new ArrayList<>();
    double[] present =
        situations.stream().mapToDouble(one -> one.weight * one.habitLoss()).toArray();
    double whole = Arrays.stream(present).sum();
    while (lines.size() < most) {
      double before = Arrays.stream(present).sum();
      List<CardLine> found = fitter.bestLine(present, fitter.moves).stream().toList();
      for (int s = 0; s < present.length; s++) {
        int taken = fitter.taken(found, s);
        present[s] = taken < 0 ? present[s] : Math.min(present[s], fitter.loss(s, taken));
      }
      if (before - Arrays.stream(present).sum() <= WORTH_AN_EXCEPTION * whole) {
        break;
      }
      lines.addAll(found);
    }
    return lines;
  }

  private List<CardLine> grown(CardLine.Move otherwise) {
    List<CardLine> lines = List.of(new CardLine(List.of(), otherwise));
    while (lines.size() < MOST_LINES) {
      List<CardLine> longer = withBestAt(0, lines, moves);
      for (int place = longer.size() - 2; place >= 0; place--) {
        longer = refitted(longer, place);
      }
      if (cost(longer) >= cost(lines)) {
        break;
      }
      lines = longer;
    }
    return lines;
  }

  private List<CardLine> refitted(List<CardLine> lines, int place) {
    List<CardLine> without = new ArrayList<>(lines);
    CardLine old = without.remove(place);
    return Stream.of(lines, without, withBestAt(place, without, List.of(old.move())))
        .min(Comparator.comparingDouble(this::cost))
        .orElseThrow();
  }

  private List<CardLine> withBestAt(int place, List<CardLine> lines, List<CardLine.Move> tried) {
    double[] present = new double[situations.size()];
    Arrays.setAll(
        present,
        s -> taken(lines.subList(0, place), s) >= 0 ? Double.NaN : loss(s, taken(lines, s)));
    List<CardLine> longer = new ArrayList<>(lines);
    bestLine(present, tried).ifPresent(line -> longer.add(place, line));
    return List.copyOf(longer);
  }

  /** Takes what is lost in each situation, or not a number where the line would have no say. */
  private Optional<CardLine> bestLine(double[] present, List<CardLine.Move> tried) {
    BoxSearch.Box best = new BoxSearch.Box(List.of(), 0);
    CardLine line = null;
    for (CardLine.Move move : tried) {
      double[] own = losses[moves.indexOf(move)];
      double[] gains = new double[present.length];
      Arrays.setAll(gains, s -> Double.isNaN(present[s] - own[s]) ? 0 : present[s] - own[s]);
      if (Arrays.stream(gains).filter(gain -> gain > 0).sum() > best.gain()) {
        BoxSearch.Box box = best.orBetter(search.best(gains));
        if (!box.equals(best)) {
          best = box;
          line = new CardLine(box.bounds(), move);
        }
      }
    }
    return Optional.ofNullable(line);
  }

  private int taken(List<CardLine> lines, int s) {
    return CardLine.follow(lines, situations.get(s));
  }

  private double loss(int s, int option) {
    Situation situation = situations.get(s);
    return option < 0 ? Double.NaN : situation.weight * situation.losses[option];
  }

  /** What it loses, with a charge for the reading. */
  private double cost(List<CardLine> lines) {
    return IntStream.range(0, situations.size()).mapToDouble(s -> loss(s, taken(lines, s))).sum()
        + leastGain * lines.stream().mapToInt(line -> 1 + CardLine.effort(line.bounds())).sum();
  }
}
