package oddsmith.importer.rolls;

import java.text.Normalizer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.types.Range;

/**
 * Works back from a date to the range that a spreadsheet took for one. A range runs upwards, so it
 * doesn't matter whether the day or the month came first: 2 March and 3 February are both 2-3.
 */
public final class DateRangeRecovery {
  /** Spreadsheets count their days from here. */
  public static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  /** The days of 1930 to 2099: the years that two digits can be taken for, and no die's rolls. */
  private static final Range DAY_COUNTS = new Range(10_959, 73_050);

  private static final int LONGEST = 32;

  /** How each month starts in English, French, German, Spanish, Italian, Portuguese and Dutch. */
  private static final List<Pattern> MONTHS =
      Stream.of(
              "jan(?:v|uar|uary)?|ene|gen",
              "fe[bv](?:r|ruar|ruary)?",
              "mar(?:s|z|ch)?|mrz|mrt",
              "a[pvb]r(?:il)?",
              "ma[yig]|mei",
              "jun[ei]?|juin|giu",
              "jul[yi]?|juil|lug",
              "aug(?:ust)?|aout|ago",
              "sep(?:t|tember)?|set",
              "o[ck]t(?:ober)?|ott|out",
              "nov(?:ember)?",
              "de[cz](?:ember)?|dic")
          .map(Pattern::compile)
          .toList();

  private static final Pattern TIME =
      Pattern.compile("[ t]\\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[ap]m|z)?$");
  private static final Pattern PARTING = Pattern.compile("[-/., ]+");
  private static final Pattern DIGITS = Pattern.compile("\\d{1,5}");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

  private DateRangeRecovery() {}

  static boolean isDate(String text) {
    return !readings(text).isEmpty();
  }

  /** Every range that could have become this date; none if it isn't one. */
  public static List<Range> readings(String text) {
    if (text.length() > LONGEST || text.chars().noneMatch(Character::isDigit)) {
      return List.of();
    }
    String plain = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    plain = TIME.matcher(plain.toLowerCase(Locale.ROOT)).replaceAll("");
    List<Integer> numbers = new ArrayList<>();
    int month = 0;
    for (String part : PARTING.splitAsStream(plain).toList()) {
      if (DIGITS.matcher(part).matches()) {
        numbers.add(Integer.parseInt(part));
      } else if (month > 0 || monthNamed(part) == 0) {
        return List.of();
      } else {
        month = monthNamed(part);
      }
    }
    if (month > 0) {
      return withMonth(month, numbers);
    }
    if (numbers.size() == 1 && DAY_COUNTS.contains(numbers.get(0))) {
      LocalDate date = DAY_ZERO.plusDays(numbers.get(0));
      return ofDay(date.getDayOfMonth(), date.getMonthValue(), date.getYear());
    }
    // A list of rolls, such as `1-2, 5`, has three numbers too.
    if (numbers.size() != 3 || plain.contains(",")) {
      return List.of();
    }
    return numbers.get(0) > 1000
        ? ofDay(numbers.get(2), numbers.get(1), numbers.get(0))
        : either(
            ofDay(numbers.get(0), numbers.get(1), numbers.get(2)),
            ofDay(numbers.get(1), numbers.get(0), numbers.get(2)));
  }

  private static int monthNamed(String word) {
    return IntStream.range(0, MONTHS.size())
            .filter(i -> MONTHS.get(i).matcher(word).matches())
            .findFirst()
            .orElse(-1)
        + 1;
  }

  /** The number beside a month is a day, or the year that the top of a range was taken for. */
  private static List<Range> withMonth(int month, List<Integer> numbers) {
    if (numbers.size() == 2) {
      return ofDay(numbers.get(0), month, numbers.get(1));
    }
    if (numbers.size() != 1) {
      return List.of();
    }
    int other = topOfRange(numbers.get(0));
    return List.of(new Range(Math.min(month, other), Math.max(month, other)));
  }

  /** The first of a month is also what 11-13 becomes, where it is taken for November 2013. */
  private static List<Range> ofDay(int day, int month, int year) {
    if (month < 1 || month > 12 || day < 1 || day > 31) {
      return List.of();
    }
    List<Range> asDay = List.of(new Range(Math.min(day, month), Math.max(day, month)));
    int top = topOfRange(year);
    return day == 1 && top > 12 ? either(asDay, List.of(new Range(month, top))) : asDay;
  }

  private static int topOfRange(int year) {
    return year % 100 == 0 ? 100 : year % 100;
  }

  private static List<Range> either(List<Range> some, List<Range> others) {
    return Stream.concat(some.stream(), others.stream()).distinct().toList();
  }
}
