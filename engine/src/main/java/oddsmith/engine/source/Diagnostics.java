package oddsmith.engine.source;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers the errors and warnings of one load, so that it can report them all at once. */
public final class Diagnostics {
  private static final int MOST_ERRORS = 50;

  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private int errorsMet;
  private int distinctErrors;

  /** Adds a diagnostic, once however often it is met. Gives up when errors pile too high. */
  public void add(Diagnostic diagnostic) {
    boolean isNew = found.add(diagnostic);
    if (diagnostic.isError()) {
      errorsMet++;
      if (isNew && ++distinctErrors >= MOST_ERRORS) {
        List<Diagnostic> errors = sorted(true);
        errors.add(Diagnostic.error("stopped looking after " + MOST_ERRORS + " errors"));
        throw new TooMany(errors);
      }
    }
  }

  /** Adds the diagnostics of a step that failed. */
  public void add(DiagnosticException failure) {
    if (failure instanceof TooMany) {
      throw failure;
    }
    failure.diagnostics().forEach(this::add);
  }

  /** A failure that ends the load, where any other would be noted and passed over. */
  public static DiagnosticException fatal(Diagnostic error) {
    return new TooMany(List.of(error));
  }

  /** Rises with every error met, repeats included: compare two readings to see if a step failed. */
  public int errorsMet() {
    return errorsMet;
  }

  public List<Diagnostic> errors() {
    return sorted(true);
  }

  public List<Diagnostic> warnings() {
    return sorted(false);
  }

  public void throwIfAnyErrors() {
    if (errorsMet > 0) {
      throw new DiagnosticException(sorted(true));
    }
  }

  private List<Diagnostic> sorted(boolean errors) {
    List<Diagnostic> chosen = new ArrayList<>(found);
    chosen.removeIf(diagnostic -> diagnostic.isError() != errors);
    chosen.sort(Diagnostics::inReadingOrder);
    return chosen;
  }

  private static int inReadingOrder(Diagnostic first, Diagnostic second) {
    Span a = first.span();
    Span b = second.span();
    if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    }
    int byFile = a.file().name().compareTo(b.file().name());
    return byFile != 0 ? byFile : Integer.compare(a.start(), b.start());
  }

  private static final class TooMany extends DiagnosticException {
    private static final long serialVersionUID = 1;

    TooMany(List<Diagnostic> errors) {
      super(errors);
    }
  }
}
