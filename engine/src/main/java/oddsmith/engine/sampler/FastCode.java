package oddsmith.engine.sampler;

import java.util.List;
import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.optimiser.OptimisationLevel;
import oddsmith.engine.optimiser.Optimiser;

/**
 * A program's optimised code. It is speculative until a trial breaks the guess that cells hold
 * {@link oddsmith.engine.ir.SmallIntegers}, and general from then on.
 */
final class FastCode {
  /** One compilation. */
  record Version(CompiledProgram compiled, OptimisationLevel level) {
    boolean isSpeculative() {
      return level == OptimisationLevel.SPECULATIVE;
    }
  }

  private final Routine entry;
  private final List<Report> reports;
  private Version current;

  FastCode(Routine entry, List<Report> reports) {
    this.entry = entry;
    this.reports = reports;
    current = compile(OptimisationLevel.SPECULATIVE);
  }

  synchronized Version current() {
    return current;
  }

  synchronized void stopSpeculating() {
    if (current.isSpeculative()) {
      current = compile(OptimisationLevel.GENERAL);
    }
  }

  private Version compile(OptimisationLevel level) {
    return new Version(
        DeepStack.call(
            () -> CompiledProgram.of(Optimiser.optimise(entry, level), reports, CompileMode.FAST)),
        level);
  }
}
