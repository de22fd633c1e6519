package oddsmith.engine.program;

import java.util.List;
import java.util.Set;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * All that a pack says to its players, under one choice of settings. It holds no code.
 *
 * @param sections the pack's own, in order
 * @param listings the charts and lists that no section prints, and that aren't left out
 * @param placed the titles of the views that a section prints, or would under other settings
 * @param settings every param and ruling
 * @param omitted the names after {@code omit}
 * @param quoted the names of the settings that the words follow
 * @param gaps what couldn't be put into words, for the designer
 */
public record HandoutText(
    List<Chapter> sections,
    List<Listing> listings,
    Set<String> placed,
    Glossary glossary,
    List<Setting> settings,
    Set<String> omitted,
    Set<String> quoted,
    List<Diagnostic> gaps) {

  /** A {@code section}. */
  public record Chapter(String title, List<Entry> entries) {}

  /** One part of a section. */
  public sealed interface Entry {}

  /** A {@code text}. */
  public record Paragraph(String text) implements Entry {}

  /** A run of {@code step}s, which are numbered, or of {@code item}s. */
  public record Points(boolean numbered, List<String> texts) implements Entry {}

  /**
   * A view to print as a grid.
   *
   * @param blank the words for a cell with no figure; may be empty
   */
  public record Lookup(View view, String lead, String blank, Favour favour) implements Entry {}

  /**
   * A chart, a table or a list of modifiers.
   *
   * @param lead what to say before its lines; for a chart, it ends with what to roll
   * @param cases a heading for each of the chart's {@link Chart#rolls}
   */
  public record Listing(
      String title, String lead, @Nullable Chart chart, List<String> cases, List<Line> lines)
      implements Entry {}

  /**
   * A row or a modifier.
   *
   * @param head its rolls, its members or its amount
   * @param label its name; may be empty
   * @param words what it does; may be empty
   * @param ranges the rolls that lead to a chart's row
   */
  public record Line(String head, String label, String words, Favour favour, List<Range> ranges) {}
}
