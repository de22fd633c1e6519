package oddsmith.experiments.sampling;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.store.Wire;
import org.jspecify.annotations.Nullable;

/**
 * A tally for each arm, and a joint tally of each later arm with the first, for paired differences.
 */
public final class Tallies {
  private final ArmTally[] arms;
  private final JointTallies[] figurePairs;
  private final JointTallies[] termPairs;
  private long trials;

  public Tallies(int armCount) {
    arms = new ArmTally[armCount];
    figurePairs = new JointTallies[armCount - 1];
    termPairs = new JointTallies[armCount - 1];
    Arrays.setAll(arms, arm -> new ArmTally());
    Arrays.setAll(figurePairs, arm -> new JointTallies());
    Arrays.setAll(termPairs, arm -> new JointTallies());
  }

  /** How many were played, whether or not they were kept. */
  public long trials() {
    return trials;
  }

  /** The results of the arm at this place, as those of a program that plays the same trials. */
  public Run run(
      int arm, Program program, Query query, Function<Figure, Support> supports, long seed) {
    return arms[arm].run(program, query, supports, trials, seed);
  }

  /** How a figure or term of a later arm moved with the first arm's; empty if they never met. */
  public Optional<JointTally> pairing(int arm, String figure) {
    return figurePairs[arm - 1].of(figure).or(() -> termPairs[arm - 1].of(figure));
  }

  /** How the terms of a later arm moved with those of the first. */
  public JointSums.Source acrossTerms(int arm) {
    return termPairs[arm - 1]::sums;
  }

  /** Counts trials whose reports aren't wanted. */
  void pass(int count) {
    trials += count;
  }

  void add(TrialBlock[] blocks, @Nullable TermEvaluator[] evaluators) {
    trials += blocks[0].trials();
    TermEvaluator first = evaluators[0];
    for (int arm = 0; arm < arms.length; arm++) {
      TermEvaluator own = evaluators[arm];
      arms[arm].add(blocks[arm], own);
      if (arm > 0) {
        figurePairs[arm - 1].addFigures(blocks[0], blocks[arm]);
      }
      if (arm > 0 && first != null && own != null) {
        termPairs[arm - 1].addTerms(first.terms(), own.terms(), first.query());
      }
    }
  }

  void add(Tallies other) {
    trials += other.trials;
    for (int arm = 0; arm < arms.length; arm++) {
      arms[arm].add(other.arms[arm]);
      if (arm > 0) {
        figurePairs[arm - 1].add(other.figurePairs[arm - 1]);
        termPairs[arm - 1].add(other.termPairs[arm - 1]);
      }
    }
  }

  void write(Wire.Out out) {
    out.number(trials);
    Arrays.stream(arms).forEach(arm -> arm.write(out));
    Arrays.stream(figurePairs).forEach(pairs -> pairs.write(out));
    Arrays.stream(termPairs).forEach(pairs -> pairs.write(out));
  }

  /** Reads what was written for arms that play the same trials as these. */
  static Tallies read(Wire.In in, List<Arm> like) {
    Tallies tallies = new Tallies(like.size());
    tallies.trials = in.number();
    for (int place = 0; place < like.size(); place++) {
      Program program = like.get(place).program();
      tallies.arms[place].read(in, program.reports(), like.get(place).query().derived(program));
    }
    Arrays.stream(tallies.figurePairs).forEach(pairs -> pairs.read(in));
    Arrays.stream(tallies.termPairs).forEach(pairs -> pairs.read(in));
    return tallies;
  }

  /** Whether tallies that take blocks have gone past a limit. */
  boolean overflowed() {
    for (ArmTally arm : arms) {
      if (arm.overflowed()) {
        return true;
      }
    }
    return false;
  }

  Optional<Diagnostic> excess() {
    return Arrays.stream(arms).flatMap(arm -> arm.excess().stream()).findFirst();
  }
}
