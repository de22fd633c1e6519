package oddsmith.importer.sheet;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Type;
import oddsmith.importer.rolls.RollRangeParser;

/** Reads the cells of one column as ints, bools or members of an enum. */
public final class CellValues {
  private static final Pattern WHOLE = Pattern.compile("([+-]?\\d{1,30})(?:[.,]0+)?");
  private static final Pattern GROUPED =
      Pattern.compile(
          "([+-]?[1-9]\\d{0,2}(?:([,.' ’])\\d{3})(?:\\2\\d{3}){0,8})(?:(?!\\2)[.,]0+)?");

  /** A thousand, or 1 to three decimal places. */
  private static final Pattern EITHER = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

  private static final Set<String> YES = Set.of("yes", "y", "true", "1", "on", "✓", "✔");
  private static final Set<String> NO = Set.of("no", "n", "false", "0", "off", "✗", "✘");
  private static final Set<String> UNKNOWN = Set.of("?", "n/a", "na", "unknown");

  private final String heading;
  private final Type type;

  /** Whether the column writes some number with no decimals, so that 1,000 is a thousand. */
  private final boolean hasNoDecimals;

  /** Whether it has a number such as 0.000, so that 1.000 is 1. */
  private final boolean hasDecimals;

  /** Prepares to read a column whose type is scalar. */
  public CellValues(String heading, Type type, List<Cell> column) {
    this.heading = heading;
    this.type = type;
    List<String> texts =
        column.stream().map(cell -> RollRangeParser.hyphenated(cell.text())).toList();
    this.hasNoDecimals = texts.stream().anyMatch(Pattern.compile("[+-]?\\d+").asMatchPredicate());
    this.hasDecimals =
        texts.stream().anyMatch(Pattern.compile("[+-]?(?:0|\\d{4,})[.,]000").asMatchPredicate());
  }

  /** The cell's value, or nothing if it is blank or says that it isn't known. */
  public OptionalInt read(Cell cell) {
    Optional<Diagnostic> failure = cell.failure();
    if (failure.isPresent()) {
      throw new DiagnosticException(failure.get().note("it is under `" + heading + "`"));
    }
    String text = RollRangeParser.hyphenated(cell.text()).toLowerCase(Locale.ROOT);
    OptionalInt member =
        type instanceof Type.EnumType members ? member(members, cell.text()) : OptionalInt.empty();
    if (member.isPresent() || cell.saysNothing() || UNKNOWN.contains(text)) {
      return member;
    } else if (type instanceof Type.EnumType members) {
      return OptionalInt.of(byInitial(members, cell));
    } else if (type.equals(Type.INT)) {
      return OptionalInt.of(whole(text, cell));
    }
    String word = text.replaceFirst("[.,]0+$", "");
    if (!YES.contains(word) && !NO.contains(word)) {
      throw new DiagnosticException(fault(cell, "is neither yes nor no"));
    }
    return OptionalInt.of(YES.contains(word) ? 1 : 0);
  }

  /** The member that has this name or label: as written, or else in any case and spacing. */
  public static OptionalInt member(Type.EnumType type, String text) {
    String key = DataSheet.key(text);
    List<Predicate<Type.Member>> tests =
        List.of(
            one -> one.name().equals(text),
            one -> one.label().equalsIgnoreCase(text),
            one -> DataSheet.key(one.name()).equals(key),
            one -> !key.isEmpty() && DataSheet.key(one.label()).equals(key));
    for (Predicate<Type.Member> test : tests) {
      int[] places =
          IntStream.range(0, type.members().size())
              .filter(place -> test.test(type.members().get(place)))
              .toArray();
      if (places.length == 1) {
        return OptionalInt.of(places[0]);
      }
    }
    return OptionalInt.empty();
  }

  /** W, D and L, where no two members start alike. */
  private int byInitial(Type.EnumType members, Cell cell) {
    List<String> initials =
        members.names().stream().map(name -> DataSheet.key(name.substring(0, 1))).toList();
    int place = initials.indexOf(cell.text().toLowerCase(Locale.ROOT));
    if (place < 0 || Set.copyOf(initials).size() < initials.size()) {
      throw new DiagnosticException(
          fault(cell, "is none of its values").suggestOrList(cell.text(), members.names()));
    }
    return place;
  }

  private int whole(String text, Cell cell) {
    Matcher whole = WHOLE.matcher(text);
    Matcher grouped = GROUPED.matcher(text);
    // A workbook gives a number with no grouping.
    boolean isTyped = cell.number() == null;
    boolean isDoubtful = isTyped && EITHER.matcher(text).matches();
    if (isDoubtful && hasNoDecimals == hasDecimals) {
      throw new DiagnosticException(
          fault(cell, "may have thousands or decimals").help("write it with digits alone"));
    }
    String digits;
    if (whole.matches() && (!isDoubtful || hasDecimals)) {
      digits = whole.group(1);
    } else if (isTyped && grouped.matches() && (!isDoubtful || hasNoDecimals)) {
      digits = grouped.group(1).replace(grouped.group(2), "");
    } else {
      throw new DiagnosticException(fault(cell, "isn't a whole number"));
    }
    BigInteger number = new BigInteger(digits);
    if (number.abs().bitLength() >= Integer.SIZE) {
      throw new DiagnosticException(fault(cell, "is too large a number"));
    }
    return number.intValue();
  }

  /** An error that names the cell by its file, row and heading. */
  public Diagnostic fault(Cell cell, String what) {
    return Diagnostic.error(
        cell.span(),
        "`%s`, in row %s under `%s`, %s"
            .formatted(Cell.brief(cell.text()), cell.span().line(), heading, what));
  }
}
