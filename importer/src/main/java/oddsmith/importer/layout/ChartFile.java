package oddsmith.importer.layout;

import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import oddsmith.importer.sheet.Cell;

/**
 * A chart as a file has it, before it is checked against any dice.
 *
 * @param column its own column's name, where its table holds a chart for each; otherwise empty
 * @param notes what had to be worked out on the way
 */
public record ChartFile(
    TableName table,
    String column,
    Numbering numbering,
    List<Entry> entries,
    Context context,
    List<String> notes) {

  /**
   * One row.
   *
   * @param ranges its rolls; an open end is the least or greatest int
   * @param value the cell of the column asked for, or else the label again
   */
  public record Entry(List<Range> ranges, Span span, Cell label, Cell value) {}

  /**
   * The text around the rows, which may name their dice.
   *
   * @param heading what heads the column of rolls; may be empty
   * @param titles the lines above that, nearest first, and the sheet's name
   * @param others the other headings, and the lines among and below the rows
   */
  public record Context(String heading, List<String> titles, List<String> others) {}

  /**
   * Which of a file's tables it is from.
   *
   * @param title empty if the file has no other; its number if it has no title
   * @param within the title of the table that it stands inside; otherwise empty
   */
  public record TableName(String title, String within) {}

  /** Where the rows got their rolls. */
  public enum Basis {
    ROLLS,
    TWO_ROLLS,
    WEIGHTS,
    /** They were counted off from 1. */
    LIST
  }

  /**
   * How the rows were numbered.
   *
   * @param dice what the layout settles; empty if it leaves them to be worked out
   * @param reason words to follow "because"
   */
  public record Numbering(Basis basis, String dice, String reason) {
    static final Numbering AS_WRITTEN = new Numbering(Basis.ROLLS, "", "");
  }

  public List<Range> ranges() {
    return entries.stream().flatMap(entry -> entry.ranges().stream()).toList();
  }
}
