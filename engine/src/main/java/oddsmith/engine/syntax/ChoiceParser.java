package oddsmith.engine.syntax;

import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;

/** Reads {@code choose}, which is a keyword only where it couldn't be a name. */
record ChoiceParser(TokenStream tokens, ExpressionParser expressions) {

  boolean atChoice() {
    if (!tokens.peek().is("choose")) {
      return false;
    }
    if (atItems(1) || (isMarked() && (atItems(2) || isText(2)))) {
      return true;
    }
    // In `assert choose "Must choose"` the text belongs to the statement.
    Token after = tokens.peek(2);
    boolean clauseFollows = !after.startsLine() && (after.is("for") || after.is("by"));
    return isText(1) && (!tokens.textMayFollow() || clauseFollows || atItems(2));
  }

  private boolean isMarked() {
    return tokens.peek(1).is("carefully") && !tokens.peek(1).startsLine() && !atItems(1);
  }

  private boolean isText(int ahead) {
    return tokens.peek(ahead).kind() == Token.Kind.TEXT && !tokens.peek(ahead).startsLine();
  }

  private boolean atItems(int ahead) {
    Token item = tokens.peek(ahead);
    return TokenStream.isName(item) && !item.startsLine() && tokens.peek(ahead + 1).is("in");
  }

  Expression choice() {
    boolean careful = isMarked();
    Span start = tokens.next().span();
    if (careful) {
      tokens.next();
    }
    String label = tokens.optionalText();
    Expression.Each each = atItems(0) ? expressions.each() : null;
    if (label.isBlank()) {
      label = each == null ? "Yes or no?" : each.name().span().to(each.source().span()).text();
    }
    Expression seat = null;
    Expression habit = null;
    while (true) {
      if (seat == null && atSeat()) {
        tokens.next();
        seat = expressions.sum();
      } else if (habit == null && expressions.takeClause("by")) {
        habit = each == null ? expressions.expression() : expressions.scores();
      } else if (each != null && each.filter() == null && expressions.takeClause("where")) {
        each = new Expression.Each(each.name(), each.source(), expressions.expression());
      } else {
        break;
      }
    }
    if (each == null && (tokens.goesOnWith("where") || tokens.goesOnWith("else"))) {
      throw tokens.fail(
          Diagnostic.error(
                  tokens.peek().span(), "a yes-or-no choice has no " + tokens.peek().described())
              .help("to offer it only at times, write `condition and choose ...`"));
    }
    Expression otherwise = each != null && expressions.takeElse() ? expressions.expression() : null;
    return new Expression.Choice(label, careful, each, seat, habit, otherwise, tokens.since(start));
  }

  /** A {@code for} on a new line may start a loop instead, or be a variable. */
  private boolean atSeat() {
    return tokens.peek().is("for")
        && (tokens.goesOn() || (ExpressionParser.startsOperand(tokens.peek(1)) && !atItems(1)));
  }
}
