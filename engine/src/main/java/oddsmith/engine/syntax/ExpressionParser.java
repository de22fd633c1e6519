package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;

/** Reads expressions, one method for each level of precedence, loosest first. */
final class ExpressionParser {
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=", "in");

  private final Cursor cursor;
  private final StatementParser statements;
  private final DiceParser dice;

  ExpressionParser(Cursor cursor, StatementParser statements, boolean timesSuffix) {
    this.cursor = cursor;
    this.statements = statements;
    this.dice = new DiceParser(cursor, this, timesSuffix);
  }

  Expression onlyExpression() {
    return cursor.within(
        true,
        () -> {
          Expression expression = expression();
          cursor.endLine();
          if (!cursor.atEnd()) {
            throw cursor.fail(cursor.expected("only one expression"));
          }
          return expression;
        });
  }

  Expression expression() {
    Expression left = conjunction();
    for (int links = 1; cursor.take("or"); links++) {
      cursor.checkChain(links);
      left = infix("or", left, conjunction());
    }
    return left;
  }

  private Expression conjunction() {
    Expression left = negation();
    for (int links = 1; cursor.take("and"); links++) {
      cursor.checkChain(links);
      left = infix("and", left, negation());
    }
    return left;
  }

  private Expression negation() {
    Span start = cursor.peek().span();
    if (cursor.take("not")) {
      return new Expression.Not(cursor.nested(this::negation), cursor.since(start));
    }
    return comparison(true);
  }

  /** A param's default, which stops before {@code in}. */
  Expression beforeIn() {
    Expression left = cursor.peek().is("not") ? negation() : comparison(false);
    if (cursor.peek().is("and") || cursor.peek().is("or")) {
      return infix(cursor.next().text(), left, expression());
    }
    return left;
  }

  private Expression comparison(boolean withIn) {
    Span start = cursor.peek().span();
    Expression left = range();
    boolean negated = cursor.goesOnWith("not") && cursor.peek(1).is("in") && cursor.take("not");
    if (!atComparison() || (!withIn && cursor.peek().is("in"))) {
      return left;
    }
    Expression compared =
        new Expression.Infix(cursor.next().text(), left, range(), cursor.since(start));
    if (atComparison()) {
      throw cursor.fail(
          Diagnostic.error(cursor.peek().span(), "comparisons don't chain")
              .help("write `a < b and b < c`, or `b in a..c`"));
    }
    return negated ? new Expression.Not(compared, compared.span()) : compared;
  }

  private boolean atComparison() {
    return cursor.goesOn()
        && cursor.peek().kind() != Token.Kind.TEXT
        && COMPARISONS.contains(cursor.peek().text());
  }

  Expression range() {
    Span start = cursor.peek().span();
    Expression low = sum();
    return cursor.takeOnLine("..") ? new Expression.Between(low, sum(), cursor.since(start)) : low;
  }

  Expression sum() {
    Span start = cursor.peek().span();
    Expression left = product();
    for (int links = 1;
        cursor.goesOnWith("-") || (cursor.goesOnWith("+") && !atOpenEnd());
        links++) {
      cursor.checkChain(links);
      left = new Expression.Infix(cursor.next().text(), left, product(), cursor.since(start));
    }
    return left;
  }

  /** The plus of a row's {@code 7+}. */
  private boolean atOpenEnd() {
    Token after = cursor.peek(1);
    return after.is("->")
        || after.is(",")
        || (after.kind() == Token.Kind.TEXT && !after.startsLine());
  }

  private Expression product() {
    Span start = cursor.peek().span();
    Expression left = signed();
    for (int links = 1;
        cursor.goesOnWith("*") || cursor.goesOnWith("/") || cursor.goesOnWith("mod");
        links++) {
      cursor.checkChain(links);
      left = new Expression.Infix(cursor.next().text(), left, signed(), cursor.since(start));
    }
    return left;
  }

  private Expression signed() {
    Span start = cursor.peek().span();
    if (cursor.take("+")) {
      return cursor.nested(this::signed);
    }
    if (!cursor.take("-")) {
      return postfix();
    }
    if (cursor.peek().kind() == Token.Kind.NUMBER) {
      return number("-" + cursor.next().text(), cursor.since(start));
    }
    return new Expression.Negate(cursor.nested(this::signed), cursor.since(start));
  }

