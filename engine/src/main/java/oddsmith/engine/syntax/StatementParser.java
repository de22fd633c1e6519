package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Reads statements, blocks and rows. A keyword counts as one only where a name couldn't stand. */
final class StatementParser {
  private static final List<String> KEYWORDS =
      List.of(
          "let", "var", "for", "repeat", "while", "return", "assert", "note", "report", "input",
          "match", "force", "goal");

  private static final Map<String, String> FROM_ELSEWHERE =
      Map.of(
          "until", "while not (...)",
          "unless", "if not (...)",
          "elif", "else if",
          "elseif", "else if",
          "switch", "match",
          "foreach", "for x in xs",
          "int", "var");

  private final TokenStream tokens;
  private final ExpressionParser expressions;

  StatementParser(TokenStream tokens, boolean timesSuffix) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens, this, timesSuffix);
  }

  ExpressionParser expressions() {
    return expressions;
  }

  StatementBlock block(String purpose) {
    Span start = tokens.peek().span();
    return new StatementBlock(tokens.braced(purpose, false, this::statement), tokens.since(start));
  }

  List<Row> rows() {
    return tokens.braced("before the rows", true, this::row);
  }

  /** The rows of a chart or table, which may end in words for the handout. */
  List<Row> wordedRows() {
    return tokens.braced(
        "before the rows",
        true,
        () -> {
          Row row = row();
          return row.saying(new HandoutParser(tokens, this).words(row.span()));
        });
  }

  /** The values that start a row; none for {@code else}. */
  List<Row.Head> heads() {
    Span start = tokens.peek().span();
    List<Row.Head> heads = new ArrayList<>();
    boolean likeAnOperator =
        tokens.peek().startsLine()
            && (tokens.peek().is("-") || tokens.peek().is("+"))
            && !tokens.peek(1).touches();
    if (!tokens.take("else")) {
      do {
        heads.add(tokens.beforeText(this::head));
        // With a comma after it, the rest of one row's sum would pass as a roll of the next row.
        boolean endsLine = tokens.peek(tokens.goesOnWith(",") ? 1 : 0).startsLine();
        if (likeAnOperator && heads.size() == 1 && endsLine) {
          throw tokens.fail(
              Diagnostic.error(tokens.since(start), "this starts a new row")
                  .help("to go on from the line above, end that line with the operator")
                  .help("for a roll below zero, leave no space after the sign"));
        }
      } while (tokens.take(","));
    }
    return heads;
  }

  private Row row() {
    Span start = tokens.peek().span();
    List<Row.Head> heads = heads();
    Span span = tokens.since(start);
    String label = tokens.optionalText();
    tokens.expect("->", "and the row's result");
    if (tokens.peek().is("{")) {
      return new Row(heads, label, block("to start the row"), span);
    }
    Span bodyStart = tokens.peek().span();
    Statement only = tokens.nested(this::statement);
    return new Row(heads, label, new StatementBlock(List.of(only), tokens.since(bodyStart)), span);
  }

  private Row.Head head() {
    Span start = tokens.peek().span();
    if (tokens.take("..")) {
      return new Row.Head(null, expressions.sum(), false, tokens.since(start));
    }
    Expression low = expressions.sum();
    if (tokens.take("+")) {
      return new Row.Head(low, null, false, tokens.since(start));
    }
    if (tokens.take("..")) {
      boolean open = tokens.peek().is("->") || tokens.peek().is(",") || tokens.goesOnWithText();
      return new Row.Head(low, open ? null : expressions.sum(), false, tokens.since(start));
    }
    if (low instanceof Expression.Infix dash
        && dash.operator().equals("-")
        && dash.span().start() == start.start()) {
      if (isPlainNumber(dash.left()) && isPlainNumber(dash.right())) {
        return new Row.Head(dash.left(), dash.right(), false, tokens.since(start));
      }
      throw tokens.fail(
          Diagnostic.error(dash.span(), "a dash makes a range only between two plain numbers")
              .help(
                  "for a range, write `"
                      + dash.left().span().text()
                      + ".."
                      + dash.right().span().text()
                      + "`")
              .help("for a subtraction, put it in brackets"));
    }
    return new Row.Head(low, low, true, tokens.since(start));
  }

  private static boolean isPlainNumber(Expression bound) {
    return bound instanceof Expression.Literal literal && literal.value() >= 0;
  }

  private Statement statement() {
    Token first = tokens.peek();
    Token second = tokens.peek(1);
    boolean usedAsName =
        !second.startsLine()
            && (second.is("=")
                || second.is("+=")
                || second.is("-=")
                || second.is(".")
                || (second.is("[") && second.touches()));
    if (first.kind() != Token.Kind.WORD || usedAsName) {
      return simple();
    }
    boolean operandFollows = ExpressionParser.startsOperand(second);
    return switch (first.text()) {
      case "let", "var" ->
          second.startsLine() || second.kind() == Token.Kind.MARK ? simple() : let();
      case "for" -> operandFollows ? forLoop() : simple();
      case "repeat" ->
          operandFollows || second.is("-") || tokens.braceAfterBrackets() > 0 ? repeat() : simple();
      case "while" ->
          operandFollows || second.is("-") || tokens.braceAfterBrackets() > 0
              ? whileLoop()
              : simple();
      case "break" -> new Statement.Break(tokens.next().span());
      case "continue" -> new Statement.Continue(tokens.next().span());
      case "return" -> returning();
      case "assert" -> operandFollows || second.is("(") || second.is("-") ? assertion() : simple();
      case "note" -> second.kind() == Token.Kind.TEXT ? note() : simple();
      case "luck" -> tokens.braceAfterBrackets() > 0 ? luck() : simple();
      case "show" -> operandFollows ? show() : simple();
      case "force" -> operandFollows && !second.is("mod") ? force() : simple();
      case "sort" -> operandFollows && tokens.peek(2).is("in") ? sort() : simple();
      case "report" -> operandFollows ? report() : simple();
      case "goal" ->
          operandFollows && TokenStream.isName(second) && !second.is("mod") ? goal() : simple();
      case "input" -> operandFollows ? input() : simple();
      default -> simple();
    };
  }

  private Statement simple() {
    Token first = tokens.peek();
    if (first.is("else")) {
      throw tokens.fail(Diagnostic.error(first.span(), "this `else` has no `if` before it"));
    }
    Expression value = expressions.expression();
    if (tokens.goesOnWith("=") || tokens.goesOnWith("+=") || tokens.goesOnWith("-=")) {
      return new Statement.Assign(
          value, tokens.next().text(), expressions.expression(), tokens.since(first.span()));
    }
    if (value instanceof Expression.Identifier word
        && tokens.goesOn()
        && TokenStream.isName(tokens.peek())
        && !tokens.peek().is("as")) {
      Diagnostic error =
          Diagnostic.error(word.span(), "`" + word.text() + "` doesn't start a statement");
      if (FROM_ELSEWHERE.containsKey(word.text())) {
        throw tokens.fail(error.help("write `" + FROM_ELSEWHERE.get(word.text()) + "`"));
      }
      throw tokens.fail(
          TokenStream.declaringWords().contains(word.text())
              ? error.help(
                  "`"
                      + word.text()
                      + "` belongs outside all rules and scenarios; is a `}` missing above?")
              : error.suggest(word.text(), KEYWORDS));
    }
    return new Statement.Evaluate(value, tokens.since(first.span()));
  }

  private Statement let() {
    Token keyword = tokens.next();
    Name name = tokens.name("a variable's name");
    TypeName type = tokens.takeOnLine(":") ? type() : null;
    Expression value = null;
    if (type == null || tokens.goesOnWith("=")) {
      tokens.expect("=", "and a value for `" + name + "`");
      value = expressions.expression();
    }
    return new Statement.Let(name, keyword.is("var"), type, value, tokens.since(keyword.span()));
  }

  TypeName type() {
    Name base = tokens.qualifiedName("a type, such as `int` or `bool`");
    List<TypeName.Size> sizes = new ArrayList<>();
    while (tokens.goesOnWith("[")) {
      tokens.checkChain(sizes.size());
      Token opening = tokens.next();
      boolean upTo =
          tokens.peek().is("up")
              && tokens.peek(1).is("to")
              && tokens.take("up")
              && tokens.take("to");
      sizes.add(new TypeName.Size(expressions.index(opening), upTo));
    }
    return new TypeName(base, sizes, tokens.since(base.span()));
  }

  private Statement forLoop() {
    Span start = tokens.next().span();
    Expression.Each each = expressions.each();
    Span head = tokens.since(start);
    return new Statement.For(each, block("to start the loop"), head);
  }

  private Statement repeat() {
    Span start = tokens.next().span();
    Expression times = expressions.expression();
    Span head = tokens.since(start);
    return new Statement.Repeat(times, block("to start the loop"), head);
  }

  private Statement whileLoop() {
    Span start = tokens.next().span();
    Expression condition = expressions.expression();
    Span head = tokens.since(start);
    return new Statement.While(condition, block("after the condition"), head);
  }

  private Statement returning() {
    Span start = tokens.next().span();
    boolean bare = !tokens.goesOn() || tokens.peek().is("}") || tokens.peek().is(";");
    return new Statement.Return(bare ? null : expressions.expression(), tokens.since(start));
  }

  private Statement assertion() {
    Span start = tokens.next().span();
    Expression condition = tokens.beforeText(expressions::expression);
    Span test = tokens.since(start);
    boolean textBelow = tokens.peek().kind() == Token.Kind.TEXT;
    return new Statement.Assert(condition, textBelow ? template(tokens.next()) : null, test);
  }

  private Statement note() {
    Span start = tokens.next().span();
    return new Statement.Note(template(tokens.next()), tokens.since(start));
  }

  private Statement show() {
    Span start = tokens.next().span();
    Expression value = tokens.beforeText(expressions::expression);
    Expression after =
        tokens.takeOnLine("after") ? tokens.beforeText(expressions::expression) : null;
    if (tokens.peek().kind() != Token.Kind.TEXT) {
      throw tokens.fail(tokens.expected("text in quotes that says what is shown"));
    }
    return new Statement.Show(value, after, template(tokens.next()), tokens.since(start));
  }

  Template template(Token token) {
    Span span = token.span();
    String text = span.file().text();
    List<String> pieces = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (int i = span.start() + 1; i < span.end() - 1; i++) {
      char c = text.charAt(i);
      if (c != '{' || text.charAt(i + 1) == '{') {
        piece.append(c);
        i += (c == '{' || c == '}') && text.charAt(i + 1) == c ? 1 : 0;
        continue;
      }
      int close = closingBrace(span, i);
      pieces.add(Lexer.unescaped(piece.toString()));
      piece.setLength(0);
      values.add(valueInText(new Span(span.file(), i + 1, close)));
      i = close;
    }
    pieces.add(Lexer.unescaped(piece.toString()));
    return new Template(pieces, values, span);
  }

  private int closingBrace(Span text, int opening) {
    int depth = 0;
    for (int i = opening; i < text.end(); i++) {
      char c = text.file().text().charAt(i);
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    throw tokens.fail(
        Diagnostic.error(new Span(text.file(), opening, opening + 1), "this `{` is never closed")
            .help("a value in text is written `{name}`, and a plain brace `{{`"));
  }

  private Expression valueInText(Span span) {
    try {
      return Parser.parseExpression(span);
    } catch (DiagnosticException failure) {
      throw tokens.fail(failure.diagnostics().get(0));
    }
  }

  private Statement luck() {
    Span start = tokens.next().span();
    List<Expression> keys = tokens.listUntil(")", tokens.next(), expressions::expression);
    Span head = tokens.since(start);
    return new Statement.Luck(keys, block("after the keys"), head);
  }

  private Statement force() {
    Span start = tokens.next().span();
    List<Expression> rolls = new ArrayList<>();
    do {
      rolls.add(expressions.sum());
    } while (tokens.takeOnLine(","));
    Name rule = tokens.takeOnLine("in") ? tokens.qualifiedName("a rule or chart") : null;
    return new Statement.Force(rolls, rule, tokens.since(start));
  }

  private Statement sort() {
    Span start = tokens.next().span();
    Name name = tokens.name("a name for each item");
    tokens.next();
    Expression items = expressions.postfix();
    tokens.expect("by", "and a score to sort by");
    return new Statement.Sort(name, items, expressions.scores(), tokens.since(start));
  }

  private Statement report() {
    Span start = tokens.next().span();
    Name name = tokens.name("a report's name");
    List<Expression> keys = new ArrayList<>();
    while (tokens.goesOnWith("[")) {
      keys.add(expressions.index(tokens.next()));
    }
    Span target = tokens.since(name.span());
    if (keys.size() > 2) {
      throw tokens.fail(
          Diagnostic.error(target, "a report has two keys at most")
              .help("make a report of its own for each value of one of them"));
    }
    String label = tokens.optionalText();
    Expression value = new Expression.Identifier(name.text(), name.span());
    String operator = Stream.of("+=", "-=").filter(tokens::goesOnWith).findFirst().orElse("=");
    if (tokens.takeOnLine(operator)) {
      value = expressions.expression();
    } else if (tokens.goesOnWith(".") && TokenStream.isName(tokens.peek(1))) {
      String field = tokens.peek(1).text();
      throw tokens.fail(
          Diagnostic.error(tokens.peek().span(), "a report needs a plain name")
              .help("write `report " + field + " = " + target.text() + "." + field + "`"));
    } else if (!keys.isEmpty()) {
      throw tokens.fail(
          tokens
              .expected("`=` and a value to report")
              .help("write `report " + target.text() + " = " + target.text() + "`"));
    }
    return new Statement.Report(
        name, List.copyOf(keys), label, operator, value, tokens.since(start));
  }

  private Statement goal() {
    Span start = tokens.next().span();
    boolean highest = tokens.take("highest");
    if (!highest && !tokens.take("lowest")) {
      throw tokens.fail(
          tokens
              .expected("`highest` or `lowest`")
              .help("write `goal highest won`, or `goal lowest turns`"));
    }
    if (!tokens.goesOn()) {
      throw tokens.fail(tokens.expected("a report's name"));
    }
    Name report = tokens.name("a report's name");
    if (tokens.goesOn()
        && tokens.peek().kind() == Token.Kind.MARK
        && !tokens.peek().is("}")
        && !tokens.peek().is(";")) {
      throw tokens.fail(
          Diagnostic.error(tokens.peek().span(), "a goal is only the name of a report")
              .help(
                  "with a keyed report, each seat wants its own key; for anything else, `report` it first"));
    }
    return new Statement.Aim(highest, report, tokens.since(start));
  }

  private Statement input() {
    Span start = tokens.next().span();
    return new Statement.Input(param(false), tokens.since(start));
  }

  /** What follows {@code param} or {@code input}. */
  Declaration.Param param(boolean assumed) {
    Name name = tokens.qualifiedName("a name");
    TypeName type = tokens.takeOnLine(":") ? type() : null;
    Expression value = null;
    SheetSourceParser sheets = new SheetSourceParser(tokens, expressions);
    if (sheets.isNext()) {
      value = sheets.value(type, null);
    } else if (type == null || tokens.goesOnWith("=")) {
      tokens.expect("=", "and a default for `" + name + "`");
      value = tokens.beforeText(expressions::beforeIn);
    }
    Expression.RangeLiteral range = null;
    if (tokens.takeOnLine("in")) {
      Expression allowed = tokens.beforeText(expressions::range);
      if (!(allowed instanceof Expression.RangeLiteral between)) {
        throw tokens.fail(Diagnostic.error(allowed.span(), "expected a range, such as `2..6`"));
      }
      range = between;
    }
    Expression leeway = leeway();
    String text = tokens.peek().kind() == Token.Kind.TEXT ? tokens.next().text() : "";
    return new Declaration.Param(name, type, value, range, leeway, text, assumed);
  }

  private @Nullable Expression leeway() {
    if (!tokens.takeOnLine("give")) {
      return null;
    }
    tokens.expect("or", "as in `give or take 2`");
    tokens.expect("take", "as in `give or take 2`");
    return tokens.beforeText(expressions::sum);
  }
}
