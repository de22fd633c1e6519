package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.rolls.RowWeight;
import oddsmith.importer.sheet.PastedLines.Parts;

/** Finds the cells of a table that has more than a roll and a label, and only spaces between. */
final class PastedCells {
  private static final Pattern SPACE = Pattern.compile("\\h+");
  private static final Pattern WIDE_SPACE = Pattern.compile("\\h{2,}");
  private static final String WEIGHT =
      "\\d{1,3}(?:[.,]\\d{1,9})? ?%|\\d{1,6}[x×]|[x×] ?\\d{1,6}|\\d{1,6}(?:/| in )\\d{1,6}";
  private static final Pattern WEIGHT_FIRST =
      Pattern.compile("(" + WEIGHT + ")(?: chance(?: of)?)?[:\\h\\p{Pd}]++(.+)");
  private static final Pattern WEIGHT_LAST =
      Pattern.compile(
          "(.{1,500}?)(?<!,)(?:\\h*+[:\\p{Pd}])?\\h++[(\\[]?(" + WEIGHT + ")(?: chance)?[)\\]]?");
  private static final int MOST_HEADINGS = 3;

  private final List<Parts> lines;

  /** The first line with a roll. */
  private final int first;

  private PastedCells(List<Parts> lines) {
    this.lines = lines;
    this.first = (int) lines.stream().takeWhile(Parts::isProse).count();
  }

  static Optional<CellGrid> of(List<Parts> lines) {
    PastedCells table = new PastedCells(lines);
    return table.grid().or(table::rollsFirst).or(table::numbersLast).or(table::weighted);
  }

  static boolean hasAWeight(String line) {
    return !weightAndLabel(PastedLines.bare(line)).isEmpty();
  }

  private static List<String> words(Parts line) {
    return SPACE.splitAsStream(line.text().strip()).toList();
  }

  private static boolean isRoll(String word) {
    return !RollRangeParser.parse(word).isEmpty();
  }

  private static boolean isDash(String word) {
    return RollRangeParser.hyphenated(word).equals("-");
  }

