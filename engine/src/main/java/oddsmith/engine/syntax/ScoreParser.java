package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Span;

/** Reads what follows {@code by}. Its words are keywords only where they couldn't be names. */
record ScoreParser(TokenStream tokens, ExpressionParser expressions) {
  /** Words that carry on from a value, and so show that the word before them is one. */
  private static final List<String> AFTER_A_VALUE =
      List.of("mod", "then", "for", "of", "given", "weighted");

  /** One plain score as it is, and anything more as {@link Expression.Scores}. */
  Expression scores() {
    Span start = tokens.peek().span();
    List<Expression.Score> scores = new ArrayList<>();
    do {
      tokens.checkChain(scores.size());
      boolean directed = (tokens.peek().is("highest") || tokens.peek().is("lowest")) && atScore();
      String direction = directed ? tokens.next().text() : "";
      scores.add(new Expression.Score(direction, expressions.expression()));
    } while ((tokens.goesOn() || atScore()) && expressions.takeClause("then"));
    return scores.size() == 1 && scores.get(0).direction().isEmpty()
        ? scores.get(0).value()
        : new Expression.Scores(scores, tokens.since(start));
  }

  /** Whether the token after the next can only be the start of a score. */
  private boolean atScore() {
    Token first = tokens.peek(1);
    return ExpressionParser.startsOperand(first)
        && first.kind() != Token.Kind.MARK
        && first.kind() != Token.Kind.TEXT
        && !AFTER_A_VALUE.contains(first.text())
        && !(first.is("not") && tokens.peek(2).is("in"));
  }
}
