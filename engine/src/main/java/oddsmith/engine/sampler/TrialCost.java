package oddsmith.engine.sampler;

import java.util.List;
import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.DebugMachine;
import oddsmith.engine.runtime.RandomWords;
import oddsmith.engine.runtime.TraceRecorder;
import oddsmith.engine.runtime.TrialBlock;

/** Counts the work of a trial. Unlike its time, that is the same on every machine. */
public final class TrialCost {
  private TrialCost() {}

  /**
   * The mean steps of the first trials, as {@code Limits.STEPS_IN_A_TRIAL} counts them. Every
   * choice is left to the habit, and a trial that fails counts as far as it got.
   */
  public static double steps(Program program, long seed, int trials) {
    return DeepStack.call(
        () -> {
          TrialBlock block = new TrialBlock(program.reports());
          DebugMachine machine =
              (DebugMachine)
                  CompiledProgram.of(program.entry(), program.reports(), CompileMode.TRACED)
                      .newMachine(block);
          machine.recordTo(new TraceRecorder(program.scenario(), 0, List.of()));
          long steps = 0;
          for (int trial = 1; trial <= trials; trial++) {
            block.start(1);
            machine.attempt(RandomWords.seedKey(seed), trial, 0);
            steps += machine.stepsSpent();
          }
          return (double) steps / trials;
        });
  }
}
