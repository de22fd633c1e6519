package oddsmith.engine.sampler;

import java.util.Map;
import java.util.Optional;
import oddsmith.engine.DeepStack;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.SettingBinder;
import oddsmith.engine.program.OpenProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * An open program, compiled once, from which each choice of settings gets a sampler for nothing.
 */
public final class SamplerTemplate {
  private final OpenProgram open;
  private final boolean readsSettings;
  private @Nullable FastCode compiled;
  private boolean tooLarge;

  private SamplerTemplate(OpenProgram open) {
    this.open = open;
    this.readsSettings =
        !open.slots().isEmpty() && !SettingBinder.readBy(open.entry().body()).isEmpty();
  }

  /** It is empty if the rules may force a roll, which optimised code can't do. */
  public static Optional<SamplerTemplate> of(OpenProgram open) {
    return DeepStack.call(
        () ->
            ControlFlow.forcesRolls(open.entry())
                ? Optional.empty()
                : Optional.of(new SamplerTemplate(open)));
  }

  /** See {@link OpenProgram#fits}. */
  public boolean fits(Program program) {
    return open.fits(program);
  }

  /** A sampler of a program that it fits. */
  public Sampler samplerOf(Program program) {
    // Looking ahead takes far longer than compiling, and needs code that is made for it.
    FastCode shared = program.players().lookAhead() ? null : compiled();
    return shared == null
        ? Sampler.compile(program)
        : new Sampler(
            program,
            new Seating(program),
            shared,
            readsSettings ? open.valuesIn(program) : Map.of());
  }

  /** Null if the code passes the JVM's limits, which the folded program may not. */
  private synchronized @Nullable FastCode compiled() {
    if (compiled == null && !tooLarge) {
      try {
        compiled = new FastCode(open.entry(), open.reports());
      } catch (DiagnosticException pastTheLimit) {
        tooLarge = true;
      }
    }
    return compiled;
  }
}
