package oddsmith.engine.syntax;

import java.util.List;
import java.util.function.Supplier;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;

/** Reads expressions, one method for each level of precedence, loosest first. */
final class ExpressionParser {
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=", "in");

  private final TokenStream tokens;
  private final StatementParser statements;
  private final DiceParser dice;
  private final ChoiceParser choices;
  private boolean inMeasure;

  ExpressionParser(TokenStream tokens, StatementParser statements, boolean timesSuffix) {
    this.tokens = tokens;
    this.statements = statements;
    this.choices = new ChoiceParser(tokens, this);
    this.dice = new DiceParser(tokens, this, timesSuffix);
  }

  Expression onlyExpression() {
    return tokens.within(
        true,
        () -> {
          Expression expression = expression();
          if (inMeasure) {
            MeasureParser.refuseGiven(tokens);
          }
          tokens.endLine();
          if (!tokens.atEnd()) {
            throw tokens.fail(tokens.expected("only one expression"));
          }
          return dice.timesSuffix() ? totalled(expression) : expression;
        });
  }

  /** Dice that are typed alone stand for their total, so {@code pool(d8, 2d6)} does too. */
  private static Expression totalled(Expression expression) {
    Span span = expression.span();
    return expression instanceof Expression.Call call
            && call.callee() instanceof Expression.Identifier word
            && List.of("pool", "cancel", "different").contains(word.text())
        ? new Expression.Call(
            new Expression.Identifier("sum", span),
            List.of(new Expression.Argument(null, expression)),
            span)
        : expression;
  }

  /** Reads something in which decimals, percentages and {@code given} can stand. */
  Expression inMeasure(Supplier<Expression> reading) {
    inMeasure = true;
    try {
      return reading.get();
    } finally {
      inMeasure = false;
    }
  }

  Expression expression() {
    Expression left = conjunction();
    for (int links = 1; tokens.take("or"); links++) {
      tokens.checkChain(links);
      left = infix("or", left, conjunction());
    }
    return left;
  }

  private Expression conjunction() {
    Expression left = negation();
    for (int links = 1; tokens.take("and"); links++) {
      tokens.checkChain(links);
      left = infix("and", left, negation());
    }
    return left;
  }

  private Expression negation() {
    Span start = tokens.peek().span();
    if (tokens.take("not")) {
      return new Expression.Not(tokens.nested(this::negation), tokens.since(start));
    }
    return comparison(true);
  }

  /** A param's default, which stops before {@code in}. */
  Expression beforeIn() {
    Expression left = tokens.peek().is("not") ? negation() : comparison(false);
    if (tokens.peek().is("and") || tokens.peek().is("or")) {
      return infix(tokens.next().text(), left, expression());
    }
    return left;
  }

  private Expression comparison(boolean withIn) {
    Span start = tokens.peek().span();
    Expression left = range();
    boolean negated = tokens.goesOnWith("not") && tokens.peek(1).is("in") && tokens.take("not");
    if (!atComparison() || (!withIn && tokens.peek().is("in"))) {
      return left;
    }
    Expression compared =
        new Expression.Infix(tokens.next().text(), left, range(), tokens.since(start));
    if (atComparison()) {
      throw tokens.fail(
          Diagnostic.error(tokens.peek().span(), "comparisons don't chain")
              .help("write `a < b and b < c`, or `b in a..c`"));
    }
    return negated ? new Expression.Not(compared, compared.span()) : compared;
  }

  private boolean atComparison() {
    return tokens.goesOn()
        && tokens.peek().kind() != Token.Kind.TEXT
        && COMPARISONS.contains(tokens.peek().text());
  }

  Expression range() {
    Span start = tokens.peek().span();
    Expression low = sum();
    return tokens.takeOnLine("..")
        ? new Expression.RangeLiteral(low, sum(), tokens.since(start))
        : low;
  }

