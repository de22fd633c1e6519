package oddsmith.engine.codegen;

import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.runtime.ProgramImage;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;

/** A program as a loaded class. */
public final class CompiledProgram {
  private final Class<? extends Machine> type;
  private final ProgramImage image;
  private final int longestMethod;

  private CompiledProgram(Class<? extends Machine> type, ProgramImage image, int longestMethod) {
    this.type = type;
    this.image = image;
    this.longestMethod = longestMethod;
  }

  public static CompiledProgram of(Routine entry, List<Report> reports, CompileMode mode) {
    ClassBuilder builder = new ClassBuilder(entry, mode);
    try {
      byte[] bytecode = builder.build();
      return new CompiledProgram(
          Machine.define(bytecode), builder.image(reports), builder.longestMethod());
    } catch (org.objectweb.asm.ClassTooLargeException
        | org.objectweb.asm.MethodTooLargeException e) {
      throw new DiagnosticException(
          Diagnostic.error(
                  entry.span(),
                  "the rules of `" + entry.name() + "` are past the limit of what can be compiled")
              .help(
                  "move long lists of numbers into a table param, and split very long statements"));
    }
  }

  /** A machine of its own, for one thread, that writes its results to the block. */
  public Machine newMachine(TrialBlock block) {
    return newMachine(block, Map.of());
  }

  /** The same, for a program that reads these settings as data. */
  public Machine newMachine(TrialBlock block, Map<Storage, Datum> settings) {
    try {
      return type.getConstructor(ProgramImage.class, TrialBlock.class)
          .newInstance(image.with(settings), block);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What the running code refers to by number. */
  public List<Object> sites() {
    return image.sites();
  }

  /** In bytes. HotSpot compiles no method that is longer than 8,000. */
  public int longestMethod() {
    return longestMethod;
  }
}