  Expression postfix() {
    Span start = cursor.peek().span();
    Expression owner = primary();
    for (int links = 1; cursor.goesOn(); links++) {
      cursor.checkChain(links);
      Token mark = cursor.peek();
      if (cursor.take(".")) {
        owner = new Expression.Dot(owner, cursor.name("a name after `.`"), cursor.since(start));
      } else if (cursor.take("[")) {
        owner = new Expression.Index(owner, index(mark), cursor.since(start));
      } else if (mark.is("(")
          && (owner instanceof Expression.Word || owner instanceof Expression.Dot)) {
        owner = call(owner, cursor.next());
      } else {
        break;
      }
    }
    return owner;
  }

  Expression index(Token opening) {
    return cursor.within(
        true,
        () -> {
          Expression index =
              cursor.peek().is("*") ? new Expression.EveryKey(cursor.next().span()) : expression();
          cursor.close("]", opening);
          return index;
        });
  }

  private Expression call(Expression callee, Token opening) {
    if (callee instanceof Expression.Word word && atQueryInBrackets()) {
      return cursor.within(
          true,
          () -> {
            Expression.Each each = each();
            Expression value = cursor.take(":") ? expression() : null;
            cursor.close(")", opening);
            return new Expression.Query(
                new Name(word.text(), word.span()), each, value, null, cursor.since(word.span()));
          });
    }
    List<Expression.Argument> arguments = cursor.listUntil(")", opening, this::argument);
    return new Expression.Call(callee, arguments, cursor.since(callee.span()));
  }

  /**
   * Whether {@code name in} comes next, with {@code where} or a colon before the bracket closes.
   */
  private boolean atQueryInBrackets() {
    if (!Cursor.isName(cursor.peek()) || !cursor.peek(1).is("in")) {
      return false;
    }
    int depth = 0;
    for (int ahead = 3; cursor.peek(ahead - 1).kind() != Token.Kind.END; ahead++) {
      Token last = cursor.peek(ahead - 1);
      depth += last.is("(") || last.is("[") || last.is("{") ? 1 : 0;
      depth -= last.is(")") || last.is("]") || last.is("}") ? 1 : 0;
      if (depth < 0 || (depth == 0 && (last.is(",") || last.is("and") || last.is("or")))) {
        return false;
      }
      if (depth == 0 && (cursor.peek(ahead).is("where") || cursor.peek(ahead).is(":"))) {
        return true;
      }
    }
    return false;
  }

  private Expression.Argument argument() {
    Name name = null;
    if (Cursor.isName(cursor.peek()) && cursor.peek(1).is(":")) {
      name = cursor.name("a name");
      cursor.next();
    } else if (cursor.peek().is("ref")
        && Cursor.isName(cursor.peek(1))
        && !cursor.peek(1).is("mod")) {
      // Saying `ref` at the call as well is harmless.
      cursor.next();
    }
    return new Expression.Argument(name, expression());
  }

  Expression.Each each() {
    Name name = cursor.name("a name for each item");
    cursor.expect("in", "after `" + name + "`");
    Expression source = range();
    return new Expression.Each(name, source, takeClause("where") ? expression() : null);
  }

  /** Takes a word that may start a line, unless that line sets a variable of the same name. */
  boolean takeClause(String word) {
    Token after = cursor.peek(1);
    boolean isVariable = after.is("=") || after.is("+=") || after.is("-=") || after.is("->");
    return !isVariable && cursor.take(word);
  }

  private Expression primary() {
    Token token = cursor.peek();
    if (token.kind() == Token.Kind.NUMBER) {
      return number(cursor.next().text(), token.span());
    } else if (token.kind() == Token.Kind.DICE) {
      return dice.term(null, token.span());
    } else if (token.kind() == Token.Kind.TEXT) {
      return new Expression.Text(cursor.next().text(), token.span());
    } else if (token.kind() == Token.Kind.DECIMAL) {
      throw cursor.fail(
          Diagnostic.error(
                  token.span(),
                  "rules work in whole numbers, so " + token.described() + " can't be used")
              .help("count in halves or hundredths, or use `chance(1, 4)` for a probability"));
    } else if (cursor.take("(")) {
      return bracketed(token);
    } else if (cursor.take("[")) {
      return items(token);
    } else if (token.is("true") || token.is("false")) {
      return new Expression.Truth(cursor.next().is("true"), token.span());
    } else if (token.is("if")) {
      return conditional(1);
    } else if (token.is("match")
        && ((startsOperand(cursor.peek(1)) || negativeFollows()) || rowsAfterBrackets())) {
      cursor.next();
      return new Expression.Match(cursor.nested(this::expression), statements.rows(), token.span());
    } else if (atQuery()) {
      return cursor.nested(this::query);
    } else if (Cursor.isName(token) && !cursor.atDeclaration()) {
      return new Expression.Word(cursor.next().text(), token.span());
    }
    throw cursor.fail(cursor.expected("a value"));
  }

