package oddsmith.experiments.sampling;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.stats.SampledSummary;

/**
 * A tally for each arm, and a joint tally of each later arm with the first, for paired differences.
 */
public final class Tallies {
  private final Tally[] arms;
  private final JointTallies[] pairs;
  private long trials;

  public Tallies(int armCount) {
    arms = new Tally[armCount];
    pairs = new JointTallies[armCount - 1];
    Arrays.setAll(arms, arm -> new Tally());
    Arrays.setAll(pairs, arm -> new JointTallies());
  }

  public long trials() {
    return trials;
  }

  public List<SampledSummary> summaries(int arm, Function<Figure, Support> supports) {
    return arms[arm].summaries(trials, supports);
  }

  /** How a figure of a later arm moved with the first arm's; empty if they never met. */
  public Optional<JointTally> pairing(int arm, String figure) {
    return pairs[arm - 1].of(figure);
  }

  /** Counts trials whose reports aren't wanted. */
  void pass(int count) {
    trials += count;
  }

  void add(TrialBlock[] blocks) {
    trials += blocks[0].trials();
    for (int arm = 0; arm < arms.length; arm++) {
      arms[arm].add(blocks[arm]);
      if (arm > 0) {
        pairs[arm - 1].add(blocks[0], blocks[arm]);
      }
    }
  }

  void add(Tallies other) {
    trials += other.trials;
    for (int arm = 0; arm < arms.length; arm++) {
      arms[arm].add(other.arms[arm]);
      if (arm > 0) {
        pairs[arm - 1].add(other.pairs[arm - 1]);
      }
    }
  }

  /** Whether tallies that take blocks have gone past a limit. */
  boolean overflowed() {
    for (Tally arm : arms) {
      if (arm.looksFull() && arm.excess().isPresent()) {
        return true;
      }
    }
    return false;
  }

  Optional<Diagnostic> excess() {
    return Arrays.stream(arms).flatMap(arm -> arm.excess().stream()).findFirst();
  }
}
