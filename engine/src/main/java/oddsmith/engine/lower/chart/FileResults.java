package oddsmith.engine.lower.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.lower.build.Branch;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.sheet.CellText;
import oddsmith.engine.sheet.MemberLabels;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a chart that was read from a file into results of the chart's type. */
public final class FileResults {
  private static final Pattern DASH = Pattern.compile("[\\p{Pd}−]");

  /**
   * As an expression, {@code 10-20} would pass silently as -10, and {@code 1/2} as 0. The cell's
   * dashes are hyphens by now.
   */
  private static final Pattern NO_SINGLE_NUMBER =
      Pattern.compile(
          "[-+( ]*+\\d[\\d_,.]*+ ?(?:-[-+( ]*+\\d[\\d_,.]*+(?!\\p{L}).*|(?:/ ?\\d++ ?)++\\)?)");

  /** A typeset dash makes a range between two numbers, or two dice, wherever they stand. */
  private static final Pattern TYPESET_RANGE =
      Pattern.compile(
          "(?<![\\p{L}\\d])\\d++[\\p{Pd}&&[^-]]\\d++(?!\\p{L})|\\b\\d*+d\\d++ ?[\\p{Pd}&&[^-]] ?\\d*+d\\d");

  private static final Pattern ACCOUNTANTS_NEGATIVE = Pattern.compile("\\(\\d+\\)");

  private final Lowerer lowerer;
  private final Declaration.Chart chart;
  private @Nullable MemberLabels members;

  FileResults(Lowerer lowerer, Declaration.Chart chart) {
    this.lowerer = lowerer;
    this.chart = chart;
  }

  Branch arm(Row row, ExpectedType want) {
    Expression.Text cell =
        (Expression.Text) ((Statement.Evaluate) row.body().statements().get(0)).value();
    if (want.type() instanceof Type.EnumType type) {
      members = members == null ? new MemberLabels(type) : members;
      return fixed(row, type, member(cell, members));
    }
    Optional<Boolean> truth = CellText.truth(cell.text());
    if (Type.BOOL.equals(want.type()) && truth.isPresent()) {
      return fixed(row, Type.BOOL, truth.get() ? 1 : 0);
    }
    if (chart.result() == null && Objects.requireNonNull(row.source()).column() == null) {
      throw new DiagnosticException(
          chart.name().span(),
          "a chart that is read from a file must say what it gives",
          "write `-> Event` before `on` to match its labels to an enum, or `column \"Gold\"` after the file");
    }
    // A chart's rows may mix units, as loot does, so only inches are dropped.
    String plain =
        CellText.marked(cell.text())
            .filter(one -> one.number().matches("\\d+") && one.unit().equals("\""))
            .map(CellText.Marked::number)
            .orElse(cell.text());
    Statement value =
        new Statement.Evaluate(expression(cell.text(), plain, cell.span()), cell.span());
    return lowerer.arm(new StatementBlock(List.of(value), cell.span()), want);
  }

  /** Parses a cell, given what it says and the same in the rules' own spelling. */
  public static Expression expression(String written, String plain, Span span) {
    refuseLookalikes(new Expression.Text(written, span), written.toLowerCase(Locale.ROOT));
    return Parser.parseExpression(source(new Expression.Text(plain, span)));
  }

  /** Refuses what the rules would read as arithmetic, though the table means something else. */
  private static void refuseLookalikes(Expression.Text cell, String text) {
    if (NO_SINGLE_NUMBER.matcher(hyphenated(text)).matches()
        || TYPESET_RANGE.matcher(text).find()) {
      throw new DiagnosticException(
          cell.span(),
          "`" + cell.text() + "` is a range, fraction or date, not a value",
          "write a whole number, or dice such as `d3 + 1`; a subtraction from dice takes a hyphen");
    } else if (ACCOUNTANTS_NEGATIVE.matcher(text).matches()) {
      throw new DiagnosticException(
          cell.span(),
          "`" + text + "` may be a spreadsheet's way to show a number below zero",
          "write it without the brackets, and with a minus if it has one");
    }
  }

  /** The file's own text, unless quotes, emphasis or a line break have made the cell differ. */
  private static Span source(Expression.Text cell) {
    Span span = cell.span();
    return span.text().equals(cell.text())
        ? span
        : Parser.whole(
            new SourceFile(span.file().name(), "\n".repeat(span.line() - 1) + cell.text()));
  }

  private static String hyphenated(String text) {
    return DASH.matcher(text).replaceAll("-");
  }

  /** A row's rolls as the rules would have them, since the file may have a date there. */
  static String head(Row row) {
    return row.heads().stream()
        .map(
            head ->
                new Range(
                        head.low() instanceof Expression.Literal low
                            ? low.value()
                            : Integer.MIN_VALUE,
                        head.high() instanceof Expression.Literal high
                            ? high.value()
                            : Integer.MAX_VALUE)
                    .toString())
        .collect(Collectors.joining(", "));
  }

  private static Branch fixed(Row row, Type type, int value) {
    return new Branch(row.body(), new ArrayList<>(), Value.constant(type, value));
  }

  private static int member(Expression.Text cell, MemberLabels members) {
    List<Integer> alike = members.candidates(cell.text());
    if (alike.size() == 1) {
      return alike.get(0);
    }
    Type.EnumType type = members.type();
    List<String> labels = members.labels();
    String enumName = "`" + type.name() + "`";
    throw new DiagnosticException(
        alike.isEmpty()
            ? Diagnostic.error(cell.span(), "`" + cell.text() + "` is not a member of " + enumName)
                .suggestOrList(cell.text(), labels)
            : Diagnostic.error(
                    cell.span(),
                    "`" + cell.text() + "` could be more than one member of " + enumName)
                .help(
                    "write "
                        + Spelling.list(
                            alike.stream().map(member -> "`" + labels.get(member) + "`").toList(),
                            "or")));
  }
}