  /** Cuts the heading, which may be -1 for none, and each line that the function has cells for. */
  private Optional<CellGrid> cut(
      int heading, List<String> headings, Function<Parts, List<String>> cells) {
    List<List<Cell>> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Parts line = lines.get(i);
      List<String> texts = i == heading ? headings : i > heading ? cells.apply(line) : List.of();
      rows.add(TextGrids.located(texts.isEmpty() ? List.of(line.text()) : texts, line.line()));
    }
    return Optional.of(new CellGrid(rows));
  }

  /** Rolls or terrains across the top, and a word or a well-spaced cell under each. */
  private Optional<CellGrid> grid() {
    for (int top = Math.max(0, first - 1); top <= first && top < lines.size() - 1; top++) {
      List<String> words = words(lines.get(top));
      List<String> across =
          words.subList(Math.min(words.size(), top < first ? 1 : 0), words.size());
      List<Range> rolls =
          across.stream().flatMap(word -> RollRangeParser.parse(word).stream()).toList();
      boolean rolled = across.stream().allMatch(PastedCells::isRoll) && RollSpans.areWhole(rolls);
      boolean settings =
          top < first
              && rolls.isEmpty()
              && across.stream().allMatch(Heading.SETTING::matches)
              && DiceMention.isDice(words.get(0))
              && lines.stream()
                  .allMatch(line -> line.isProse() || gridRow(line, across.size()).isPresent());
      if (across.size() > (top < first ? 1 : 2) && (rolled || settings)) {
        List<String> headings = new ArrayList<>(across);
        headings.add(0, top < first ? words.get(0) : "");
        return cut(
            top,
            headings,
            line ->
                line.isProse()
                    ? List.of()
                    : gridRow(line, across.size()).orElseThrow(() -> runTogether(line)));
      }
    }
    return Optional.empty();
  }

  private static Optional<List<String>> gridRow(Parts line, int width) {
    return Stream.of(WIDE_SPACE, SPACE)
        .map(
            space ->
                Stream.concat(Stream.of(line.roll()), space.splitAsStream(line.label())).toList())
        .filter(cells -> cells.size() == width + 1)
        .findFirst();
  }

  private static DiagnosticException runTogether(Parts line) {
    return new DiagnosticException(
        line.line(),
        "this is a row of a grid, but its cells can't be told apart",
        "put a tab or `|` between them");
  }

  /** Several rolls before each label, under a dice or a name for each. */
  private Optional<CellGrid> rollsFirst() {
    Predicate<String> roll = word -> isRoll(word) || isDash(word);
    List<Parts> rows = lines.stream().filter(line -> leading(rawWords(line), roll) > 0).toList();
    int heading = rows.isEmpty() ? -1 : lines.indexOf(rows.get(0)) - 1;
    int count = rows.stream().mapToInt(line -> leading(rawWords(line), roll)).min().orElse(0);
    if (heading < 0 || count < 2 || rows.size() < 2) {
      return Optional.empty();
    }
    List<String> headings = words(lines.get(heading));
    boolean dice = leading(headings, DiceMention::isDice) >= count;
    boolean named =
        headings.size() == count + 1
            && headings.stream().noneMatch(Heading.ROLL::matches)
            && IntStream.range(0, count).allMatch(column -> isAChart(rows, column));
    return dice || named
        ? cut(
            heading,
            joinedFrom(headings, count),
            line ->
                leading(rawWords(line), roll) > 0 ? joinedFrom(rawWords(line), count) : List.of())
        : Optional.empty();
  }

  private static boolean isAChart(List<Parts> rows, int column) {
    List<Range> rolls =
        rows.stream()
            .flatMap(row -> RollRangeParser.parse(rawWords(row).get(column)).stream())
            .toList();
    return RollSpans.areComplete(rolls) && RollSpans.hull(rolls).size() != rows.size();
  }

  /** With any dash at the start, which may be a cell and no bullet. */
  private static List<String> rawWords(Parts line) {
    return SPACE.splitAsStream(line.line().text().strip()).toList();
  }

  /** How many words pass the test before one that doesn't, or before the last. */
  private static int leading(List<String> words, Predicate<String> test) {
    return (int) words.stream().limit(Math.max(0, words.size() - 1)).takeWhile(test).count();
  }

  private static List<String> joinedFrom(List<String> words, int count) {
    List<String> cells = new ArrayList<>(words.subList(0, count));
    cells.add(String.join(" ", words.subList(count, words.size())));
    return cells;
  }

  /** Rolls or weights after each label: one of them, or one for each terrain. */
  private Optional<CellGrid> numbersLast() {
    List<Parts> rows = lines.stream().filter(line -> trailing(line) > 0).toList();
    int count = rows.stream().mapToInt(PastedCells::trailing).min().orElse(0);
    if (first < lines.size()
        || rows.size() < 2
        || 2 * rows.size() <= lines.size() - MOST_HEADINGS
        || (count == 1 && rows.stream().allMatch(line -> hasAWeight(line.text())))) {
      return Optional.empty();
    }
    int above = lines.indexOf(rows.get(0)) - 1;
    List<String> headings = above < 0 ? List.of() : words(lines.get(above));
    String last = headings.isEmpty() ? "" : headings.get(headings.size() - 1);
    boolean headed =
        headings.size() >= count
            && (count > 1 || Heading.ROLL.matches(last) || Heading.WEIGHT.matches(last));
    // Things in a list may end in numbers too.
    if (!headed && rows.size() < lines.size() - above - 1) {
      return Optional.empty();
    }
    return cut(
        headed ? above : -1,
        headed ? joinedUpTo(headings, count) : List.of(),
        line -> trailing(line) > 0 ? joinedUpTo(words(line), count) : List.of());
  }

  private static int trailing(Parts line) {
    List<String> words = new ArrayList<>(words(line));
    Collections.reverse(words);
    // `Winter -1` is a modifier.
    return leading(
        words,
        word ->
            isDash(word)
                || RowWeight.of(word).isPresent()
                || (isRoll(word) && Character.isDigit(word.charAt(0))));
  }

  private static List<String> joinedUpTo(List<String> words, int count) {
    int end = words.size() - count;
    List<String> cells = new ArrayList<>(words.subList(end, words.size()));
    cells.add(0, String.join(" ", words.subList(0, end)).replaceFirst(" ?[:\\p{Pd}]$", ""));
    return cells;
  }

  /** Weights that say what they are, such as {@code 60%}, or that stand under such a heading. */
  private Optional<CellGrid> weighted() {
    long weights = lines.stream().filter(line -> hasAWeight(line.text())).count();
    boolean noRolls =
        lines.stream()
            .allMatch(line -> line.isProse() || WEIGHT_FIRST.matcher(line.text()).matches());
    if (weights > 1 && noRolls) {
      return cut(-1, List.of(), line -> weightAndLabel(line.text()));
    }
    List<String> headings = first == 0 ? List.of() : words(lines.get(first - 1));
    List<Range> rolls = lines.stream().flatMap(line -> line.ranges().stream()).toList();
    boolean headed =
        !headings.isEmpty()
            && headings.size() <= MOST_HEADINGS
            && Heading.WEIGHT.matches(headings.get(0));
    // `Chance encounters` may stand over rolls.
    return headed
            && !rolls.isEmpty()
            && !(RollSpans.areWhole(rolls) && rolls.equals(RollSpans.sorted(rolls)))
        ? cut(first - 1, joinedFrom(headings, 1), line -> List.of(line.roll(), line.label()))
        : Optional.empty();
  }

  private static List<String> weightAndLabel(String text) {
    Matcher match = WEIGHT_FIRST.matcher(text);
    if (match.matches()) {
      return List.of(match.group(1), match.group(2));
    }
    return match.usePattern(WEIGHT_LAST).matches()
        ? List.of(match.group(2), match.group(1))
        : List.of();
  }
}
