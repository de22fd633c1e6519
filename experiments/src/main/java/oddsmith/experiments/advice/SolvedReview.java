package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.exact.mdp.Deviation;
import oddsmith.engine.exact.mdp.SolvedGame;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Goal;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.jspecify.annotations.Nullable;

/** Reviews the choices of a game that has been solved with every seat playing {@code best}. */
final class SolvedReview {
  static final int MOST_MISTAKES = 3;

  /** A mistake is named if it is at least this part of all that the seat's habit loses. */
  private static final double WORTH_NAMING = 0.02;

  /** A card is fitted to other play's positions too, at this weight, since it will stray there. */
  private static final double STRAYING = 0.03;

  /** And to those that weaker opponents lead to, or it would be no use at a real table. */
  private static final double LOOSE_PLAY = 0.5;

  private final SolvedGame game;
  private final Goal goal;
  private final List<Situation> all = new ArrayList<>();
  private final SortedMap<Integer, Map<Decision, List<Situation>>> bySeat = new TreeMap<>();
  private final double[] underBest;

  SolvedReview(SolvedGame game, Goal goal) {
    this.game = game;
    this.goal = goal;
    Situation.Pool pool = new Situation.Pool();
    game.states()
        .forEach(
            state -> {
              Situation situation = pool.of(all.size(), state, DecisionState.Option::loss);
              all.add(situation);
              bySeat
                  .computeIfAbsent(state.seat(), seat -> new LinkedHashMap<>())
                  .computeIfAbsent(state.decision(), decision -> new ArrayList<>())
                  .add(situation);
            });
    underBest = all.stream().mapToDouble(one -> one.weight).toArray();
  }

  List<Integer> seats() {
    return List.copyOf(bySeat.keySet());
  }

  int positions() {
    return all.size();
  }

  private Map<Decision, List<Situation>> of(int seat) {
    return bySeat.getOrDefault(seat, Map.of());
  }

  /** The visits to each position if one seat plays so; null if the game might then never end. */
  private double @Nullable [] visits(int seat, BiFunction<Decision, Situation, double[]> play) {
    Decision[] own = new Decision[all.size()];
    of(seat).forEach((decision, met) -> met.forEach(one -> own[one.number] = decision));
    return Deviation.visits(game, s -> own[s] == null ? null : play.apply(own[s], all.get(s)));
  }

  /** What the seat loses by playing so; infinite if the game might then never end. */
  private double loss(
      int seat, BiFunction<Decision, Situation, double[]> play, double @Nullable [] visits) {
    if (visits == null) {
      return Double.POSITIVE_INFINITY;
    }
    double loss = 0;
    for (Map.Entry<Decision, List<Situation>> choice : of(seat).entrySet()) {
      for (Situation one : choice.getValue()) {
        if (visits[one.number] > 0) {
          double[] chances = play.apply(choice.getKey(), one);
          for (int option = 0; option < chances.length; option++) {
            loss += visits[one.number] * chances[option] * one.losses[option];
          }
        }
      }
    }
    return loss;
  }

  List<ChoiceReview> choices(int seat) {
    BiFunction<Decision, Situation, double[]> habit = (decision, one) -> one.habit;
    double[] visits = visits(seat, habit);
    double whole = loss(seat, habit, visits);
    ToDoubleFunction<Situation> often = one -> (visits == null ? underBest : visits)[one.number];
    List<ChoiceReview> reviews = new ArrayList<>();
    of(seat).forEach((decision, met) -> reviews.add(review(decision, seat, met, often, whole)));
    return reviews;
  }

  /** The whole is what the seat's habit loses at all its choices. */
  private ChoiceReview review(
      Decision decision,
      int seat,
      List<Situation> met,
      ToDoubleFunction<Situation> visits,
      double whole) {
    double times = met.stream().mapToDouble(visits).sum();
    double wrong = met.stream().mapToDouble(s -> visits.applyAsDouble(s) * s.habitErrs()).sum();
    double loss = met.stream().mapToDouble(s -> visits.applyAsDouble(s) * s.habitLoss()).sum();
    double stakes = met.stream().mapToDouble(s -> visits.applyAsDouble(s) * s.stake()).sum();
    boolean ends = Double.isFinite(whole);
    List<ChoiceReview.Mistake> mistakes =
        ends && loss > 0 ? mistakes(met, visits, whole) : List.of();
    return new ChoiceReview(
        decision,
        seat,
        met.size(),
        Situation.meanOptions(met),
        IntervalEstimate.solved(Unit.AMOUNT, times),
        IntervalEstimate.solved(Unit.CHANCE, times == 0 ? 0 : wrong / times),
        ends ? IntervalEstimate.solved(Advice.gainUnit(goal), loss) : null,
        IntervalEstimate.solved(Advice.gainUnit(goal), times == 0 ? 0 : (stakes - loss) / times),
        mistakes,
        ends && loss >= WORTH_NAMING * whole && loss > 0 && mistakes.isEmpty()
            ? ChoiceReview.Blunder.among(met, s -> visits.applyAsDouble(s) * s.habitLoss())
            : null,
        Situation.neverRight(met, 1),
        Situation.neverNeeded(met),
        Situation.alwaysRight(met),
        met.stream().allMatch(one -> one.stake() == 0),
        PolicyMap.of(met, one -> underBest[one.number]));
  }

