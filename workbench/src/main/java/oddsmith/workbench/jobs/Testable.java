package oddsmith.workbench.jobs;

import org.jspecify.annotations.Nullable;

/**
 * A measure or a figure, as a menu offers it.
 *
 * @param value as the command line takes it
 * @param unit what follows a number that it is set against; null if it is a whole condition
 */
public record Testable(String value, String label, String group, @Nullable String unit) {
  /**
   * Something to say of one.
   *
   * @param pattern with {@code {m}} for the subject, and {@code {a}} and {@code {b}} for numbers
   */
  public record Relation(String label, String pattern) {}

  /** A row as it starts. */
  public record Row(String subject, String pattern, String a, String b) {}
}
