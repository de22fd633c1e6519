package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Query;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.TrialFailure;
import org.jspecify.annotations.Nullable;

/** What one thread needs to play a job: a kernel for each arm, and tallies of its own. */
final class Worker {
  /** However few its trials, a batch visits every column, and a large pack has hundreds. */
  private static final long SHORTEST_BATCH_NANOS = 6_000_000;

  private static final long LONGEST_BATCH_NANOS = 24_000_000;
  private static final int LARGEST_BATCH = 1 << 20;

  /** The cells of a batch that is copied, which bounds the memory of those that wait their turn. */
  private static final int MOST_COPIED_CELLS = 1 << 16;

  private final List<Arm> arms;
  private final long seed;
  private final Kernel[] kernels;
  private final TrialBlock[] blocks;
  private final @Nullable TermEvaluator[] evaluators;
  private final boolean tallied;
  private final boolean copied;
  private final List<PlayedTrials> copies = new ArrayList<>();
  private Tallies tallies;
  private int batchSize = 4;

  Worker(TrialPlan plan) {
    tallied = plan.tallied();
    copied = plan.listed();
    arms = plan.arms();
    seed = plan.seed();
    arms.forEach(arm -> arm.sampler().prepare());
    kernels = arms.stream().map(arm -> arm.sampler().get().newKernel(seed)).toArray(Kernel[]::new);
    blocks = new TrialBlock[kernels.length];
    evaluators = new TermEvaluator[kernels.length];
    for (int arm = 0; arm < kernels.length; arm++) {
      Query query = arms.get(arm).query();
      evaluators[arm] = query.isEmpty() ? null : new TermEvaluator(query, arms.get(arm).program());
    }
    tallies = new Tallies(kernels.length);
  }

  Tallies tallies() {
    return tallies;
  }

  /** Hands over what it has counted, and starts again from nothing. */
  Tallies takeTallies() {
    Tallies taken = tallies;
    tallies = new Tallies(kernels.length);
    return taken;
  }

  /** How many trials to take at once. The clock decides who plays a trial, never how it goes. */
  int batchSize() {
    int columns = copied && blocks[0] != null ? 1 + blocks[0].columnCount() : 0;
    return columns == 0 ? batchSize : Math.min(batchSize, MOST_COPIED_CELLS / columns + 1);
  }

  /** The first arm's trials since this was last called. */
  List<PlayedTrials> takeCopies() {
    List<PlayedTrials> taken = List.copyOf(copies);
    copies.clear();
    return taken;
  }

  /** Keeps a batch long enough to cost nothing to claim, and short enough to stop promptly. */
  void batchTook(long nanos) {
    if (nanos < SHORTEST_BATCH_NANOS) {
      batchSize = Math.min(LARGEST_BATCH, batchSize * 2);
    } else if (nanos > LONGEST_BATCH_NANOS) {
      batchSize = Math.max(1, batchSize / 2);
    }
  }

  /** Plays and counts a block. If a trial fails, those before it are counted and it is returned. */
  @Nullable TrialFailure play(long first, int count) {
    for (int arm = 0; arm < kernels.length; arm++) {
      try {
        blocks[arm] = kernels[arm].play(first, count);
        TermEvaluator evaluator = evaluators[arm];
        if (evaluator != null) {
          evaluator.evaluate(blocks[arm], first);
        }
      } catch (TrialFailure failure) {
        int before = (int) (failure.trial() - first);
        TrialFailure earlier = before > 0 ? play(first, before) : null;
        return earlier != null ? earlier : arms.get(arm).setup().withReplay(failure, seed);
      }
    }
    if (tallied) {
      tallies.add(blocks, evaluators);
    } else {
      tallies.pass(count);
    }
    if (copied) {
      copies.add(new PlayedTrials(first, blocks[0], evaluators[0]));
    }
    return null;
  }
}
