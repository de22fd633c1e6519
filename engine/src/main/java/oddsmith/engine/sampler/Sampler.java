package oddsmith.engine.sampler;

import java.util.List;
import java.util.Map;
import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/** A program compiled for playing many trials. It is safe to share; its kernels are not. */
public final class Sampler {
  private final Program program;
  private final Seating seating;
  private final @Nullable FastCode fast;
  private final Map<Storage, Datum> settings;
  private @Nullable FastCode folded;
  private @Nullable CompiledProgram debug;

  /** The fast code may be shared with other programs, and read these settings as data. */
  Sampler(Program program, Seating seating, @Nullable FastCode fast, Map<Storage, Datum> settings) {
    this.program = program;
    this.seating = seating;
    this.fast = fast;
    this.settings = settings;
  }

  public static Sampler compile(Program program) {
    return DeepStack.call(
        () -> {
          if (ControlFlow.forcesRolls(program.entry())) {
            return compileUnoptimised(program);
          }
          Seating seating = new Seating(program);
          FastCode fast = new FastCode(seating.entry(), program.reports());
          return new Sampler(program, seating, fast, Map.of());
        });
  }

  /**
   * A sampler that plays the same trials with no optimisation: each die singly, each check made.
   */
  public static Sampler compileUnoptimised(Program program) {
    return new Sampler(program, DeepStack.call(() -> new Seating(program)), null, Map.of());
  }

  public Program program() {
    return program;
  }

  /** A kernel for one thread, which should be a {@link DeepStack}. */
  public Kernel newKernel(long seed) {
    return new Kernel(this, fast, settings, seed);
  }

  /** Whether the two play the very same code, so that HotSpot compiles it once for both. */
  public boolean sharesCodeWith(Sampler other) {
    return fast != null && fast.equals(other.fast);
  }

  /** Whether the code still guesses that cells hold small numbers, as it does until one doesn't. */
  public boolean isSpeculative() {
    return fast != null && fast.current().isSpeculative();
  }

  /** The bytes of the longest method that is run at speed. */
  public int longestMethod() {
    return (fast != null ? fast.current().compiled() : debug()).longestMethod();
  }

  /** Gives the machine whoever makes its choices. */
  <M extends Machine> M seat(M machine) {
    return seating.seat(machine, List.of(), fast != null);
  }

  /** Fast code of its own, with every setting folded, for a run that is long enough to repay it. */
  synchronized FastCode folded() {
    if (folded == null) {
      folded = new FastCode(seating.entry(), program.reports());
    }
    return folded;
  }

  /** Most runs never fail, so this is compiled only when it is needed. */
  synchronized CompiledProgram debug() {
    if (debug == null) {
      debug =
          DeepStack.call(
              () -> CompiledProgram.of(seating.entry(), program.reports(), CompileMode.DEBUG));
    }
    return debug;
  }
}
