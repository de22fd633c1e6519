package oddsmith.engine.lower;

import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;

/**
 * Finds lines that would silently not do what they seem to: one that was meant to go on from the
 * line above, and one that can never run.
 */
final class StrayLines {
  private StrayLines() {}

  /**
   * Refuses a statement whose value is unused, if it starts with a sign. {@code + bonus()} would
   * otherwise pass as a call.
   */
  static void checkStatement(Statement.Evaluate statement) {
    if (startsLineWith("+-", statement)) {
      throw new DiagnosticException(unusedValue(statement));
    }
  }

  /**
   * Refuses the last line of a block as the block's value, if it reads as the rest of the statement
   * before it.
   *
   * @param dropsANumber whether that statement works out a number and leaves it unused
   */
  static void checkValue(Statement before, boolean dropsANumber, Statement.Evaluate last) {
    if (leaves(before) && startsLineWith("+-([", last)) {
      throw new DiagnosticException(unusedValue(last));
    }
    if (!startsLineWith("+-", last)) {
      return;
    }
    boolean couldGoOn =
        before instanceof Statement.Let
            || before instanceof Statement.Assign
            || before instanceof Statement.Report
            || before instanceof Statement.Sort;
    boolean laidOutAsTheRest =
        Character.isWhitespace(last.span().text().charAt(1))
            || last.span().column() > before.span().column();
    if (dropsANumber || (couldGoOn && laidOutAsTheRest)) {
      throw new DiagnosticException(
          Diagnostic.error(last.span(), "this could be a value, or the rest of the line above")
              .help(goOn(last))
              .help("for a value of its own, put it in brackets"));
    }
  }

  /** Warns of the first statement after a {@code return}, {@code break} or {@code continue}. */
  static void warnOfUnreachable(List<Statement> block, Diagnostics diagnostics) {
    for (int i = 1; i < block.size(); i++) {
      Statement next = block.get(i);
      if (leaves(block.get(i - 1)) && !(next instanceof Statement.Aim)) {
        if (!startsLineWith("+-([", next)) {
          diagnostics.add(
              Diagnostic.warning(next.span(), "this can never run")
                  .see(block.get(i - 1).span(), "since this comes first"));
        }
        return;
      }
    }
  }

  static Diagnostic unusedValue(Statement.Evaluate statement) {
    boolean meantToSet =
        statement.value() instanceof Expression.Infix infix && infix.operator().equals("==");
    return Diagnostic.error(statement.span(), "nothing uses this value")
        .help(
            startsLineWith("+-([", statement)
                ? goOn(statement)
                : meantToSet
                    ? "`==` compares, and `=` sets"
                    : "name it with `let`, `report` it, or `return` it");
  }

  private static String goOn(Statement statement) {
    return "to go on from the line above, end that line with the "
        + (startsLineWith("+-", statement) ? "operator" : "bracket");
  }

  private static boolean leaves(Statement statement) {
    return statement instanceof Statement.Return
        || statement instanceof Statement.Break
        || statement instanceof Statement.Continue;
  }

  private static boolean startsLineWith(String marks, Statement statement) {
    Span span = statement.span();
    String text = span.file().text();
    return marks.indexOf(text.charAt(span.start())) >= 0
        && text.substring(span.file().line(span.line()).start(), span.start()).isBlank();
  }
}
