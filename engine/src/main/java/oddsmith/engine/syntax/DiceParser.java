package oddsmith.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Reads a dice term, and refuses the forms that other dice tools read in two ways. */
record DiceParser(TokenStream tokens, ExpressionParser expressions, boolean timesSuffix) {
  private static final List<String> TESTS = List.of("=", "==", "<", "<=", ">", ">=");

  /** Reads from the dice token on. A count in brackets has been read already. */
  Expression term(@Nullable Expression bracketedCount, Span start) {
    Token head = tokens.next();
    int d = head.text().toLowerCase(Locale.ROOT).indexOf('d');
    if (bracketedCount != null && d > 0) {
      throw tokens.fail(
          Diagnostic.error(tokens.since(start), "this dice term has two counts")
              .help("write `(2 * n)d6` for more dice, or `n * 2d6` to multiply the total"));
    }
    Expression count =
        bracketedCount != null
            ? bracketedCount
            : expressions.number(d == 0 ? "1" : head.text().substring(0, d), head.span());
    String afterD = head.text().substring(d + 1);
    Expression.Die die = dieOf(afterD, head);
    List<Expression> sides = sides(die, afterD, head);
    List<Expression.Suffix> suffixes = new ArrayList<>();
    while (tokens.peek().kind() == Token.Kind.SUFFIX && !atTimes()) {
      tokens.checkChain(suffixes.size());
      Expression.Suffix suffix = suffix(tokens.since(start).text());
      if (!suffix.keepsOrDrops() && suffixes.stream().anyMatch(Expression.Suffix::addsDice)) {
        throw tokens.fail(
            Diagnostic.error(suffix.span(), "after `e`, dice can only be kept or dropped")
                .help("write a reroll first, as in `5d10ro1e`, and several faces as `5d10e>=9`"));
      }
      suffixes.add(suffix);
    }
    Expression term = new Expression.Dice(count, die, sides, suffixes, tokens.since(start));
    return atTimes() ? times(term) : term;
  }

  /** Reads a suffix that follows a bracket, as in {@code pool(d8, 2d6)kh2}. */
  Expression kept(Expression dice, Span start) {
    Expression.Suffix suffix = atTimes() ? null : suffix(tokens.since(start).text());
    if (suffix == null || !suffix.keepsOrDrops()) {
      throw tokens.fail(
          Diagnostic.error(
                  suffix == null ? tokens.peek().span() : suffix.span(),
                  "after a bracket, dice can only be kept or dropped")
              .help("put other suffixes on the dice inside, as in `pool(d8!, 2d6!)kh2`"));
    }
    return new Expression.Kept(dice, suffix, tokens.since(start));
  }

  private Expression.Die dieOf(String sides, Token head) {
    if (sides.length() > 3 && sides.replace("6", "").isEmpty()) {
      throw tokens.fail(
          Diagnostic.error(head.span(), head.described() + " could mean two things")
              .help(
                  "for a d6 in each digit, write `d666 * 10 + d6`; for a die with that many sides, `d("
                      + sides
                      + ")`"));
    }
    return switch (sides) {
      case "66" -> Expression.Die.D66;
      case "666" -> Expression.Die.D666;
      case "F", "f" -> Expression.Die.FUDGE;
      default ->
          sides.isEmpty() && tokens.peek().is("{")
              ? Expression.Die.LISTED
              : Expression.Die.NUMBERED;
    };
  }

  private List<Expression> sides(Expression.Die die, String written, Token head) {
    return switch (die) {
      case LISTED -> tokens.listUntil("}", tokens.next(), expressions::expression);
      case NUMBERED -> List.of(number(written.equals("%") ? "100" : written, head));
      default -> List.of();
    };
  }

  private Expression number(String digits, Token token) {
    if (!digits.isEmpty()) {
      return expressions.number(digits, token.span());
    }
    return restOfBrackets(tokens.next());
  }

  private Expression restOfBrackets(Token opening) {
    return tokens.within(
        true,
        () -> {
          Expression inner = expressions.expression();
          tokens.close(")", opening);
          return inner;
        });
  }

