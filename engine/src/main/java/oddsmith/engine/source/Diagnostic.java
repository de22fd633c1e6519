package oddsmith.engine.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One error or warning. The message says what is wrong, in lower case with no full stop and names
 * in backticks; only the help says how to mend it.
 */
public record Diagnostic(
    Severity severity,
    String message,
    @Nullable Span span,
    List<Related> related,
    List<String> notes,
    List<String> help) {

  /** An error stops the run; a warning doesn't. */
  public enum Severity {
    ERROR,
    WARNING
  }

  /** A second place that explains the first. */
  public record Related(Span span, String label) {}

  public static Diagnostic error(@Nullable Span span, String message) {
    return new Diagnostic(Severity.ERROR, message, span, List.of(), List.of(), List.of());
  }

  public static Diagnostic error(String message) {
    return error(null, message);
  }

  public static Diagnostic warning(@Nullable Span span, String message) {
    return new Diagnostic(Severity.WARNING, message, span, List.of(), List.of(), List.of());
  }

  public Diagnostic at(Span place) {
    return new Diagnostic(severity, message, place, related, notes, help);
  }

  public Diagnostic see(Span place, String label) {
    List<Related> more = plus(related, new Related(place, label));
    return new Diagnostic(severity, message, span, more, notes, help);
  }

  public Diagnostic note(String fact) {
    return new Diagnostic(severity, message, span, related, plus(notes, fact), help);
  }

  public Diagnostic help(String advice) {
    return new Diagnostic(severity, message, span, related, notes, plus(help, advice));
  }

  /** Adds "did you mean" where one of the names is close to what was typed. */
  public Diagnostic suggest(String typed, Collection<String> names) {
    Optional<String> closest = Spelling.closest(typed, names);
    return closest.isPresent() ? help("did you mean '" + closest.get() + "'?") : this;
  }

  /** As {@link #suggest}, but lists the names where none is close. */
  public Diagnostic suggestOrList(String typed, Collection<String> names) {
    if (names.isEmpty() || Spelling.closest(typed, names).isPresent()) {
      return suggest(typed, names);
    }
    return help("choose from " + Spelling.list(names, "or"));
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** The text for a terminal: headline, place, the marked line, notes and help. */
  public String render() {
    return DiagnosticPrinter.print(this);
  }

  private static <T> List<T> plus(List<T> items, T item) {
    List<T> longer = new ArrayList<>(items);
    longer.add(item);
    return List.copyOf(longer);
  }
}
