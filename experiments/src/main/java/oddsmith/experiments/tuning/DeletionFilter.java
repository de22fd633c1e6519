package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Finds which targets pull against each other, by Chinneck and Dravnieks' deletion filter (1991):
 * leave out each in turn, and keep it out if the rest still can't be met.
 */
final class DeletionFilter {
  private final CandidatePool pool;
  private final Preference preference;
  private final Random random;
  private final Map<List<Integer>, Candidate> nearest = new HashMap<>();

  DeletionFilter(CandidatePool pool, Preference preference, Random random) {
    this.pool = pool;
    this.preference = preference;
    this.random = random;
  }

  /** Takes the best point found, at which some targets are missed. */
  List<Conflict> conflicts(Candidate best) {
    List<Integer> rest = new ArrayList<>(preference.constraints());
    nearest.put(List.copyOf(rest), best);
    List<Conflict> conflicts = new ArrayList<>();
    for (int target : preference.constraints()) {
      if (!canMeet(List.of(target))) {
        conflicts.add(alone(target));
        rest.remove(Integer.valueOf(target));
      }
    }
    while (!rest.isEmpty() && !canMeet(rest)) {
      List<Integer> needed = new ArrayList<>(rest);
      for (Integer target : rest) {
        List<Integer> without = needed.stream().filter(other -> !other.equals(target)).toList();
        if (!without.isEmpty() && !canMeet(without)) {
          needed.remove(target);
        }
      }
      conflicts.add(new Conflict(Conflict.Kind.TARGETS, List.copyOf(needed), List.of(), null));
      rest.remove(needed.get(needed.size() - 1));
    }
    return conflicts;
  }

  /** A point on the edge of the bands counts, on either side: nothing shows that they conflict. */
  private boolean canMeet(List<Integer> targets) {
    return preference.only(targets).mayBeInside(nearest(targets));
  }

  private Candidate nearest(List<Integer> targets) {
    return nearest.computeIfAbsent(
        List.copyOf(targets),
        unused -> {
          Preference these = preference.only(targets);
          Candidate known = these.ranked(pool.known()).get(0);
          if (pool.problem().isGrid()) {
            new TrustRegionSearch(pool, these, random).settle(known);
            return known;
          }
          return pool.onShare(0.35, () -> new MultiStart(pool, these, random).best(known));
        });
  }

  private Conflict alone(int target) {
    Candidate point = nearest(List.of(target));
    List<KeyValue> missed =
        point.latest().stream().filter(key -> key.target() == target && key.misses()).toList();
    boolean eachWasMet =
        !missed.isEmpty()
            && point.latest().stream().filter(key -> key.target() == target).count() > 1
            && missed.stream().allMatch(this::wasMet);
    return new Conflict(
        eachWasMet ? Conflict.Kind.KEYS : Conflict.Kind.OUT_OF_REACH,
        List.of(target),
        eachWasMet ? missed.stream().map(KeyValue::key).toList() : List.of(),
        new Conflict.Nearest(
            point.levels(), point.tracks().get(pool.problem().caseOf(target)).run()));
  }

  /** Whether the key was ever seen inside its band, or past it on the other side. */
  private boolean wasMet(KeyValue missed) {
    return pool.known().stream()
        .flatMap(one -> one.latest().stream())
        .filter(missed::isSameKey)
        .anyMatch(
            key ->
                missed.value() < missed.low()
                    ? key.value() >= key.low()
                    : key.value() <= key.high());
  }
}