  Expression sum() {
    Span start = tokens.peek().span();
    Expression left = product();
    for (int links = 1;
        tokens.goesOnWith("-") || (tokens.goesOnWith("+") && !atOpenEnd());
        links++) {
      tokens.checkChain(links);
      left = new Expression.Infix(tokens.next().text(), left, product(), tokens.since(start));
    }
    return left;
  }

  /** The plus of a row's {@code 7+}. */
  private boolean atOpenEnd() {
    Token after = tokens.peek(1);
    return after.is("->")
        || after.is(",")
        || (after.kind() == Token.Kind.TEXT && !after.startsLine());
  }

  private Expression product() {
    Span start = tokens.peek().span();
    Expression left = signed();
    for (int links = 1;
        tokens.goesOnWith("*") || tokens.goesOnWith("/") || tokens.goesOnWith("mod");
        links++) {
      tokens.checkChain(links);
      left = new Expression.Infix(tokens.next().text(), left, signed(), tokens.since(start));
    }
    return left;
  }

  private Expression signed() {
    Span start = tokens.peek().span();
    if (tokens.take("+")) {
      return tokens.nested(this::signed);
    }
    if (!tokens.take("-")) {
      return postfix();
    }
    if (tokens.peek().kind() == Token.Kind.NUMBER
        && !(inMeasure && MeasureParser.atDecimal(tokens))) {
      return number("-" + tokens.next().text(), tokens.since(start));
    }
    return new Expression.Negate(tokens.nested(this::signed), tokens.since(start));
  }

  Expression postfix() {
    Span start = tokens.peek().span();
    Expression owner = primary();
    for (int links = 1; tokens.goesOn(); links++) {
      tokens.checkChain(links);
      Token mark = tokens.peek();
      if (tokens.take(".")) {
        owner = new Expression.Dot(owner, tokens.name("a name after `.`"), tokens.since(start));
      } else if (tokens.take("[")) {
        owner = new Expression.Index(owner, index(mark), tokens.since(start));
      } else if (mark.is("(")
          && (owner instanceof Expression.Identifier || owner instanceof Expression.Dot)) {
        owner = call(owner, tokens.next());
      } else if (mark.kind() == Token.Kind.SUFFIX) {
        owner = dice.kept(owner, start);
      } else {
        break;
      }
    }
    return owner;
  }

  Expression index(Token opening) {
    return tokens.within(
        true,
        () -> {
          Expression index =
              tokens.peek().is("*") ? new Expression.EveryKey(tokens.next().span()) : expression();
          tokens.close("]", opening);
          return index;
        });
  }

  private Expression call(Expression callee, Token opening) {
    if (callee instanceof Expression.Identifier word && atQueryInBrackets()) {
      return tokens.within(
          true,
          () -> {
            Expression.Each each = each();
            Expression value = tokens.take(":") ? expression() : null;
            tokens.close(")", opening);
            return new Expression.Aggregate(
                new Name(word.text(), word.span()), each, value, null, tokens.since(word.span()));
          });
    }
    List<Expression.Argument> arguments = tokens.listUntil(")", opening, this::argument);
    return new Expression.Call(callee, arguments, tokens.since(callee.span()));
  }

  /**
   * Whether {@code name in} comes next, with {@code where} or a colon before the bracket closes.
   */
  private boolean atQueryInBrackets() {
    if (!TokenStream.isName(tokens.peek()) || !tokens.peek(1).is("in")) {
      return false;
    }
    int depth = 0;
    for (int ahead = 3; tokens.peek(ahead - 1).kind() != Token.Kind.END; ahead++) {
      Token last = tokens.peek(ahead - 1);
      depth += last.is("(") || last.is("[") || last.is("{") ? 1 : 0;
      depth -= last.is(")") || last.is("]") || last.is("}") ? 1 : 0;
      if (depth < 0 || (depth == 0 && (last.is(",") || last.is("and") || last.is("or")))) {
        return false;
      }
      if (depth == 0 && (tokens.peek(ahead).is("where") || tokens.peek(ahead).is(":"))) {
        return true;
      }
    }
    return false;
  }

