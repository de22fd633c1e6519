package oddsmith.importer.sheet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.importer.rolls.DateRangeRecovery;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.sheet.GridBuilder.Content;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * A workbook's number format (ECMA-376, part 1, 18.8.31). A date is shown as 2024-03-02, since its
 * look depends on who opens the file.
 */
record CellFormat(String code, boolean from1904) {
  private static final MathContext SHOWN_DIGITS = new MathContext(15);
  private static final int LONGEST_CODE = 255;
  private static final int MINUTES_IN_A_DAY = 24 * 60;
  private static final int DAYS_TO_1904 = 1462;

  /** Quoted or escaped text, a colour or condition, and the character after a padding mark. */
  private static final Pattern NOT_A_CODE = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

  private static final Pattern SECTION =
      Pattern.compile("(?:^|;)((?:\"[^\"]*\"|[\\\\_*].|[^;])*+)");
  private static final Pattern CONDITION = Pattern.compile("\\[([<>=]{1,2})(-?\\d{1,9})]");

  /** Text in quotes, an escaped letter, a currency, what isn't shown, or digits. */
  private static final Pattern PIECE =
      Pattern.compile(
          "\"([^\"]*)\"|\\\\(.)|\\[\\$([^]-]*)[^]]*]|\\[[^]]*]|[_*].|((?i:general)|@|\\.?[0#?][0#?,.]*)");

  private static final Pattern DATE = Pattern.compile("[dy]|mmm");
  private static final Pattern DIGITS = Pattern.compile("[0#?@]|general");
  private static final Pattern FRACTION = Pattern.compile("[?#]/(?:([?#]{1,4})|([1-9]\\d{0,3}))");
  private static final Pattern SCIENTIFIC = Pattern.compile("e[-+]0");

  /** What a format may make of a number, beyond giving it a unit: 007, +1, 10%, D6 or Yes. */
  private static final Pattern SAYS_MORE =
      Pattern.compile("[+0]\\d+|.*%.*|\\d*[dDwW]\\d.*|\\D*\\p{L}\\D*");

  static String builtIn(String id) {
    return switch (id) {
      case "1" -> "0";
      case "2" -> "0.00";
      case "3", "37", "38", "41", "42" -> "#,##0";
      case "4", "39", "40", "43", "44" -> "#,##0.00";
      case "9" -> "0%";
      case "10" -> "0.00%";
      case "12" -> "# ?/?";
      case "13" -> "# ??/??";
      case "14", "15", "16", "17", "22", "27", "28", "29", "30", "31", "56", "58" -> "yyyy-mm-dd";
      case "18", "19", "20", "21", "46" -> "h:mm";
      default -> "";
    };
  }

  /** A date or a time, as a Strict workbook stores it. */
  Content showIso(String value) {
    String[] parts = value.replace("Z", "").split("T", -1);
    String time = parts[parts.length - 1];
    double days = time.contains(":") ? LocalTime.parse(time).toSecondOfDay() / 86_400.0 : 0;
    if (parts[0].contains("-")) {
      days += ChronoUnit.DAYS.between(dayZero(), LocalDate.parse(parts[0]));
    }
    BigDecimal number = BigDecimal.valueOf(days);
    Content content = show(number);
    return content.number() == null
        ? content
        : new CellFormat(parts[0].contains("-") ? "yyyy-mm-dd" : "h:mm", from1904).show(number);
  }

  private LocalDate dayZero() {
    return DateRangeRecovery.DAY_ZERO.plusDays(from1904 ? DAYS_TO_1904 : 0);
  }

  Content show(BigDecimal number) {
    if (Math.abs(number.scale()) > 100 || code.length() > LONGEST_CODE) {
      return new Content(number.toString(), number.toString(), number, false);
    }
    if (code.isEmpty() || code.equalsIgnoreCase("general")) {
      String digits = digits(number);
      return new Content(digits, digits, number, false);
    }
    List<String> sections = SECTION.matcher(code).results().map(one -> one.group(1)).toList();
    int chosen = sectionFor(number, sections);
    String section = sections.get(chosen);
    String codes = NOT_A_CODE.matcher(section).replaceAll("").toLowerCase(Locale.ROOT);
    boolean hasDigits = DIGITS.matcher(codes.replace("s.0", "s")).find();
    if (!hasDigits && DATE.matcher(codes).find()) {
      return Content.of(date(dayZero().plusDays(number.intValue()), section));
    } else if (!hasDigits && codes.contains(":")) {
      long minutes = Math.round(number.doubleValue() * MINUTES_IN_A_DAY);
      return Content.of(String.format(Locale.ROOT, "%d:%02d", minutes / 60, minutes % 60));
    }
    Matcher fraction = FRACTION.matcher(codes);
    if (fraction.find() && number.abs().doubleValue() < 1e5) {
      String shown = fraction(number, fraction);
      return new Content(shown, shown, number, false);
    } else if (section.isEmpty() || SCIENTIFIC.matcher(codes).find()) {
      return new Content(digits(number), digits(number), number, false);
    }
    boolean ownSign = chosen == 1 && !CONDITION.matcher(code).find();
    return number(number, section, codes.contains("%"), ownSign);
  }

