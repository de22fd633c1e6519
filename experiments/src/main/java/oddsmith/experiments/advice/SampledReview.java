package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Program;
import oddsmith.engine.rollout.SampledDecisions;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Intervals;

/**
 * Reviews the choices of a game that can't be solved. One sample of positions suggests exceptions
 * to the habit. Fresh samples then test and measure them, since whatever was picked for looking
 * good looks better than it is.
 */
final class SampledReview {
  private static final int BATCHES = 6;
  private static final long STEPS_TO_SUGGEST = SampledDecisions.USUAL_STEPS / 3;
  private static final long STEPS_IN_A_BATCH = SampledDecisions.USUAL_STEPS / 2 / BATCHES;

  /** The chance that any exception that is named gains nothing. */
  private static final double FALSE_ALARMS = 0.01;

  /** Luck alone can make a sound habit look wrong in about this part of the positions. */
  private static final double SHOWN_BY_LUCK = 0.01;

  /** An option that was tried in fewer positions, or in less than half, isn't remarked on. */
  private static final int FEWEST_OFFERS = 5;

  private record Site(Decision decision, int seat) {}

  /** A site's positions: in the first sample, in the rest, and in the rest by their raw worths. */
  private record Met(List<Situation> first, List<Situation> fresh, List<Situation> raw) {}

  private final Goal goal;
  private final Map<Site, Met> sites = new LinkedHashMap<>();
  private final long games;

  SampledReview(Program program, Goal goal, long seed, TrialExecutor executor) {
    this.goal = goal;
    List<SampledDecisions> samples =
        executor.map(
            BATCHES + 1,
            number ->
                SampledDecisions.of(
                    program,
                    SplitMix64.fold(seed, number),
                    number == 0 ? STEPS_TO_SUGGEST : STEPS_IN_A_BATCH));
    games = samples.stream().mapToLong(SampledDecisions::games).sum();
    Situation.Pool pool = new Situation.Pool();
    for (int number = 0; number <= BATCHES; number++) {
      for (DecisionState state : samples.get(number).states()) {
        Met met =
            sites.computeIfAbsent(
                new Site(state.decision(), state.seat()),
                site -> new Met(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        if (number == 0) {
          met.first().add(pool.of(0, state, DecisionState.Option::loss));
        } else {
          met.fresh().add(pool.of(number - 1, state, DecisionState.Option::loss));
          met.raw().add(pool.of(number - 1, state, option -> -goal.sign() * option.worth()));
        }
      }
    }
    sites.values().removeIf(met -> met.fresh().isEmpty());
  }

  long games() {
    return games;
  }

  List<ChoiceReview> choices() {
    Map<Site, List<CardLine>> suggested = new HashMap<>();
    sites.forEach(
        (site, met) -> {
          List<Situation> sample =
              Situation.sample(met.first(), one -> one.weight, CardFitter.ENOUGH);
          suggested.put(
              site,
              sample.isEmpty()
                  ? List.of()
                  : CardFitter.exceptions(sample, SolvedReview.MOST_MISTAKES));
        });
    double alpha =
        FALSE_ALARMS / Math.max(1, suggested.values().stream().mapToInt(List::size).sum());
    List<ChoiceReview> reviews = new ArrayList<>();
    sites.forEach(
        (site, met) ->
            reviews.add(
                review(site, met, confirmed(suggested.getOrDefault(site, List.of()), met, alpha))));
    return reviews;
  }

  private ChoiceReview review(Site site, Met met, List<ChoiceReview.Mistake> mistakes) {
    double[] times = new double[BATCHES];
    double[] wrong = new double[BATCHES];
    for (Situation one : met.fresh()) {
      times[one.number] += one.weight;
      wrong[one.number] += one.weight * one.habitErrs();
    }
    double[] edges = new double[BATCHES];
    if (site.decision().hasHabit()) {
      met.raw().forEach(one -> edges[one.number] += one.weight * (one.stake() - one.habitLoss()));
    }
    IntervalEstimate outplayed = outplayed(wrong, times, met.fresh().size());
    List<Situation> all = Stream.concat(met.first().stream(), met.fresh().stream()).toList();
    int toldApart = (int) all.stream().filter(one -> one.stake() > 0).count();
    return new ChoiceReview(
        site.decision(),
        site.seat(),
        all.size(),
        Situation.meanOptions(all),
        BatchMeans.count(times),
        outplayed,
        null,
        BatchMeans.ratio(Advice.gainUnit(goal), edges, times, Intervals.ALPHA),
        mistakes,
        mistakes.isEmpty() && outplayed.low() > SHOWN_BY_LUCK
            ? ChoiceReview.Blunder.among(all, Situation::habitLoss)
            : null,
        Situation.neverRight(all, Math.max(FEWEST_OFFERS, toldApart / 2)),
        List.of(),
        List.of(),
        toldApart == 0 && all.size() >= FEWEST_OFFERS,
        null);
  }

  /** Batches that all agree, as on none, say no more than so many coin tosses would. */
  private static IntervalEstimate outplayed(double[] wrong, double[] times, int positions) {
    IntervalEstimate share = BatchMeans.ratio(Unit.CHANCE, wrong, times, Intervals.ALPHA);
    IntervalEstimate tosses = Intervals.wilson(Math.round(share.value() * positions), positions);
    return IntervalEstimate.sampled(
        Unit.CHANCE,
        share.value(),
        Math.min(share.low(), tosses.low()),
        Math.max(share.high(), tosses.high()));
  }

  private List<ChoiceReview.Mistake> confirmed(List<CardLine> lines, Met met, double alpha) {
    List<ChoiceReview.Mistake> mistakes = new ArrayList<>();
    for (CardLine line : lines) {
      Amendment one = Amendment.of(line, met.raw(), s -> s.weight, s -> s.number);
      double[] gains = IntStream.range(0, BATCHES).mapToDouble(one::gain).toArray();
      double[] times = IntStream.range(0, BATCHES).mapToDouble(one::visits).toArray();
      if (BatchMeans.isPositive(gains, alpha)) {
        // Only gains that passed are shown, so their intervals are as strict as the test was.
        mistakes.add(
            new ChoiceReview.Mistake(
                line,
                one.instead(),
                BatchMeans.count(times),
                BatchMeans.ratio(Advice.gainUnit(goal), gains, times, 2 * alpha)));
      }
    }
    return mistakes;
  }
}