  private Expression.Argument argument() {
    Name name = null;
    if (TokenStream.isName(tokens.peek()) && tokens.peek(1).is(":")) {
      name = tokens.name("a name");
      tokens.next();
    } else if (tokens.peek().is("ref")
        && TokenStream.isName(tokens.peek(1))
        && !tokens.peek(1).is("mod")) {
      // Saying `ref` at the call as well is harmless.
      tokens.next();
    }
    Span start = tokens.peek().span();
    Expression value = expression();
    if (inMeasure && tokens.take("given")) {
      value = new Expression.Infix("given", value, expression(), tokens.since(start));
    }
    return new Expression.Argument(name, value);
  }

  Expression.Each each() {
    Name name = tokens.name("a name for each item");
    tokens.expect("in", "after `" + name + "`");
    Expression source = range();
    return new Expression.Each(name, source, takeClause("where") ? expression() : null);
  }

  /** Takes a word that may start a line, unless that line sets a variable of the same name. */
  boolean takeClause(String word) {
    Token after = tokens.peek(1);
    boolean isVariable = after.is("=") || after.is("+=") || after.is("-=") || after.is("->");
    return !isVariable && tokens.take(word);
  }

  private Expression primary() {
    Token token = tokens.peek();
    if (inMeasure && MeasureParser.atDecimal(tokens)) {
      return new MeasureParser(tokens, this).decimalOrPercentage();
    } else if (token.kind() == Token.Kind.NUMBER) {
      return number(tokens.next().text(), token.span());
    } else if (token.kind() == Token.Kind.DICE) {
      return dice.term(null, token.span());
    } else if (token.kind() == Token.Kind.TEXT) {
      return new Expression.Text(tokens.next().text(), token.span());
    } else if (token.kind() == Token.Kind.DECIMAL) {
      throw tokens.fail(
          Diagnostic.error(
                  token.span(),
                  "rules work in whole numbers, so " + token.described() + " can't be used")
              .help("count in halves or hundredths, or use `chance(1, 4)` for a probability"));
    } else if (tokens.take("(")) {
      return bracketed(token);
    } else if (tokens.take("[")) {
      return items(token);
    } else if (token.is("true") || token.is("false")) {
      return new Expression.BoolLiteral(tokens.next().is("true"), token.span());
    } else if (token.is("if")) {
      return conditional(1);
    } else if (token.is("match")
        && ((startsOperand(tokens.peek(1)) || negativeFollows()) || rowsAfterBrackets())) {
      tokens.next();
      return new Expression.Match(tokens.nested(this::expression), statements.rows(), token.span());
    } else if (choices.atChoice()) {
      return tokens.nested(choices::choice);
    } else if (atQuery()) {
      return tokens.nested(this::query);
    } else if (TokenStream.isName(token) && !tokens.atDeclaration()) {
      return new Expression.Identifier(tokens.next().text(), token.span());
    }
    throw tokens.fail(tokens.expected("a value"));
  }

  private Expression items(Token opening) {
    List<Expression.Copies> parts = tokens.listUntil("]", opening, this::copies);
    Span span = tokens.since(opening.span());
    return parts.stream().anyMatch(part -> part.count() != null)
        ? new Expression.Deck(parts, span)
        : new Expression.ArrayLiteral(parts.stream().map(Expression.Copies::item).toList(), span);
  }

  private Expression.Copies copies() {
    Expression first = expression();
    if (tokens.peek().text().matches("[xX]") && startsOperand(tokens.peek(1))) {
      throw tokens.fail(
          tokens.expected("`,` or `]`").help("several of one item are written `4 of ace`"));
    }
    return tokens.take("of")
        ? new Expression.Copies(first, expression())
        : new Expression.Copies(null, first);
  }

  /** Tells {@code match -x} from a subtraction, which has a space on both sides or on neither. */
  private boolean negativeFollows() {
    Token sign = tokens.peek(1);
    return sign.is("-") && !sign.startsLine() && !sign.touches() && tokens.peek(2).touches();
  }

