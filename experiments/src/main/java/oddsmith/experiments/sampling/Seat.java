package oddsmith.experiments.sampling;

import java.util.List;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.TrialFailure;
import org.jspecify.annotations.Nullable;

/** One thread's place at a series: a kernel for each side, and tallies of its own. */
final class Seat {
  private static final long SHORTEST_TURN_NANOS = 1_000_000;
  private static final long LONGEST_TURN_NANOS = 8_000_000;
  private static final int MOST_TRIALS_A_TURN = 1 << 20;

  private final List<Side> sides;
  private final long seed;
  private final Kernel[] kernels;
  private final TrialBlock[] blocks;
  private final Tallies tallies;
  private int appetite = 4;

  Seat(List<Side> sides, long seed) {
    this.sides = sides;
    this.seed = seed;
    kernels = sides.stream().map(side -> side.sampler().newKernel(seed)).toArray(Kernel[]::new);
    blocks = new TrialBlock[kernels.length];
    tallies = new Tallies(kernels.length);
  }

  Tallies tallies() {
    return tallies;
  }

  /** How many trials to take at once. The clock decides who plays a trial, never how it goes. */
  int appetite() {
    return appetite;
  }

  /** Keeps a turn long enough to cost nothing to claim, and short enough to stop promptly. */
  void turnTook(long nanos) {
    if (nanos < SHORTEST_TURN_NANOS) {
      appetite = Math.min(MOST_TRIALS_A_TURN, appetite * 2);
    } else if (nanos > LONGEST_TURN_NANOS) {
      appetite = Math.max(1, appetite / 2);
    }
  }

  /** Plays and counts a block. If a trial fails, those before it are counted and it is returned. */
  @Nullable TrialFailure play(long first, int count) {
    for (int side = 0; side < kernels.length; side++) {
      try {
        blocks[side] = kernels[side].play(first, count);
      } catch (TrialFailure failure) {
        int before = (int) (failure.trial() - first);
        TrialFailure earlier = before > 0 ? play(first, before) : null;
        return earlier != null ? earlier : sides.get(side).setup().withReplay(failure, seed);
      }
    }
    tallies.add(blocks);
    return null;
  }
}
