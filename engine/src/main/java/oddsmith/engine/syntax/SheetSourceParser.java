package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Reads {@code from "FILE"} and its clauses, which may come in any order. */
record SheetSourceParser(TokenStream tokens, ExpressionParser expressions) {
  private static final int MOST_TIMES = 1_000_000;

  boolean isNext() {
    return tokens.peek().is("from")
        && (tokens.goesOn() || tokens.peek(1).kind() == Token.Kind.TEXT);
  }

  SheetSource ofEnum() {
    return source(List.of("sheet", "column", "distinct"));
  }

  SheetSource ofValues() {
    return source(List.of("sheet", "column", "by", "times", "else"));
  }

  /** The value of a param, a constant or a piece of state, which has a type or is a deck. */
  Expression value(@Nullable TypeName type, @Nullable TypeName cards) {
    if (type == null && cards == null) {
      throw tokens.fail(
          Diagnostic.error(tokens.peek().span(), "what is read from a sheet needs a type")
              .help("write `: int[Unit]`, say, before `from`"));
    }
    SheetSource source = ofValues();
    return new Expression.FromSheet(source, cards, null, source.span());
  }

  private SheetSource source(List<String> clauses) {
    Span start = tokens.expect("from", "and the name of a spreadsheet").span();
    Name file = tokens.text("the name of a spreadsheet");
    String sheet = null;
    Name column = null;
    Name by = null;
    int times = 1;
    Expression otherwise = null;
    List<String> left = new ArrayList<>(clauses);
    while (tokens.peek().kind() == Token.Kind.WORD && left.remove(tokens.peek().text())) {
      switch (tokens.next().text()) {
        case "sheet" -> sheet = tokens.text("the name of a sheet").text();
        case "column" -> column = tokens.text("a column's heading");
        case "by" -> by = tokens.text("the heading over the rows' names");
        case "times" -> times = times();
        case "else" -> otherwise = tokens.beforeText(expressions::beforeIn);
        default -> {}
      }
    }
    boolean distinct = clauses.contains("distinct") && !left.contains("distinct");
    return new SheetSource(
        file, sheet, column, by, times, distinct, otherwise, tokens.since(start));
  }

  private int times() {
    Token number = tokens.peek();
    if (number.kind() != Token.Kind.NUMBER
        || !number.text().matches("[1-9]\\d{0,6}")
        || Integer.parseInt(number.text()) > MOST_TIMES) {
      throw tokens.fail(tokens.expected("a whole number from 1 to a million"));
    }
    return Integer.parseInt(tokens.next().text());
  }
}
