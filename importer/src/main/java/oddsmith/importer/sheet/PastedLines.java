package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import org.jspecify.annotations.Nullable;

/** Reads lines copied from a post or a rulebook: a roll, then its label. Prose has no roll. */
final class PastedLines {
  private static final Pattern EMPHASIS =
      Pattern.compile("\\*\\*|__|`|\\[/?[biu*]]|</?(?:b|i|em|strong)>", Pattern.CASE_INSENSITIVE);
  private static final Pattern BULLET = Pattern.compile("^(?:[*•>+–-]|#{1,6})\\h+");

  /**
   * What may stand between a roll and its label. A dash that touches a digit is a range or a minus.
   */
  private static final Pattern GAP =
      Pattern.compile("\\h*(?:->|=>|[:=)→]|\\.(?!\\d)|[\\p{Pd}−]+(?!\\d))\\h*|\\h+|$");

  /** In {@code 4-2d6 rats} and {@code 5-6-10 gold}, the last dash can only lead to the label. */
  private static final Pattern DASH_THEN_DIGIT =
      Pattern.compile("(\\d{1,3}(?:[\\p{Pd}−]\\d{1,3})?)([\\p{Pd}−])(\\d.*)");

  private static final Pattern TWO_NUMBERS = Pattern.compile("(\\d+)(\\h*[\\p{Pd}−]+\\h*)(\\d+)");
  private static final Pattern LIST_ITEM = Pattern.compile("[*•+–-]\\h");

  /** In {@code 6-: Miss} the dash is the roll's. */
  private static final Pattern DASH_THEN_GAP =
      Pattern.compile("[\\p{Pd}−]\\h*(?:[:=→]|[\\p{Pd}−]\\h)\\h*");

  private static final Pattern A_MODIFIER =
      Pattern.compile("(?i)(?:if|for|per|when|unless|to|from)\\b");
  private static final Pattern ON_A_ROLL =
      Pattern.compile("(?i)on (?:an? )?(?:roll of )?([^,:]{1,20})[,:] (.*)");
  private static final int LONGEST_ROLL = 40;

  /** A line in its three parts. Prose is all label. */
  record Parts(String roll, String gap, String label, Span line) {
    List<Range> ranges() {
      return RollRangeParser.parse(roll);
    }

    boolean isProse() {
      return roll.isEmpty();
    }

    String text() {
      return roll + gap + label;
    }

    Parts asProse() {
      return new Parts("", "", text(), line);
    }

    /** A dash that touches the roll stays with it, since it may mean "or less". */
    List<String> cells() {
      boolean dashed =
          roll.matches("\\d+(?:\\D+\\d+)*") && RollRangeParser.hyphenated(gap).startsWith("-");
      return List.of(dashed ? roll + gap.charAt(0) : roll, label);
    }
  }

  private PastedLines() {}

  static CellGrid of(SourceFile file) {
    List<Parts> lines = new ArrayList<>();
    for (int number = 1; number <= file.lineCount(); number++) {
      Span line = file.line(number);
      String text = bare(line.text());
      Parts parts = cut(text, line);
      Matcher tight = DASH_THEN_DIGIT.matcher(text);
      if (parts.isProse() && tight.matches()) {
        parts = new Parts(tight.group(1), tight.group(2), tight.group(3), line);
      }
      if (!text.isBlank()) {
        lines.add(parts);
      }
    }
    lines = withHiddenRolls(withoutFalseRolls(lines));
    Optional<CellGrid> table = PastedCells.of(lines);
    return table.isPresent()
        ? table.get()
        : rollsAndLabels(PastedColumns.unfolded(withDashesSettled(lines)));
  }

  /** A line may start with a number that is a modifier, or a count in a list of things. */
  private static List<Parts> withoutFalseRolls(List<Parts> lines) {
    boolean signed =
        lines.stream()
            .filter(parts -> !isModifier(parts))
            .anyMatch(parts -> parts.ranges().stream().anyMatch(range -> range.high() <= 0));
    List<Parts> items =
        lines.stream().filter(parts -> LIST_ITEM.matcher(parts.line().text()).lookingAt()).toList();
    List<Parts> counted = items.stream().filter(parts -> !parts.isProse()).toList();
    boolean list =
        counted.size() < items.size()
            && counted.stream()
                .allMatch(parts -> parts.roll().matches("\\d+") && parts.gap().isBlank())
            && (counted.size() < 3
                || !RollSpans.areWhole(
                    counted.stream().flatMap(parts -> parts.ranges().stream()).toList()));
    return lines.stream()
        .map(
            parts ->
                isModifier(parts)
                        || (parts.roll().startsWith("+") && !signed)
                        || (list && LIST_ITEM.matcher(parts.line().text()).lookingAt())
                    ? parts.asProse()
                    : parts)
        .toList();
  }

