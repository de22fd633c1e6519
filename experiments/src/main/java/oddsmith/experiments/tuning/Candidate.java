package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sampling.Tallies;
import org.jspecify.annotations.Nullable;

/** A level for each knob, and all that the search has learnt there. */
final class Candidate {
  /** The fewest knobs moved, and then the least distance. */
  static final Comparator<Candidate> SMALLEST_CHANGE =
      Comparator.comparingInt((Candidate one) -> one.moved.size())
          .thenComparingLong(one -> Math.round(one.distance * 1e12));

  private final List<Integer> levels;
  private final List<Integer> moved;
  private final double distance;
  private final List<Track> tracks = new ArrayList<>();
  private @Nullable DiagnosticException refusal;

  /** The results of one case. A thread records them, and others read them once it is done. */
  static final class Track {
    private final NavigableMap<Long, List<KeyValue>> looks = new TreeMap<>();
    private @Nullable Run run;
    private @Nullable Tallies tallies;

    synchronized void record(Map<Long, List<KeyValue>> more, Run latest, @Nullable Tallies total) {
      looks.putAll(more);
      run = latest;
      tallies = total;
    }

    synchronized boolean has(long trials) {
      return run != null && (run.isExact() || run.trials() >= trials);
    }

    synchronized long trials() {
      return run == null ? 0 : run.trials();
    }

    synchronized Tallies tallies() {
      return tallies == null ? new Tallies(1) : tallies;
    }

    synchronized Run run() {
      return Objects.requireNonNull(run);
    }

    synchronized List<KeyValue> at(long trials) {
      Map.Entry<Long, List<KeyValue>> look = looks.floorEntry(trials);
      return look == null ? List.of() : look.getValue();
    }
  }

  Candidate(TuningProblem problem, List<Integer> levels) {
    this.levels = levels;
    moved = problem.moved(levels);
    distance =
        moved.stream().mapToDouble(at -> problem.knobs().get(at).distance(levels.get(at))).sum();
    problem.cases().stream()
        .filter(TuningProblem.Case::movable)
        .forEach(one -> tracks.add(new Track()));
  }

  List<Integer> levels() {
    return levels;
  }

  /** Its levels, with one of them changed. */
  List<Integer> with(int knob, int level) {
    List<Integer> other = new ArrayList<>(levels);
    other.set(knob, level);
    return other;
  }

  /** The places of the knobs that it moves. */
  List<Integer> moved() {
    return moved;
  }

  /** One for each case that a knob can reach. Those come first in the problem. */
  List<Track> tracks() {
    return tracks;
  }

  /** Why the rules refuse it, or how a trial of it failed. */
  @Nullable DiagnosticException refusal() {
    return refusal;
  }

  void refuse(DiagnosticException cause) {
    refusal = cause;
  }

  /** Whether it has results, and isn't refused. */
  boolean isKnown() {
    return refusal == null && has(1);
  }

  boolean has(long trials) {
    return tracks.stream().allMatch(track -> track.has(trials));
  }

  boolean isExact() {
    return has(Long.MAX_VALUE);
  }

  /** How many trials each of its sampled cases has had. */
  long trials() {
    return tracks.stream().mapToLong(Track::trials).filter(some -> some > 0).min().orElse(0);
  }

  /** Every key, by the first so many trials. Points are compared on the same trials. */
  List<KeyValue> at(long trials) {
    return tracks.stream().flatMap(track -> track.at(trials).stream()).toList();
  }

  List<KeyValue> latest() {
    return at(Long.MAX_VALUE);
  }

  /** Whether it moves every knob that the other does, and in the same direction. */
  boolean repeats(Candidate other, List<Knob> knobs) {
    return IntStream.range(0, knobs.size())
        .filter(other.moved::contains)
        .allMatch(
            at ->
                knobs.get(at).direction(levels.get(at))
                    == knobs.get(at).direction(other.levels.get(at)));
  }
}