  /** Whether a token after a contextual keyword shows it to be the keyword and not a name. */
  static boolean startsOperand(Token token) {
    if (token.startsLine()) {
      return false;
    }
    return switch (token.kind()) {
      case NUMBER, DECIMAL, DICE, TEXT, BAD -> true;
      case WORD -> !List.of("and", "or", "in", "else", "where", "by").contains(token.text());
      default -> !token.touches() && (token.is("(") || token.is("["));
    };
  }

  /**
   * Tells {@code match(x) { 1 -> a }} from a call of a rule called {@code match}, before a block.
   */
  private boolean rowsAfterBrackets() {
    int first = tokens.braceAfterBrackets() + 1;
    for (int ahead = first + 1; first > 1 && !tokens.peek(ahead).startsLine(); ahead++) {
      Token token = tokens.peek(ahead);
      if (token.is("->") || token.is("{") || token.is("}") || token.is(";")) {
        return token.is("->");
      }
    }
    return false;
  }

  private Expression bracketed(Token opening) {
    List<Expression> items = tokens.listUntil(")", opening, this::expression);
    if (items.isEmpty()) {
      throw tokens.fail(
          Diagnostic.error(tokens.since(opening.span()), "there is nothing in these brackets"));
    }
    if (items.size() > 1) {
      return new Expression.Tuple(items, tokens.since(opening.span()));
    }
    boolean countsDice = tokens.peek().kind() == Token.Kind.DICE && tokens.peek().touches();
    return countsDice ? dice.term(items.get(0), opening.span()) : items.get(0);
  }

  private Expression conditional(int links) {
    tokens.checkChain(links);
    Span start = tokens.next().span();
    Expression condition = tokens.nested(this::expression);
    StatementBlock then = statements.block("after the condition");
    StatementBlock otherwise = null;
    if (takeElse()) {
      if (tokens.peek().is("if")) {
        Expression next = conditional(links + 1);
        otherwise =
            new StatementBlock(List.of(new Statement.Evaluate(next, next.span())), next.span());
      } else {
        otherwise = statements.block("after `else`");
      }
    }
    return new Expression.If(condition, then, otherwise, tokens.since(start));
  }

  /** Takes an {@code else}, unless it heads the next row of a chart or match. */
  boolean takeElse() {
    return !tokens.peek(1).is("->")
        && tokens.peek(1).kind() != Token.Kind.TEXT
        && tokens.take("else");
  }

  private boolean atQuery() {
    Token word = tokens.peek();
    Token item = tokens.peek(1);
    return (word.is("any") || word.is("best") || word.is("pick"))
        && TokenStream.isName(item)
        && !item.startsLine()
        && tokens.peek(2).is("in");
  }

  private Expression query() {
    Name word = tokens.name("a word");
    Expression.Each each = each();
    Expression score = null;
    if (word.text().equals("best")) {
      tokens.expect("by", "and a score to choose by");
      score = scores();
    } else if (word.text().equals("pick") && tokens.peek(1).is("by") && tokens.take("weighted")) {
      tokens.next();
      score = expression();
    }
    if (score != null && each.filter() == null && takeClause("where")) {
      each = new Expression.Each(each.name(), each.source(), expression());
    }
    Expression otherwise = !word.text().equals("any") && takeElse() ? expression() : null;
    return new Expression.Aggregate(word, each, score, otherwise, tokens.since(word.span()));
  }

  /** What follows the {@code by} of a {@code sort}, {@code best} or {@code choose}. */
  Expression scores() {
    return new ScoreParser(tokens, this).scores();
  }

  Expression.Literal number(String digits, Span span) {
    try {
      return new Expression.Literal(Integer.parseInt(digits), span);
    } catch (NumberFormatException e) {
      throw tokens.fail(
          Diagnostic.error(span, "this number is too large to hold")
              .note(
                  "a number must lie between -2,147,483,648 and 2,147,483,647, or it would overflow"));
    }
  }

  private Expression infix(String operator, Expression left, Expression right) {
    return new Expression.Infix(operator, left, right, tokens.since(left.span()));
  }
}
