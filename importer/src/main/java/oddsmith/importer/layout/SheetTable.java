package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;
import org.jspecify.annotations.Nullable;

/**
 * One table of a file, with the lines that stand above it.
 *
 * @param title what its rows are marked with, or the row that it stands under; may be empty
 * @param outer the table that it stands inside, if any
 */
record SheetTable(CellGrid grid, String title, @Nullable SheetTable outer) {
  private static final Pattern AFTER_A_NAME = Pattern.compile("[,:;(\\[]| [-–—] |\\. ");
  private static final Pattern NO_NAME =
      Pattern.compile("(?i)(?:roll|throw|add|subtract|if)\\b.*|[^\\p{L}\\d].*|.*\\.|");
  private static final Pattern DICE_FIRST = Pattern.compile("(?i)^(?:\\d*d[\\d%]+:? )+");
  private static final int WORDS_IN_A_NAME = 8;

  SheetTable(CellGrid grid) {
    this(grid, "", null);
  }

  /** The lines above its headings and rows, from the top. */
  List<String> linesAbove() {
    return grid.rowsFrom(0)
        .takeWhile(row -> grid.filled(row) == 1 && !ListLayout.isBulleted(grid, row))
        .limit(grid.fit() == 0 && ListLayout.isTitle(grid, 0) ? 1 : grid.height())
        .map(grid::textOf)
        .toList();
  }

  /** The nearest line above that reads as a name, or else the heading of its labels. */
  Optional<String> name() {
    List<String> lines = new ArrayList<>(linesAbove());
    int top = lines.size();
    Collections.reverse(lines);
    if (top < grid.height()
        && grid.columns().noneMatch(column -> grid.hasRoll(top, column))
        && grid.filled(top) == 2) {
      grid.rows().get(top).stream()
          .map(Cell::text)
          .filter(
              text ->
                  Stream.of(Heading.ROLL, Heading.LABEL, Heading.WEIGHT)
                      .noneMatch(kind -> kind.matches(text)))
          .forEach(lines::add);
    }
    // A pasted heading, such as `d6 Result`, and a sentence may both be nearer than the title.
    lines.sort(Comparator.comparing(line -> line.endsWith(".") || DICE_FIRST.matcher(line).find()));
    return Stream.concat(Stream.of(title), lines.stream())
        .map(line -> DICE_FIRST.matcher(line.replaceFirst("^#+ ?", "")).replaceFirst(""))
        .map(line -> Cell.brief(AFTER_A_NAME.split(line, 2)[0].strip()))
        .filter(
            line ->
                !NO_NAME.matcher(line).matches()
                    && !DiceMention.isDice(line)
                    && line.split(" ", -1).length <= WORDS_IN_A_NAME)
        .findFirst();
  }
}
