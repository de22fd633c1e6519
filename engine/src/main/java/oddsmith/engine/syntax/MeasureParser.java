package oddsmith.engine.syntax;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import org.apache.commons.math3.fraction.BigFraction;

/** Reads what follows {@code expect} and {@code view}. */
record MeasureParser(TokenStream tokens, ExpressionParser expressions) {
  private static final int LONGEST_BOUND = 60;

  Declaration expect() {
    Name label = tokens.text("a label that says what is expected");
    Declaration.Subject subject = subject();
    Expression measure = measure();
    BigFraction low = null;
    BigFraction high = null;
    if (tokens.take("between")) {
      low = bound();
      tokens.expect("and", "and the upper bound");
      high = bound();
      if (low.compareTo(high) > 0) {
        throw tokens.fail(
            Diagnostic.error(tokens.since(measure.span()), "the lower bound is above the upper one")
                .help("put the smaller bound first"));
      }
    } else if (tokens.take("<=")) {
      high = bound();
    } else if (tokens.take(">=")) {
      low = bound();
    } else if (tokens.take("==")) {
      low = bound();
      high = low;
    } else {
      throw tokens.fail(
          tokens.expected("a test").help("write `between A and B`, `<= A`, `>= A` or `== A`"));
    }
    return new Declaration.Expect(label, subject, measure, low, high, tokens.since(measure.span()));
  }

  Declaration view() {
    Name title = tokens.text("a title");
    Declaration.Subject subject = subject();
    List<Expression> measures = new ArrayList<>();
    do {
      measures.add(measure());
    } while (tokens.takeOnLine(","));
    List<Declaration.Axis> axes = new ArrayList<>();
    if (tokens.take("by")) {
      do {
        Name setting = tokens.qualifiedName("an input, param, ruling or report");
        while (tokens.goesOnWith("[")) {
          String seat = expressions.index(tokens.next()).span().text();
          setting = new Name(setting + "[" + seat + "]", tokens.since(setting.span()));
        }
        axes.add(
            new Declaration.Axis(setting, tokens.takeOnLine("in") ? expressions.range() : null));
      } while (tokens.takeOnLine(","));
    }
    Name style = tokens.take("as") ? tokens.name("a kind of chart") : null;
    return new Declaration.View(title, subject, measures, axes, style);
  }

  private Expression measure() {
    Expression measure = expressions.inMeasure(expressions::sum);
    refuseGiven(tokens);
    return measure;
  }

  /** For where a whole measure has been read. */
  static void refuseGiven(TokenStream tokens) {
    if (tokens.goesOnWith("given")) {
      throw tokens.fail(
          Diagnostic.error(tokens.peek().span(), "`given` goes inside a measure's brackets")
              .help("write it as in `mean(a given b > 0)`"));
    }
  }

  private Declaration.Subject subject() {
    Name scenario = tokens.name("a scenario's name");
    List<Declaration.Given> settings =
        tokens.peek().is("(") ? tokens.listUntil(")", tokens.next(), this::given) : List.of();
    tokens.expect(":", "and what to measure");
    return new Declaration.Subject(scenario, settings);
  }

  private Declaration.Given given() {
    Span target = expressions.postfix().span();
    tokens.expect(":", "and a value");
    Span start = tokens.peek().span();
    expressions.expression();
    return new Declaration.Given(target, tokens.since(start));
  }

  private BigFraction bound() {
    Span start = tokens.peek().span();
    boolean negative = tokens.take("-");
    BigFraction value = decimal();
    if (tokens.takeOnLine("/")) {
      BigFraction divisor = decimal();
      if (divisor.getNumerator().signum() == 0) {
        throw tokens.fail(Diagnostic.error(tokens.since(start), "this bound divides by zero"));
      }
      value = value.divide(divisor);
    }
    if (tokens.takeOnLine("%")) {
      value = value.divide(100);
    }
    return negative ? value.negate() : value;
  }

  static boolean atDecimal(TokenStream tokens) {
    Token after = tokens.peek(1);
    return tokens.peek().kind() == Token.Kind.DECIMAL
        || (tokens.peek().kind() == Token.Kind.NUMBER && after.is("%") && after.touches());
  }

  Expression decimalOrPercentage() {
    Span start = tokens.peek().span();
    BigFraction value = decimal();
    return new Expression.Decimal(
        tokens.takeOnLine("%") ? value.divide(100) : value, tokens.since(start));
  }

  private BigFraction decimal() {
    Token token = tokens.peek();
    boolean numeric = token.kind() == Token.Kind.NUMBER || token.kind() == Token.Kind.DECIMAL;
    if (!numeric || token.text().length() > LONGEST_BOUND) {
      throw tokens.fail(tokens.expected("a bound, such as `0.25`, `25%` or `1/4`"));
    }
    BigDecimal number = new BigDecimal(tokens.next().text().replace("_", ""));
    return new BigFraction(number.unscaledValue(), BigInteger.TEN.pow(number.scale()));
  }
}
