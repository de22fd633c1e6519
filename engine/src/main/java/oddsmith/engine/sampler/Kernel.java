package oddsmith.engine.sampler;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.runtime.DebugMachine;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.runtime.RandomWords;
import oddsmith.engine.runtime.SpeculationFailed;
import oddsmith.engine.runtime.StepLimitExceeded;
import oddsmith.engine.runtime.TraceRecorder;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/** Plays the trials of one seed, a block at a time. A trial's result depends only on its number. */
public final class Kernel {
  /**
   * After this many trials on shared code, a kernel moves to code with its settings folded. Both
   * the cost of compiling and the gain in a trial grow with the rules, so one number serves for
   * all.
   */
  private static final int TRIALS_ON_SHARED_CODE = 1 << 20;

  private final Sampler sampler;
  private final long seedKey;
  private final TrialBlock block;
  private @Nullable FastCode code;
  private final Map<Storage, Datum> settings;
  private @Nullable Machine fast;
  private boolean speculative;
  private boolean isShared;
  private long trialsOnSharedCode;
  private @Nullable DebugMachine debug;

  Kernel(Sampler sampler, @Nullable FastCode code, Map<Storage, Datum> settings, long seed) {
    this.sampler = sampler;
    this.seedKey = RandomWords.seedKey(seed);
    this.block = new TrialBlock(sampler.program().reports());
    this.code = code;
    this.settings = settings;
    this.isShared = !settings.isEmpty();
    if (code != null) {
      load(code);
    }
  }

  /**
   * Plays up to {@link TrialBlock#LANES} trials, numbered from {@code firstTrial}.
   *
   * @throws TrialFailure for the first of them that fails
   */
  public TrialBlock play(long firstTrial, int count) {
    if (isShared && hasLeftSharedCode()) {
      load(sampler.folded());
      isShared = false;
    }
    trialsOnSharedCode += isShared ? count : 0;
    block.start(count);
    if (fast == null) {
      playInDebugMode(firstTrial, count);
      return block;
    }
    try {
      if (playFast(fast, firstTrial, count)) {
        return block;
      }
    } catch (RuntimeException failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      block.start(count);
      playInDebugMode(firstTrial, count);
      if (isShared) {
        // With a setting open, an `in` may work out a choice that the folded program skips.
        trialsOnSharedCode = TRIALS_ON_SHARED_CODE;
      } else if (!(failure instanceof StepLimitExceeded)) {
        throw new IllegalStateException(
            "a trial from " + firstTrial + " on fails only when it is optimised", failure);
      }
      return block;
    }
    Objects.requireNonNull(code).stopSpeculating();
    load(code);
    return play(firstTrial, count);
  }

  private void load(FastCode next) {
    FastCode.Version version = next.current();
    code = next;
    speculative = version.isSpeculative();
    fast = sampler.seat(version.compiled().newMachine(block, settings));
  }

  /** False if the code's guess was wrong, so that neither its results nor its failures count. */
  private boolean playFast(Machine machine, long firstTrial, int count) {
    try {
      machine.play(seedKey, firstTrial, 0, count);
    } catch (SpeculationFailed wrongGuess) {
      return false;
    } catch (RuntimeException failure) {
      if (!speculative || !machine.metLargeNumber()) {
        throw failure;
      }
    }
    return !speculative || !machine.metLargeNumber();
  }

  /** Whether it began on shared code, and plays its next block on code of its own. */
  public boolean hasLeftSharedCode() {
    return trialsOnSharedCode >= TRIALS_ON_SHARED_CODE;
  }

  private void playInDebugMode(long firstTrial, int count) {
    if (debug == null) {
      debug = sampler.seat((DebugMachine) sampler.debug().newMachine(block));
      debug.recordTo(new TraceRecorder(sampler.program().scenario(), 0, List.of()));
    }
    for (int lane = 0; lane < count; lane++) {
      Diagnostic failure = debug.attempt(seedKey, firstTrial, lane);
      if (failure != null) {
        throw new TrialFailure(failure, firstTrial + lane);
      }
    }
  }
}