  /** By their conditions; or else they are for numbers above, below and at zero. */
  private int sectionFor(BigDecimal number, List<String> sections) {
    if (!CONDITION.matcher(code).find()) {
      int wanted = number.signum() > 0 ? 0 : number.signum() < 0 ? 1 : 2;
      return wanted < sections.size() && !sections.get(wanted).contains("@") ? wanted : 0;
    }
    for (int i = 0; i < sections.size() - 1; i++) {
      if (holds(sections.get(i), number)) {
        return i;
      }
    }
    return sections.size() - 1;
  }

  private static boolean holds(String section, BigDecimal number) {
    Matcher condition = CONDITION.matcher(section);
    if (!condition.find()) {
      return true;
    }
    int order = number.compareTo(new BigDecimal(condition.group(2)));
    return condition.group(1).contains(order < 0 ? "<" : order > 0 ? ">" : "=");
  }

  /** A sheet may be formatted so that the date made of 2-3 looks like 2-3 again. */
  private static String date(LocalDate date, String section) {
    String plain = section.replace("\\", "").toLowerCase(Locale.ROOT);
    int day = date.getDayOfMonth();
    int month = date.getMonthValue();
    return plain.equals(day < month ? "d-m" : "m-d")
        ? Math.min(day, month) + "-" + Math.max(day, month)
        : date.toString();
  }

  private static String fraction(BigDecimal number, MatchResult code) {
    double size = number.abs().doubleValue();
    long under =
        code.group(2) != null
            ? Integer.parseInt(code.group(2))
            : new BigFraction(size % 1 + 1, (int) Math.pow(10, code.group(1).length()))
                .getDenominatorAsLong();
    long over = Math.round(size * under);
    String whole = over < under && over > 0 ? "" : String.valueOf(over / under);
    String rest = over % under == 0 ? "" : " " + over % under + "/" + under;
    return (number.signum() < 0 ? "-" : "") + (whole + rest).strip();
  }

  private static Content number(
      BigDecimal number, String section, boolean percent, boolean ownSign) {
    BigDecimal scaled = (percent ? number.movePointRight(2) : number).round(SHOWN_DIGITS);
    List<String> runs = new ArrayList<>();
    PIECE
        .matcher(section)
        .results()
        .filter(one -> one.group(4) != null)
        .forEach(one -> runs.add(one.group(4)));
    String pattern = String.join("", runs).replace('?', '#');
    boolean general = !pattern.matches("[0#,]*\\.?[0#]*,*") || pattern.isEmpty();
    DecimalFormat format = decimalFormat(pattern);
    BigDecimal rounded =
        general ? scaled : scaled.setScale(format.getMaximumFractionDigits(), RoundingMode.HALF_UP);
    StringBuilder rest =
        new StringBuilder(general ? digits(rounded.abs()) : format.format(rounded.abs()));
    String filled = PIECE.matcher(section).replaceAll(piece -> shown(piece, runs, rest));
    String shown = Cell.tidied((rounded.signum() < 0 && !ownSign ? "-" : "") + filled);
    boolean saysMore =
        SAYS_MORE.matcher(shown).matches()
            || RollRangeParser.parse(shown).stream().anyMatch(range -> range.size() > 1);
    String text = saysMore ? shown : digits(rounded);
    return new Content(text, shown.isEmpty() ? text : shown, number, false);
  }

  private static DecimalFormat decimalFormat(String pattern) {
    String[] sides = (pattern + ".").split("\\.", -1);
    DecimalFormat format =
        new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setGroupingUsed(sides[0].matches(".*,[0#].*"));
    format.setMinimumIntegerDigits(sides[0].replaceAll("[^0]", "").length());
    format.setMaximumFractionDigits(sides[1].replace(",", "").length());
    format.setMinimumFractionDigits(sides[1].replaceAll("[^0]", "").length());
    return format;
  }

  /** In {@code 00-00} each run takes its share of the digits, and the first any that are over. */
  private static String shown(MatchResult piece, List<String> runs, StringBuilder digits) {
    if (piece.group(4) != null) {
      runs.remove(0);
      int end = Math.max(0, digits.length() - String.join("", runs).length());
      String share = digits.substring(0, end);
      digits.delete(0, end);
      return share;
    }
    for (int group = 1; group <= 3; group++) {
      if (piece.group(group) != null) {
        return Matcher.quoteReplacement(piece.group(group));
      }
    }
    return "";
  }

  private static String digits(BigDecimal number) {
    return number.round(SHOWN_DIGITS).stripTrailingZeros().toPlainString();
  }
}