  private Expression.Suffix suffix(String before) {
    Token token = tokens.next();
    String text = token.text();
    int letters = 1;
    while (letters < text.length() && "!hlo".indexOf(text.charAt(letters)) >= 0) {
      letters++;
    }
    int marks = letters;
    while (marks < text.length() && !DiceScanner.isDigit(text.charAt(marks))) {
      marks++;
    }
    String action = text.substring(0, letters);
    String comparison = text.substring(letters, marks);
    String digits = text.substring(marks);
    refuseIfAmbiguous(token, action, before, digits);
    boolean bracketed = tokens.peek().is("(") && tokens.peek().touches();
    boolean explodes = action.startsWith("!") || action.startsWith("e");
    boolean bare = digits.isEmpty() && !bracketed;
    if (bare && explodes && comparison.isEmpty()) {
      refuseAfterExplosion(token, before);
      return new Expression.Suffix(action, "", number("1", token), token.span());
    }
    if (bare && (explodes || action.startsWith("r"))) {
      String what = explodes ? "explosion" : "reroll";
      List<String> tests = explodes ? List.of("6", ">=5") : List.of("1", "<3");
      throw tokens.fail(
          Diagnostic.error(
                  token.span(), "this " + what + " doesn't say which faces are rolled again")
              .help(
                  "write `%s%s` or `%1$s%s`"
                      .formatted(before + action, tests.get(0), tests.get(1))));
    }
    Expression number;
    if (digits.isEmpty() && bracketed) {
      Token opening = tokens.next();
      if (explodes && comparison.isEmpty() && atTest()) {
        comparison = tokens.next().text();
      }
      number = restOfBrackets(opening);
    } else {
      number = number(bare ? "1" : digits, token);
    }
    return new Expression.Suffix(
        action,
        comparison.replace("=", "").isEmpty() ? "==" : comparison,
        number,
        tokens.since(token.span()));
  }

  private boolean atTest() {
    return TESTS.stream().anyMatch(tokens.peek()::is);
  }

  private void refuseIfAmbiguous(Token token, String action, String before, String digits) {
    Diagnostic twoReadings =
        Diagnostic.error(token.span(), "`" + before + token.text() + "` could mean two things");
    if (action.equals("k")) {
      throw tokens.fail(
          twoReadings
              .help(
                  "to keep the highest "
                      + digits
                      + ", write `"
                      + before
                      + "kh"
                      + digits
                      + "`; the lowest, `"
                      + before
                      + "kl"
                      + digits
                      + "`")
              .help(
                  "for the dice that show "
                      + digits
                      + ", write `count("
                      + before
                      + " == "
                      + digits
                      + ")`"));
    }
    if (action.equals("d")) {
      throw tokens.fail(
          twoReadings
              .help(
                  "to drop the lowest "
                      + digits
                      + ", write `"
                      + before
                      + "dl"
                      + digits
                      + "`; the highest, `"
                      + before
                      + "dh"
                      + digits
                      + "`")
              .help(
                  "to roll "
                      + before
                      + " dice of "
                      + digits
                      + " sides, write `("
                      + before
                      + ")d"
                      + digits
                      + "`"));
    }
  }

  /** In other tools, a test that touches the {@code !} says which faces explode. */
  private void refuseAfterExplosion(Token token, String before) {
    Token after = tokens.peek();
    if (after.kind() == Token.Kind.SUFFIX
        && after.text().startsWith("!")
        && token.text().endsWith("!")) {
      throw tokens.fail(
          Diagnostic.error(after.span(), "a die explodes with `!` or `!!`")
              .help("`" + before + "!` already adds the extra rolls into the same die"));
    }
    if (!after.touches() || !atTest()) {
      return;
    }
    String comparison = tokens.next().is("=") ? "==" : after.text();
    String face = expressions.sum().span().text();
    String test = comparison + " " + face;
    Span span = tokens.since(token.span());
    Diagnostic twoReadings =
        Diagnostic.error(span, "`" + before + span.text() + "` could mean two things");
    if (comparison.equals("==")) {
      twoReadings =
          twoReadings.help(
              "for a roll that isn't " + face + ", write `" + before + " != " + face + "`");
    }
    throw tokens.fail(
        twoReadings
            .help("to test the total, write `" + before + token.text() + " " + test + "`")
            .help(
                "to roll again and add on each face "
                    + test
                    + ", write `"
                    + before
                    + token.text()
                    + "("
                    + comparison
                    + face
                    + ")`"));
  }

  private boolean atTimes() {
    return tokens.peek().kind() == Token.Kind.SUFFIX
        && Character.toLowerCase(tokens.peek().text().charAt(0)) == 'x';
  }

  private Expression times(Expression term) {
    Token token = tokens.next();
    String factor = token.text().substring(1);
    if (!timesSuffix) {
      throw tokens.fail(
          Diagnostic.error(token.span(), "in a pack, `x` doesn't multiply")
              .help("write `" + term.span().text() + " * " + factor + "`"));
    }
    return new Expression.Infix(
        "*", term, expressions.number(factor, token.span()), tokens.since(term.span()));
  }
}
