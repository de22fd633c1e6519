package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.PastedLines.Parts;

/**
 * Finds the rows that share a pasted line: where a chart goes on beside itself, as in {@code 1
 * Smith 4 Cook}, or is all on one line.
 */
final class PastedColumns {
  private static final Pattern BEFORE_A_NUMBER = Pattern.compile("(?<=\\H)\\h++(?=\\d)");
  private static final Pattern SAID_AGAIN = Pattern.compile("(\\H.{1,60}?)(?:\\h+\\1){1,9}");
  private static final Pattern FIRST_ROLL = Pattern.compile("(?<=[\\h(])1(?![\\d\\p{L}])");
  private static final int LONGEST_HEADING = 200;

  /** A line's own row, and what stood to the right of it. */
  private record Halves(Parts left, Parts right) {}

  private PastedColumns() {}

  /** The lines, with the rows of each further column after those of the last. */
  static List<Parts> unfolded(List<Parts> lines) {
    if (lines.stream().filter(parts -> !parts.isProse()).count() <= 1) {
      return lines.stream().flatMap(line -> rowsIn(line).stream()).toList();
    }
    List<Parts> all = new ArrayList<>(lines);
    int start = (int) lines.stream().takeWhile(Parts::isProse).count();
    String heading = start == 0 ? "" : lines.get(start - 1).label();
    boolean headed = heading.length() <= LONGEST_HEADING && SAID_AGAIN.matcher(heading).matches();
    for (int column = 1; column < CellGrid.COLUMNS / 2; column++) {
      int end = all.size();
      List<Halves> halves = halves(all.subList(start, end));
      long rows = all.subList(start, end).stream().filter(parts -> !parts.isProse()).count();
      if (halves.isEmpty() || !(headed || looksLikeAColumn(halves, rows))) {
        break;
      } else if (!headed || hasProseAmongRows(all.subList(start, end))) {
        throw unsure(halves.get(0).right());
      }
      for (int i = 0; i < halves.size(); i++) {
        all.set(start + i, halves.get(i).left());
        all.add(halves.get(i).right());
      }
      start = end;
    }
    return all;
  }

  /** Reads {@code Obstacle (1-4 Fence, 5 Hedge, 6 Wall)} as a title and three rows. */
  private static List<Parts> rowsIn(Parts line) {
    String text = line.text();
    List<Parts> rows = new ArrayList<>();
    Parts rest = line;
    Matcher first = FIRST_ROLL.matcher(text);
    if (line.ranges().stream().noneMatch(range -> range.low() == 1) && first.find()) {
      rows.add(new Parts("", "", text.substring(0, first.start()), line.line()));
      String inner = text.substring(first.start());
      rest =
          PastedLines.cut(
              text.charAt(first.start() - 1) == '(' ? inner.replaceFirst("\\)[^)]*$", "") : inner,
              line.line());
    }
    int found = 1;
    for (List<Halves> next = halves(List.of(rest)); !next.isEmpty(); next = halves(List.of(rest))) {
      Parts left = next.get(0).left();
      rows.add(
          new Parts(left.roll(), left.gap(), left.label().replaceFirst("[,;]$", ""), left.line()));
      rest = next.get(0).right();
      found++;
    }
    rows.add(rest);
    List<Range> rolls = rows.stream().flatMap(row -> row.ranges().stream()).toList();
    // Numbers in a sentence may follow on by chance, but seldom to the top of a die.
    boolean sure = found > 1 && RollSpans.areComplete(rolls) && RollSpans.hull(rolls).size() > 3;
    return sure ? rows : List.of(line);
  }

  /** A wrapped line among the rows may belong to either column. */
  private static boolean hasProseAmongRows(List<Parts> lines) {
    return !lines.stream().dropWhile(parts -> !parts.isProse()).allMatch(Parts::isProse);
  }

  /** In {@code 1 Gain 3 gold}, {@code 2 Gain 4 gold} the numbers only happen to follow on. */
  private static boolean looksLikeAColumn(List<Halves> halves, long rows) {
    return 2L * halves.size() >= rows
        && halves.stream().map(half -> half.left().label()).distinct().count() > 1
        && halves.stream().map(half -> half.right().label()).distinct().count() > 1;
  }

  /** Splits each line from the top, for as long as it holds the roll that is due next. */
  private static List<Halves> halves(List<Parts> lines) {
    List<Halves> halves = new ArrayList<>();
    int top =
        lines.stream()
            .flatMap(parts -> parts.ranges().stream())
            .mapToInt(Range::high)
            .max()
            .orElse(0);
    for (Parts parts : lines) {
      Optional<Halves> split = parts.isProse() ? Optional.empty() : split(parts, top);
      if (split.isEmpty()) {
        break;
      }
      halves.add(split.get());
      top = split.get().right().ranges().get(0).high();
    }
    return halves;
  }

  private static Optional<Halves> split(Parts parts, int top) {
    String label = parts.label();
    Matcher space = BEFORE_A_NUMBER.matcher(label);
    while (label.length() <= Limits.LETTERS && space.find()) {
      Parts right = PastedLines.cut(label.substring(space.end()), parts.line());
      if (!right.ranges().isEmpty()
          && !right.label().isEmpty()
          && RollSpans.followsOn(top, right.ranges().get(0).low())) {
        Parts left =
            new Parts(parts.roll(), parts.gap(), label.substring(0, space.start()), parts.line());
        return Optional.of(new Halves(left, right));
      }
    }
    return Optional.empty();
  }

  private static DiagnosticException unsure(Parts right) {
    return new DiagnosticException(
        Diagnostic.error(
                right.line(),
                "the chart seems to go on beside itself: `"
                    + Cell.brief(right.text())
                    + "` may be a row of its own, or part of a label")
            .help(
                "give each row a line of its own; or, if these are whole labels, put a tab or `|` after each roll"));
  }
}