  /** Markdown counts on from items that are all marked 1, and a move starts "On a 7-9". */
  private static List<Parts> withHiddenRolls(List<Parts> lines) {
    List<Parts> rolled = lines.stream().filter(parts -> !parts.isProse()).toList();
    boolean allFirst = rolled.stream().allMatch(parts -> parts.text().startsWith("1. "));
    List<Parts> found = new ArrayList<>();
    int count = 0;
    for (Parts parts : lines) {
      Matcher move = ON_A_ROLL.matcher(parts.label());
      if (rolled.isEmpty() && move.matches() && RollRangeParser.areIn(move.group(1))) {
        found.add(new Parts(move.group(1), ": ", move.group(2), parts.line()));
      } else if (allFirst && !parts.isProse()) {
        found.add(new Parts(String.valueOf(++count), parts.gap(), parts.label(), parts.line()));
      } else {
        found.add(parts);
      }
    }
    return found;
  }

  private static boolean isModifier(Parts parts) {
    return RollRangeParser.hyphenated(parts.roll()).matches("[-+]\\d+")
        && parts.gap().isBlank()
        && A_MODIFIER.matcher(parts.label()).lookingAt();
  }

  private static CellGrid rollsAndLabels(List<Parts> lines) {
    List<List<Cell>> rows = new ArrayList<>();
    Cell waiting = null;
    for (Parts parts : lines) {
      List<Cell> cells = TextGrids.located(parts.cells(), parts.line());
      if (waiting != null && parts.isProse()) {
        // A roll that stood alone takes the next line as its label.
        rows.set(rows.size() - 1, List.of(waiting, cells.get(1)));
      } else {
        rows.add(cells);
      }
      waiting = !parts.isProse() && cells.get(1).isEmpty() ? cells.get(0) : null;
    }
    return new CellGrid(rows);
  }

  static String unmarked(String text) {
    return EMPHASIS.matcher(text).replaceAll("");
  }

  static String bare(String line) {
    return BULLET.matcher(unmarked(line).strip()).replaceFirst("");
  }

  /** With no label, {@code 1,10} is likelier two cells than two rolls. */
  static boolean startsWithARoll(String line) {
    String text = bare(line);
    int end = rollEnd(text);
    return end > 0 && (end < text.length() || !text.contains(","));
  }

  static Parts cut(String text, Span line) {
    int end = rollEnd(text);
    Matcher gap = DASH_THEN_GAP.matcher(text).region(end, text.length());
    return end > 0 && (gap.lookingAt() || gap.usePattern(GAP).lookingAt())
        ? new Parts(text.substring(0, end), gap.group(), text.substring(gap.end()), line)
        : new Parts("", "", text, line);
  }

  /** Where the longest roll that starts the text ends; 0 if none does. */
  private static int rollEnd(String text) {
    int end = Math.min(text.length(), LONGEST_ROLL);
    while (end > 0
        && !(GAP.matcher(text).region(end, text.length()).lookingAt()
            && RollRangeParser.canStartALine(text.substring(0, end)))) {
      end--;
    }
    return end;
  }

  /**
   * Where a dash leads to the labels, as in {@code 5-Squall}, the line {@code 6-10 gold} is either
   * a range or a 6. The row after it tells which, or else the habit of the rows before it.
   */
  private static List<Parts> withDashesSettled(List<Parts> lines) {
    Set<String> gaps = lines.stream().map(Parts::gap).collect(Collectors.toSet());
    List<Parts> settled = new ArrayList<>(lines);
    boolean rangesStandBare = false;
    for (int i = 0; i < lines.size(); i++) {
      Parts parts = lines.get(i);
      Matcher two = TWO_NUMBERS.matcher(parts.roll());
      if (!two.matches()
          || !parts.gap().isBlank()
          || parts.label().isEmpty()
          || parts.ranges().isEmpty()
          || !gaps.contains(two.group(2))) {
        continue;
      }
      Range range = parts.ranges().get(0);
      Parts single =
          new Parts(
              two.group(1), two.group(2), two.group(3) + parts.gap() + parts.label(), parts.line());
      Range next = firstRange(lines.subList(i + 1, lines.size()));
      if (range.size() <= 1 || (next != null && next.low() == range.low() + 1)) {
        settled.set(i, single);
      } else if (next == null && !rangesStandBare) {
        throw twoReadings(parts, single);
      } else {
        rangesStandBare = true;
      }
    }
    return settled;
  }

  private static @Nullable Range firstRange(List<Parts> lines) {
    return lines.stream().flatMap(parts -> parts.ranges().stream()).findFirst().orElse(null);
  }

  private static DiagnosticException twoReadings(Parts range, Parts single) {
    return new DiagnosticException(
        Diagnostic.error(
                range.line(),
                "this row may be `%s` on %s, or `%s` on %s"
                    .formatted(
                        Cell.brief(range.label()),
                        range.roll(),
                        Cell.brief(single.label()),
                        single.roll()))
            .help(
                "put a colon after the roll: `%s:` or `%s:`"
                    .formatted(range.roll(), single.roll())));
  }
}
