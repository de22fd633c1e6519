package oddsmith.importer.sheet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.sheet.CellText;
import oddsmith.engine.sheet.MemberLabels;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Reads the cells of one column as ints, bools or members of an enum. */
public final class CellValues {
  private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d+|\\d*[.,]\\d+)");
  private static final Pattern EXPONENT =
      Pattern.compile("[+-]?\\d(?:[.,]\\d{1,20})?[eE][+-]\\d{1,2}");
  private static final Pattern GROUPED =
      Pattern.compile("([+-]?[1-9]\\d{0,2}(?:([,.' ])\\d{3})(?:\\2\\d{3}){0,8})((?!\\2)[.,]\\d+)?");

  /** A thousand, or 1 to three decimal places. */
  private static final Pattern EITHER = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

  private static final Set<String> UNKNOWN = Set.of("?", "n/a", "na", "unknown");
  private static final int DIGITS_OF_AN_INT = 9;

  /** Fewer than a workbook keeps, so that the error of its arithmetic is lost. */
  private static final MathContext MEANT_DIGITS = new MathContext(13);

  private final String heading;
  private final Type type;
  private final List<Cell> column;
  private final @Nullable MemberLabels members;

  /** Prepares to read a column whose type is scalar. */
  public CellValues(String heading, Type type, List<Cell> column) {
    this.heading = heading;
    this.type = type;
    this.column = column;
    this.members = type instanceof Type.EnumType all ? new MemberLabels(all) : null;
  }

  public Type type() {
    return type;
  }

  /** What happened in a game, or nothing if the cell is blank or says that it isn't known. */
  public OptionalInt read(Cell cell) {
    // As an outcome, 4+ is "four or more".
    if (type.equals(Type.INT) && cell.text().endsWith("+")) {
      throw new DiagnosticException(fault(cell, "isn't a whole number"));
    }
    return read(cell, 1);
  }

  /** A unit's figure, where 4+ is 4. Once multiplied it must be whole, since none is rounded. */
  public OptionalInt read(Cell cell, int times) {
    if (type.equals(Type.INT) && times == 1 && isDigits(cell.text()) && unrounded(cell) == null) {
      return OptionalInt.of(Integer.parseInt(cell.text()));
    } else if (cell.isError()) {
      throw new DiagnosticException(failure(cell));
    }
    OptionalInt member = members == null ? OptionalInt.empty() : members.find(cell.label());
    if (member.isPresent()
        || cell.saysNothing()
        || UNKNOWN.contains(cell.text().toLowerCase(Locale.ROOT))) {
      return member;
    } else if (members != null) {
      return OptionalInt.of(byInitial(members.type(), cell));
    }
    return OptionalInt.of(type.equals(Type.INT) ? whole(cell, times) : truth(cell) ? 1 : 0);
  }

  private static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= DIGITS_OF_AN_INT;
  }

  private boolean truth(Cell cell) {
    // A cross marks the rows that have something, unless other rows have a tick.
    if (cell.text().equalsIgnoreCase("x")
        && column.stream().allMatch(one -> one.saysNothing() || one.text().equalsIgnoreCase("x"))) {
      return true;
    }
    return CellText.truth(cell.text())
        .orElseThrow(() -> new DiagnosticException(fault(cell, "is neither yes nor no")));
  }

  /** W, D and L, where no two members start alike. */
  private int byInitial(Type.EnumType all, Cell cell) {
    List<String> initials =
        all.names().stream().map(name -> DataSheet.key(name.substring(0, 1))).toList();
    int place = initials.indexOf(cell.text().toLowerCase(Locale.ROOT));
    if (place < 0 || Set.copyOf(initials).size() < initials.size()) {
      throw new DiagnosticException(
          fault(cell, "is none of its values").suggestOrList(cell.text(), all.names()));
    }
    return place;
  }

  /** What a workbook holds in a cell whose format rounds it; null for any other cell. */
  public @Nullable BigDecimal unrounded(Cell cell) {
    BigDecimal held = cell.number();
    if (held == null || (held.scale() <= 0 && isDigits(cell.text()))) {
      return null;
    }
    BigDecimal meant = held.movePointRight(cell.text().contains("%") ? 2 : 0).round(MEANT_DIGITS);
    return CellText.marked(cell.text())
        .map(CellText.Marked::number)
        .filter(digits -> digits.matches("[+-]?\\d+(?:\\.\\d+)?"))
        .map(digits -> new BigDecimal(digits).subtract(meant).abs())
        .filter(gap -> gap.signum() > 0 && gap.compareTo(BigDecimal.ONE) < 0)
        .map(gap -> meant.stripTrailingZeros())
        .orElse(null);
  }

  private int whole(Cell cell, int times) {
    BigDecimal unrounded = unrounded(cell);
    BigDecimal number =
        (unrounded != null ? unrounded : number(cell)).multiply(BigDecimal.valueOf(times));
    if (number.stripTrailingZeros().scale() > 0) {
      Diagnostic error =
          fault(cell, "isn't a whole number" + (times == 1 ? "" : ", even times " + times));
      throw new DiagnosticException(
          unrounded == null ? error : error.note("the cell holds " + unrounded.toPlainString()));
    } else if (number.toBigInteger().abs().bitLength() >= Integer.SIZE) {
      throw new DiagnosticException(fault(cell, "is too large a number"));
    }
    return number.intValue();
  }

  private BigDecimal number(Cell cell) {
    if (EXPONENT.matcher(cell.text()).matches()) {
      return new BigDecimal(cell.text().replace(',', '.'));
    }
    Optional<CellText.Marked> marked = CellText.marked(cell.text());
    marked.ifPresent(one -> requireOneUnit(cell, one.unit()));
    String text =
        marked
            .map(CellText.Marked::number)
            .orElse("")
            .replace(" ½", "½")
            .replace("½", ".5")
            .replace("¼", ".25")
            .replace("¾", ".75");
    // A workbook gives a number with no grouping.
    boolean isTyped = cell.number() == null;
    boolean isGrouped = isTyped && !DECIMAL.matcher(text).matches();
    if (isTyped && EITHER.matcher(text).matches()) {
      isGrouped = hasThousands(cell, text.charAt(text.length() - 4));
    }
    Matcher grouped = GROUPED.matcher(text);
    if (isGrouped && grouped.matches()) {
      text =
          grouped.group(1).replace(grouped.group(2), "")
              + (grouped.group(3) == null ? "" : grouped.group(3));
    }
    if (!DECIMAL.matcher(text).matches()) {
      throw new DiagnosticException(fault(cell, "isn't a whole number"));
    }
    return new BigDecimal(text.replace(',', '.'));
  }

  /** Whether 1,000 is a thousand: it is beside a bare 12, and isn't beside 0,000 or 4,5. */
  private boolean hasThousands(Cell cell, char mark) {
    boolean hasNoDecimals = has("[+-]?\\d+");
    boolean hasDecimals = has("[+-]?(?:(?:0|\\d{4,})[.,]\\d{3}|\\d*[" + mark + "]\\d{1,2})");
    if (hasNoDecimals == hasDecimals) {
      throw new DiagnosticException(
          fault(cell, "may have thousands or decimals").help("write it with digits alone"));
    }
    return hasNoDecimals;
  }

  private boolean has(String number) {
    return column.stream()
        .flatMap(cell -> CellText.marked(cell.text()).stream())
        .map(CellText.Marked::number)
        .anyMatch(Pattern.compile(number).asMatchPredicate());
  }

  /** 6" and 15 cm can't both lose their units. */
  private void requireOneUnit(Cell cell, String unit) {
    Optional<Cell> first =
        unit.isEmpty()
            ? Optional.empty()
            : column.stream()
                .filter(one -> !isDigits(one.text()) && !unitOf(one).isEmpty())
                .findFirst();
    if (first.isPresent() && !unitOf(first.get()).equals(unit)) {
      throw new DiagnosticException(
          fault(cell, "isn't in the same unit as `" + first.get().text() + "`")
              .see(first.get().span(), "which is here"));
    }
  }

  private static String unitOf(Cell cell) {
    return CellText.marked(cell.text()).map(CellText.Marked::unit).orElse("");
  }

  /** What is wrong with a cell whose formula failed. */
  public Diagnostic failure(Cell cell) {
    return cell.failure().orElseThrow().note("it is under `" + heading + "`");
  }

  /** An error that names the cell by its file, row and heading. */
  public Diagnostic fault(Cell cell, String what) {
    String quoted = cell.isEmpty() ? "a blank" : "`" + Cell.brief(cell.text()) + "`";
    return Diagnostic.error(
        cell.span(),
        "%s, in row %s under `%s`, %s".formatted(quoted, cell.span().line(), heading, what));
  }
}