  private List<ChoiceReview.Mistake> mistakes(
      List<Situation> met, ToDoubleFunction<Situation> visits, double whole) {
    List<CardLine> lines =
        CardFitter.exceptions(Situation.sample(met, visits, CardFitter.ENOUGH), MOST_MISTAKES);
    return lines.stream()
        .map(line -> Amendment.of(line, met, visits, one -> 0))
        .filter(one -> one.gain() >= WORTH_NAMING * whole)
        .map(
            one ->
                new ChoiceReview.Mistake(
                    one.line,
                    one.instead(),
                    IntervalEstimate.solved(Unit.AMOUNT, one.visits()),
                    IntervalEstimate.solved(Advice.gainUnit(goal), one.gain() / one.visits())))
        .toList();
  }

  /**
   * Fits a card, and then again to the positions that the card itself leads to.
   *
   * @param best the mean of the seat's goal under best play
   */
  StrategyCard card(int seat, IntervalEstimate best) {
    BiFunction<Decision, Situation, double[]> atRandom = (decision, one) -> evenly(one);
    double[] random = visits(seat, atRandom);
    double[] loose = againstLoosePlay(seat);
    double[] weights = blend(underBest, random == null ? underBest : random, STRAYING);
    Map<Decision, List<CardLine>> kept = Map.of();
    double least = Double.POSITIVE_INFINITY;
    for (int round = 0; round < 2 && least > 0; round++) {
      Map<Decision, List<CardLine>> card = fit(seat, blend(weights, loose, LOOSE_PLAY));
      BiFunction<Decision, Situation, double[]> play =
          (decision, one) -> follow(card.getOrDefault(decision, List.of()), one);
      double[] visits = visits(seat, play);
      double loss = loss(seat, play, visits);
      if (round == 0 || loss < least) {
        kept = card;
        least = loss;
      }
      weights = visits == null ? weights : blend(visits, weights, STRAYING);
    }
    return new StrategyCard(
        seat,
        kept,
        of(seat).entrySet().stream()
            .filter(each -> each.getValue().stream().map(one -> one.options).distinct().count() > 1)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet()),
        Double.isInfinite(least) || random == null ? null : less(best, least),
        best,
        random == null ? best : less(best, loss(seat, atRandom, random)));
  }

  /** The visits when the other seats play by habit half the time, and otherwise at random. */
  private double[] againstLoosePlay(int seat) {
    BitSet own = new BitSet();
    of(seat).values().forEach(met -> met.forEach(one -> own.set(one.number)));
    double[] visits =
        bySeat.size() == 1
            ? null
            : Deviation.visits(
                game,
                s -> {
                  if (own.get(s)) {
                    return null;
                  }
                  double[] chances = evenly(all.get(s));
                  Arrays.setAll(
                      chances, option -> (chances[option] + all.get(s).habit[option]) / 2);
                  return chances;
                });
    return visits == null ? new double[all.size()] : visits;
  }

  private IntervalEstimate less(IntervalEstimate best, double loss) {
    return loss == 0
        ? best
        : IntervalEstimate.solved(best.unit(), best.value() - goal.sign() * loss);
  }

  private Map<Decision, List<CardLine>> fit(int seat, double[] weights) {
    Map<Decision, List<CardLine>> card = new LinkedHashMap<>();
    of(seat)
        .forEach(
            (decision, met) -> {
              List<Situation> sample =
                  Situation.sample(met, one -> weights[one.number], CardFitter.ENOUGH);
              if (sample.isEmpty()) {
                sample = Situation.sample(met, one -> 1, CardFitter.ENOUGH);
              }
              List<CardLine> lines =
                  new ArrayList<>(sample.isEmpty() ? List.of() : CardFitter.fit(sample));
              if (!lines.isEmpty()
                  && met.stream().anyMatch(one -> CardLine.follow(lines, one) < 0)) {
                lines.add(new CardLine(List.of(), new CardLine.Move(null, false)));
              }
              card.put(decision, List.copyOf(lines));
            });
    return card;
  }

  private static double[] follow(List<CardLine> lines, Situation situation) {
    if (lines.isEmpty()) {
      return evenly(situation);
    }
    double[] chances = new double[situation.options.size()];
    chances[CardLine.follow(lines, situation)] = 1;
    return chances;
  }

  private static double[] evenly(Situation situation) {
    double[] chances = new double[situation.options.size()];
    Arrays.fill(chances, 1.0 / chances.length);
    return chances;
  }

  private static double[] blend(double[] main, double[] other, double part) {
    double[] sum = new double[main.length];
    Arrays.setAll(sum, s -> main[s] + part * other[s]);
    return sum;
  }
}
