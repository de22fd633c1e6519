package oddsmith.importer.rolls;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** The ways that people write a row's rolls: {@code 3}, {@code 11–12}, {@code 7+}, {@code 1, 3}. */
public final class RollRangeParser {
  private static final int LONGEST = 200;
  private static final String NUMBER = "(-?\\d{1,6})(?:\\.0+)?";
  private static final Pattern SINGLE = Pattern.compile(NUMBER);
  private static final Pattern SPAN =
      Pattern.compile(NUMBER + " ?(?:-{1,2}|\\.{2,3}|~|to) ?" + NUMBER + "%?");
  private static final Pattern AT_LEAST =
      Pattern.compile(
          NUMBER
              + " ?(?:\\+|or (?:more|higher|above|over|greater|better)|and (?:up|above|over))|(?:>=|≥) ?"
              + NUMBER);
  private static final Pattern AT_MOST =
      Pattern.compile(
          NUMBER
              + " (?:or (?:less|lower|below|under|fewer)|and (?:below|under))|(?:<=|≤|\\.\\.|up to) ?"
              + NUMBER);
  private static final Pattern BEYOND = Pattern.compile("([<>]) ?" + NUMBER);
  private static final Pattern AND = Pattern.compile(" ?(?:,(?: or)?|&| or | and ) ?(?=-?\\d)");
  private static final Pattern MINUS_AFTER_A_ROLL = Pattern.compile("\\d [\\p{Pd}−]\\d");
  private static final Pattern WRAPPING = Pattern.compile("^(?:'|=?\")|[\":.-]$");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=^\\d{1,3}),0+$");

  private static final Pattern DASH = Pattern.compile("[\\p{Pd}−]");
  private static final Pattern STARTS_SIGNED = Pattern.compile("[-+<>≤≥]|0(?!\\d)");
  private static final Pattern PLUS_SIGN = Pattern.compile("(?<!\\d)\\+(?=\\d)");

  private RollRangeParser() {}

  /** The text with a hyphen for each dash or minus sign. */
  public static String hyphenated(String text) {
    return DASH.matcher(text).replaceAll("-");
  }

  /** Whether a cell holds rolls, be they mistyped backwards or turned into a date. */
  public static boolean areIn(String text) {
    return !parse(text).isEmpty() || DateRangeRecovery.isDate(text);
  }

  /**
   * Whether the start of a pasted line is its roll. In {@code 6 - 2 relics} the dash leads to the
   * label, in {@code 1 -1 to hit} it is a minus, and {@code 2 May move} has no date in it.
   */
  public static boolean canStartALine(String text) {
    if (text.isEmpty() || " -:.%".contains(hyphenated(text.substring(text.length() - 1)))) {
      return false;
    }
    if (MINUS_AFTER_A_ROLL.matcher(text).find()) {
      return false;
    }
    List<Range> ranges = parse(text);
    boolean spaced = text.contains(" ");
    return ranges.isEmpty()
        ? !spaced
            && text.contains("-")
            && text.chars().anyMatch(Character::isLetter)
            && text.length() <= "12-Mar".length()
            && DateRangeRecovery.isDate(text)
        : !spaced || ranges.stream().allMatch(range -> range.size() > 0);
  }

  /** The ranges of a cell, where a date is taken in its likeliest sense. */
  public static List<Range> likeliest(String text) {
    List<Range> dates = DateRangeRecovery.readings(text);
    return dates.isEmpty() ? parse(text) : dates.subList(0, 1);
  }

  /** The ranges as written, even if backwards; none if the text isn't rolls. */
  public static List<Range> parse(String text) {
    if (text.length() > LONGEST || text.chars().noneMatch(Character::isDigit)) {
      return List.of();
    }
    String plain = hyphenated(Normalizer.normalize(text, Normalizer.Form.NFKC));
    plain = WRAPPING.matcher(plain.toLowerCase(Locale.ROOT)).replaceAll("").strip();
    // In `1 - +2 Strength` the plus is the label's.
    if (STARTS_SIGNED.matcher(plain).lookingAt()) {
      plain = PLUS_SIGN.matcher(plain).replaceAll("");
    }
    List<Range> ranges = new ArrayList<>();
    for (String part : AND.split(DECIMAL_COMMA.matcher(plain).replaceAll(""), -1)) {
      Range range = range(part);
      if (range == null) {
        return List.of();
      }
      ranges.add(range);
    }
    return ranges;
  }

  private static @Nullable Range range(String text) {
    Matcher match = SINGLE.matcher(text);
    if (match.matches()) {
      return Range.of(
          match.group(1).matches("00+") ? topFace(match.group(1).length()) : number(match));
    }
    if (match.usePattern(SPAN).matches()) {
      int low = Integer.parseInt(match.group(1));
      int high = Integer.parseInt(match.group(2));
      return new Range(
          low,
          high == 0 && low > 0
              ? topFace(Math.max(match.group(1).length(), match.group(2).length()))
              : high);
    }
    if (match.usePattern(AT_LEAST).matches()) {
      return new Range(number(match), Integer.MAX_VALUE);
    }
    if (match.usePattern(AT_MOST).matches()) {
      return new Range(Integer.MIN_VALUE, number(match));
    }
    if (!match.usePattern(BEYOND).matches()) {
      return null;
    }
    int bound = Integer.parseInt(match.group(2));
    return text.startsWith("<")
        ? new Range(Integer.MIN_VALUE, bound - 1)
        : new Range(bound + 1, Integer.MAX_VALUE);
  }

  private static int number(Matcher match) {
    return Integer.parseInt(match.group(1) == null ? match.group(2) : match.group(1));
  }

  /** Percentile dice show 100 as 00, and a d10 shows 10 as 0. */
  private static int topFace(int zeros) {
    return Integer.parseInt("1" + "0".repeat(Math.min(zeros, 6)));
  }
}
