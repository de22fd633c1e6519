package oddsmith.importer.sheet;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Typeset;
import oddsmith.importer.rolls.RollRangeParser;
import org.jspecify.annotations.Nullable;

/**
 * One cell, with its spacing made plain, and where it stands in its file.
 *
 * @param text what it says: what it shows, but for a number's unit, grouping and trailing zeros
 * @param shown what it shows, such as {@code 1,200.00 gp}
 * @param number what a workbook holds in it, unrounded, if that is a number and no date or time
 * @param unsaved whether it is a formula that was never worked out, which is then its text
 */
public record Cell(
    String text, Span span, String shown, @Nullable BigDecimal number, boolean unsaved) {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\u2060\\uFEFF\\u00AD]");
  private static final Pattern SOFT_HYPHEN_IN_A_RANGE = Pattern.compile("(?<=\\d)\\u00AD(?=\\d)");
  private static final int LONGEST_QUOTE = 60;

  /** Errors such as #REF! and #N/A in any language, LibreOffice's own, and a column too narrow. */
  private static final Pattern ERROR =
      Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0 ]{1,15}[!?]|#N/[ABD]|#NV|Err:\\d{3}|#{3,}");

  public Cell(String text, Span span) {
    this(text, span, text, null, false);
  }

  static Cell of(String raw, Span span) {
    return new Cell(tidied(raw), span);
  }

  static String tidied(String raw) {
    if (isOnePlainWord(raw)) {
      return raw;
    }
    String text = SOFT_HYPHEN_IN_A_RANGE.matcher(Typeset.composed(raw)).replaceAll("-");
    return SPACES.matcher(INVISIBLE.matcher(text).replaceAll("")).replaceAll(" ").strip();
  }

  /** Most cells of a large sheet are, and need no tidying. */
  private static boolean isOnePlainWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }

  /** Whether it is empty, or has the dash that a printed table puts for nothing. */
  public boolean saysNothing() {
    return text.isEmpty()
        || (text.length() <= 2
            && !Character.isLetterOrDigit(text.charAt(0))
            && RollRangeParser.hyphenated(text).replace("-", "").isEmpty());
  }

  /** Whether it has a formula that failed, or that was never worked out. */
  public boolean isError() {
    return unsaved || ERROR.matcher(text).matches();
  }

  /** What is wrong with its formula, to be told only if the cell is needed. */
  public Optional<Diagnostic> failure() {
    if (unsaved) {
      return Optional.of(
          Diagnostic.error(span, "this cell has a formula with no saved value")
              .help("open the file in a spreadsheet, recalculate it, and save it again"));
    }
    return isError()
        ? Optional.of(
            Diagnostic.error(span, "`" + text + "` is a spreadsheet's error")
                .help("mend the cell in the spreadsheet, and save it again"))
        : Optional.empty();
  }

  /** As a chart's label: with its unit, but without a bare number's padding. */
  public String label() {
    return number == null || shown.matches("[-(\\d.,) ]*") ? text : shown;
  }

  public boolean isWords() {
    return text.codePoints().filter(Character::isLetter).count()
        > text.codePoints().filter(Character::isDigit).count();
  }

  /** A text, cut short to fit in a message. */
  public static String brief(String text) {
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }

  /** The whole line that it stands on. */
  public Span line() {
    return span.file().line(span.line());
  }
}
