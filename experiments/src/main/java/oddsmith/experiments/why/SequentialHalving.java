package oddsmith.experiments.why;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.experiments.stats.IntervalEstimate;

/**
 * Finds the largest differences by sequential halving (Karnin, Koren and Somekh, 2013), in thirds.
 * Each round plays fresh trials, so its bounds hold whoever was picked for it, and a finalist's
 * figure owes nothing to the luck that got it there.
 */
final class SequentialHalving {
  private static final int GROWTH = 3;

  /** A final may be this much over its size, since a heat that drops fewer would save nothing. */
  private static final double SPARE_ROOM = 1.5;

  private final Prober prober;
  private final TrialBudget budget;
  private final Map<List<Turn>, Probe> latest = new HashMap<>();
  private final Map<List<Turn>, Form> forms = new HashMap<>();
  private final List<Refusal> refused;

  /**
   * An entrant's differences in all its heats together. It picks who goes on, and is never shown.
   */
  private record Form(double trials, double sum, double squaredErrors) {
    static Form of(Probe probe) {
      IntervalEstimate change = probe.difference().change();
      double trials = (double) probe.run().trials();
      double error = trials * change.error() / 2;
      return new Form(trials, trials * change.value(), error * error);
    }

    Form plus(Form other) {
      return new Form(trials + other.trials, sum + other.sum, squaredErrors + other.squaredErrors);
    }

    /** Its size and one standard error, so that it isn't dropped for being hard to measure. */
    double promise() {
      return (Math.abs(sum) + Math.sqrt(squaredErrors)) / trials;
    }
  }

  SequentialHalving(Prober prober, TrialBudget budget, List<Refusal> refused) {
    this.prober = prober;
    this.budget = budget;
    this.refused = refused;
  }

  /**
   * Each entrant as it stood in the last round that it played.
   *
   * @param last the trials of the final
   * @param alpha the chance that any bounds on a difference miss, in any round
   */
  List<Probe> run(List<List<Turn>> entrants, Prober.Stretch last, double alpha) {
    int heats = 0;
    for (long room = budget.arms(); room < entrants.size(); room *= GROWTH) {
      heats++;
    }
    List<List<Turn>> field = entrants;
    double longest = (double) last.trials() / (double) budget.trials();
    while (field.size() > SPARE_ROOM * budget.arms()) {
      // Each heat costs what the final does.
      Prober.Stretch fresh = prober.fresh(budget.part(longest * budget.arms() / field.size()));
      List<Probe> heat = play(field, fresh, alpha / 2 / heats);
      heat.forEach(probe -> forms.merge(probe.turns(), Form.of(probe), Form::plus));
      field =
          heat.stream()
              .map(Probe::turns)
              .sorted(
                  Comparator.comparingDouble(
                      turns -> -Objects.requireNonNull(forms.get(turns)).promise()))
              .limit(Math.max(budget.arms(), field.size() / GROWTH))
              .toList();
    }
    play(withOtherWays(field, entrants), last, heats == 0 ? alpha : alpha / 2);
    return entrants.stream().map(latest::get).filter(Objects::nonNull).toList();
  }

  /** A number's other nudges follow it into the final, so that both its bars can be read. */
  private List<List<Turn>> withOtherWays(List<List<Turn>> field, List<List<Turn>> entrants) {
    List<Dial> numbers =
        field.stream()
            .filter(turns -> turns.size() == 1)
            .map(turns -> turns.get(0).dial())
            .filter(Dial::isNumber)
            .toList();
    Stream<List<Turn>> others =
        entrants.stream()
            .filter(turns -> turns.size() == 1 && numbers.contains(turns.get(0).dial()))
            .filter(turns -> latest.containsKey(turns) && forms.containsKey(turns));
    return Stream.concat(field.stream(), others).distinct().toList();
  }

  /** Gives those that more trials could tell more about. */
  private List<Probe> play(List<List<Turn>> field, Prober.Stretch stretch, double alpha) {
    List<Probe> probes = prober.probe(field, stretch, alpha / Math.max(1, field.size()), refused);
    field.forEach(latest::remove);
    probes.forEach(probe -> latest.put(probe.turns(), probe));
    return probes.stream().filter(probe -> !probe.change().exact()).toList();
  }
}
