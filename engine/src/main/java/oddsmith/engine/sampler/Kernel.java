package oddsmith.engine.sampler;

import java.util.List;
import java.util.Map;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.runtime.DebugMachine;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.runtime.RandomWords;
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
  static final int TRIALS_ON_SHARED_CODE = 1 << 20;

  private final Sampler sampler;
  private final long seedKey;
  private final TrialBlock block;
  private @Nullable Machine fast;
  private long trialsUntilFolded;
  private @Nullable DebugMachine debug;

  Kernel(
      Sampler sampler,
      @Nullable CompiledProgram compiled,
      Map<Storage, Datum> settings,
      long seed) {
    this.sampler = sampler;
    this.seedKey = RandomWords.seedKey(seed);
    this.block = new TrialBlock(sampler.program().reports());
    this.fast = compiled == null ? null : compiled.newMachine(block, settings);
    this.trialsUntilFolded = settings.isEmpty() ? Long.MAX_VALUE : TRIALS_ON_SHARED_CODE;
  }

  /**
   * Plays up to {@link TrialBlock#LANES} trials, numbered from {@code firstTrial}.
   *
   * @throws TrialFailure for the first of them that fails
   */
  public TrialBlock play(long firstTrial, int count) {
    if (trialsUntilFolded <= 0) {
      fast = sampler.folded().newMachine(block);
      trialsUntilFolded = Long.MAX_VALUE;
    }
    trialsUntilFolded -= count;
    block.start(count);
    if (fast == null) {
      playInDebugMode(firstTrial, count);
      return block;
    }
    try {
      fast.play(seedKey, firstTrial, 0, count);
    } catch (RuntimeException failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      block.start(count);
      playInDebugMode(firstTrial, count);
      if (!(failure instanceof StepLimitExceeded)) {
        throw new IllegalStateException(
            "a trial from " + firstTrial + " on fails only when it is optimised", failure);
      }
    }
    return block;
  }

  private void playInDebugMode(long firstTrial, int count) {
    if (debug == null) {
      debug = (DebugMachine) sampler.debug().newMachine(block);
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
