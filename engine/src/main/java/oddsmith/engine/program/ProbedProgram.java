package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A program that also counts how often each rule and row comes up. It plays the same trials.
 *
 * @param probes the pack's rules in the order declared, each followed by its rows
 */
public record ProbedProgram(Program program, List<Probe> probes) {
  /** Starts the names of the reports that count, as no pack's name can. */
  public static final String PREFIX = "probe ";

  /**
   * A rule, or one of its rows.
   *
   * @param keyword what declares the rule: {@code rule}, {@code chart}, {@code table} or {@code
   *     modifiers}
   * @param row its head, or for a modifier its amount; empty for the rule itself
   * @param label the row's text or the chart's title; may be empty
   * @param report counts it; null where no statement of the program leads to it
   * @param consulted whether the rule is asked about without being played, as by {@code odds}
   */
  public record Probe(
      String keyword,
      String rule,
      String row,
      String label,
      Span span,
      @Nullable String report,
      boolean consulted) {
    public boolean isRow() {
      return !row.isEmpty();
    }
  }
}
