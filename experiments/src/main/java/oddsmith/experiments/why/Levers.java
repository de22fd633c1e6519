package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import oddsmith.engine.program.Setting;

/**
 * What moves the measure: each nudge of each setting, as it stood in the last round that it played.
 *
 * @param rules the nudges of params and rulings, largest difference first
 * @param inputs the same for the scenario's inputs, which change the question and not the rules
 */
public record Levers(List<Probe> rules, List<Probe> inputs, List<Refusal> refused) {

  /** The places, from 1, that a lever may truly have among those that surely move it. */
  public record Rank(int best, int worst) {}

  /** Nudges these settings. Any of the bounds misses with at most the chance {@code alpha}. */
  static Levers of(Prober prober, TrialBudget budget, List<Setting> settings, double alpha) {
    List<List<Turn>> nudges =
        settings.stream()
            .flatMap(setting -> Dial.allOf(setting).stream())
            .flatMap(dial -> dial.nudges().stream())
            .map(List::of)
            .toList();
    List<Refusal> refused = new ArrayList<>();
    List<Probe> ranked =
        new SequentialHalving(prober, budget, refused)
            .run(nudges, prober.first(), alpha).stream()
                .sorted(Comparator.comparingDouble(Probe::size).reversed())
                .toList();
    Predicate<Probe> isInput = probe -> probe.turn().dial().setting().kind() == Setting.Kind.INPUT;
    return new Levers(
        ranked.stream().filter(isInput.negate()).toList(),
        ranked.stream().filter(isInput).toList(),
        List.copyOf(refused));
  }

  /** Those that surely move it. */
  public List<Probe> sure() {
    return rules.stream().filter(Probe::moves).toList();
  }

  /**
   * A confidence set for its rank, from the simultaneous bounds (Klein, Wright and Wieczorek, "A
   * joint confidence region for an overall ranking of populations", 2020). Exact ties share one.
   */
  public Rank rankOf(Probe lever) {
    List<Probe> sure = sure();
    long surely = sure.stream().filter(one -> one.leastSize() > lever.greatestSize()).count();
    return new Rank(1 + (int) surely, 1 + (int) perhapsLarger(lever, sure));
  }

  /** Whether no other nudge can be larger, even among those that were dropped early. */
  public boolean isLargest(Probe lever) {
    return perhapsLarger(lever, rules) == 0;
  }

  private static long perhapsLarger(Probe lever, List<Probe> among) {
    return among.stream()
        .filter(one -> one.greatestSize() > lever.leastSize() && !one.turns().equals(lever.turns()))
        .count();
  }
}
