package oddsmith.engine.sampler;

import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.optimiser.Optimiser;
import oddsmith.engine.program.Program;
import org.jspecify.annotations.Nullable;

/** A program compiled for playing many trials. It is safe to share; its kernels are not. */
public final class Sampler {
  private final Program program;
  private final @Nullable CompiledProgram fast;
  private @Nullable CompiledProgram debug;

  private Sampler(Program program, @Nullable Routine optimised) {
    this.program = program;
    fast =
        optimised == null
            ? null
            : CompiledProgram.of(optimised, program.reports(), CompileMode.FAST);
  }

  public static Sampler compile(Program program) {
    return DeepStack.call(
        () ->
            forcesRolls(program.entry())
                ? compileUnoptimised(program)
                : new Sampler(program, Optimiser.optimise(program.entry())));
  }

  /**
   * A sampler that plays the same trials with no optimisation: each die singly, each check made.
   */
  public static Sampler compileUnoptimised(Program program) {
    return new Sampler(program, null);
  }

  public Program program() {
    return program;
  }

  /** A kernel for one thread, which should be a {@link DeepStack}. */
  public Kernel newKernel(long seed) {
    return new Kernel(this, fast, seed);
  }

  /** The bytes of the longest method that is run at speed. */
  public int longestMethod() {
    return (fast != null ? fast : debug()).longestMethod();
  }

  /** Most runs never fail, so this is compiled only when it is needed. */
  synchronized CompiledProgram debug() {
    if (debug == null) {
      debug =
          DeepStack.call(
              () -> CompiledProgram.of(program.entry(), program.reports(), CompileMode.DEBUG));
    }
    return debug;
  }

  static boolean forcesRolls(Routine entry) {
    return ControlFlow.reachableFrom(entry).stream()
        .anyMatch(routine -> Walk.any(routine.body(), Stmt.Force.class::isInstance));
  }
}
