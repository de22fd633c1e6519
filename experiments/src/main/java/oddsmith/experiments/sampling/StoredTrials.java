package oddsmith.experiments.sampling;

import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import oddsmith.experiments.store.ResultStore;
import oddsmith.experiments.store.Wire;

/**
 * One plan's trials in the store: the stretches that were played before, and checkpoints of those
 * that are played now. The clock decides where a stretch ends, and so never a result.
 */
final class StoredTrials {
  private static final long SHORTEST_NANOS = 2_000_000_000L;
  private static final long LONGEST_NANOS = 300_000_000_000L;

  /** Checkpoints thin out as a job goes on, and a kill loses about this part of it. */
  private static final int LOSES_ONE_IN = 8;

  private static final int MOST_ROW_BYTES = 2 << 20;

  private final ResultStore store = ResultStore.current();
  private final TrialPlan plan;
  private final String key;

  /** For each first trial, the lengths of the stretches that start there. */
  private final NavigableMap<Long, NavigableSet<Long>> lengths = new TreeMap<>();

  private final long started = System.nanoTime();
  private long savedAt = started;
  private Tallies unsaved;
  private Wire.Out rows = new Wire.Out();
  private long nanos;
  private volatile boolean full;

  StoredTrials(TrialPlan plan) {
    this.plan = plan;
    unsaved = new Tallies(plan.arms().size());
    key = store.isOn() ? plan.digest() : "";
    for (ResultStore.Part part : store.partsOf(key)) {
      lengths.computeIfAbsent(part.first(), unused -> new TreeSet<>()).add(part.count());
    }
  }

  /** The longest stretch that starts at this trial, and ends by that. */
  Optional<Stretch> read(long first, long last) {
    NavigableSet<Long> fitting =
        lengths.getOrDefault(first, new TreeSet<>()).headSet(last - first + 1, true);
    for (Long count = fitting.pollLast(); count != null; count = fitting.pollLast()) {
      Optional<byte[]> bytes =
          count < 1 ? Optional.empty() : store.read(key, new ResultStore.Part(first, count));
      if (bytes.isPresent()) {
        return Optional.of(Stretch.read(bytes.get(), plan));
      }
    }
    return Optional.empty();
  }

  /** The last trial that must be played, from this one on, before the store can take over. */
  long lastMissing(long first, long last) {
    return lengths.subMap(first, false, last, true).entrySet().stream()
        .filter(entry -> entry.getValue().floor(last - entry.getKey() + 1) != null)
        .mapToLong(entry -> entry.getKey() - 1)
        .findFirst()
        .orElse(last);
  }

  /** Takes rows that have just been played, in order, ahead of their tallies. */
  void record(PlayedTrials block) {
    if (store.isOn()) {
      Stretch.write(block, rows);
      full = rows.size() > MOST_ROW_BYTES;
    }
  }

  /** Takes the tallies of the trials just played, which follow those that it took last. */
  void record(Tallies tallies, long costInNanos) {
    if (store.isOn()) {
      unsaved.add(tallies);
      nanos += costInNanos;
    }
  }

  /** Whether it is time to save, for a caller that loses this long by stopping to do so. */
  boolean isDue(long pauseInNanos) {
    long usual =
        Math.max(SHORTEST_NANOS, Math.min(LONGEST_NANOS, (savedAt - started) / LOSES_ONE_IN));
    return full
        || (store.isOn() && System.nanoTime() - savedAt > Math.max(usual, 30 * pauseInNanos));
  }

  /** Saves what it has taken, which ends at this trial. */
  void save(long last) {
    long count = unsaved.trials();
    if (count > 0) {
      store.keep(
          key,
          new ResultStore.Part(last - count + 1, count),
          nanos,
          () -> Stretch.finish(rows, unsaved));
      unsaved = new Tallies(plan.arms().size());
      rows = new Wire.Out();
      nanos = 0;
      full = false;
    }
    savedAt = System.nanoTime();
  }
}