  private Expression items(Token opening) {
    List<Expression.Copies> parts = cursor.listUntil("]", opening, this::copies);
    Span span = cursor.since(opening.span());
    return parts.stream().anyMatch(part -> part.count() != null)
        ? new Expression.Deck(parts, span)
        : new Expression.Items(parts.stream().map(Expression.Copies::item).toList(), span);
  }

  private Expression.Copies copies() {
    Expression first = expression();
    if (cursor.peek().text().matches("[xX]") && startsOperand(cursor.peek(1))) {
      throw cursor.fail(
          cursor.expected("`,` or `]`").help("several of one item are written `4 of ace`"));
    }
    return cursor.take("of")
        ? new Expression.Copies(first, expression())
        : new Expression.Copies(null, first);
  }

  /** Tells {@code match -x} from a subtraction, which has a space on both sides or on neither. */
  private boolean negativeFollows() {
    Token sign = cursor.peek(1);
    return sign.is("-") && !sign.startsLine() && !sign.touches() && cursor.peek(2).touches();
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
    int first = cursor.braceAfterBrackets() + 1;
    for (int ahead = first + 1; first > 1 && !cursor.peek(ahead).startsLine(); ahead++) {
      Token token = cursor.peek(ahead);
      if (token.is("->") || token.is("{") || token.is("}") || token.is(";")) {
        return token.is("->");
      }
    }
    return false;
  }

  private Expression bracketed(Token opening) {
    List<Expression> items = cursor.listUntil(")", opening, this::expression);
    if (items.isEmpty()) {
      throw cursor.fail(
          Diagnostic.error(cursor.since(opening.span()), "there is nothing in these brackets"));
    }
    if (items.size() > 1) {
      return new Expression.Several(items, cursor.since(opening.span()));
    }
    boolean countsDice = cursor.peek().kind() == Token.Kind.DICE && cursor.peek().touches();
    return countsDice ? dice.term(items.get(0), opening.span()) : items.get(0);
  }

  private Expression conditional(int links) {
    cursor.checkChain(links);
    Span start = cursor.next().span();
    Expression condition = cursor.nested(this::expression);
    Block then = statements.block("after the condition");
    Block otherwise = null;
    if (takeElse()) {
      if (cursor.peek().is("if")) {
        Expression next = conditional(links + 1);
        otherwise = new Block(List.of(new Statement.Evaluate(next, next.span())), next.span());
      } else {
        otherwise = statements.block("after `else`");
      }
    }
    return new Expression.If(condition, then, otherwise, cursor.since(start));
  }

  /** Takes an {@code else}, unless it heads the next row of a chart or match. */
  private boolean takeElse() {
    return !cursor.peek(1).is("->")
        && cursor.peek(1).kind() != Token.Kind.TEXT
        && cursor.take("else");
  }

  private boolean atQuery() {
    Token word = cursor.peek();
    Token item = cursor.peek(1);
    return (word.is("any") || word.is("best") || word.is("pick"))
        && Cursor.isName(item)
        && !item.startsLine()
        && cursor.peek(2).is("in");
  }

  private Expression query() {
    Name word = cursor.name("a word");
    Expression.Each each = each();
    Expression score = null;
    if (word.text().equals("best")) {
      cursor.expect("by", "and a score to choose by");
      score = expression();
      if (each.filter() == null && takeClause("where")) {
        each = new Expression.Each(each.name(), each.source(), expression());
      }
    }
    Expression otherwise = !word.text().equals("any") && takeElse() ? expression() : null;
    return new Expression.Query(word, each, score, otherwise, cursor.since(word.span()));
  }

  Expression.Literal number(String digits, Span span) {
    try {
      return new Expression.Literal(Integer.parseInt(digits), span);
    } catch (NumberFormatException e) {
      throw cursor.fail(
          Diagnostic.error(span, "this number is too large to hold")
              .note(
                  "a number must lie between -2,147,483,648 and 2,147,483,647, or it would overflow"));
    }
  }

  private Expression infix(String operator, Expression left, Expression right) {
    return new Expression.Infix(operator, left, right, cursor.since(left.span()));
  }
}
