package oddsmith.engine.syntax;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import org.apache.commons.math3.fraction.BigFraction;

/** Reads what follows {@code expect} and {@code view}. */
final class MeasureParser {
  private static final int LONGEST_BOUND = 60;

  private final Cursor cursor;
  private final ExpressionParser expressions;

  MeasureParser(Cursor cursor, ExpressionParser expressions) {
    this.cursor = cursor;
    this.expressions = expressions;
  }

  Declaration expect() {
    Name label = cursor.text("a label that says what is expected");
    Declaration.Subject subject = subject();
    Expression measure = expressions.postfix();
    BigFraction low = null;
    BigFraction high = null;
    if (cursor.take("between")) {
      low = bound();
      cursor.expect("and", "and the upper bound");
      high = bound();
      if (low.compareTo(high) > 0) {
        throw cursor.fail(
            Diagnostic.error(cursor.since(measure.span()), "the lower bound is above the upper one")
                .help("put the smaller bound first"));
      }
    } else if (cursor.take("<=")) {
      high = bound();
    } else if (cursor.take(">=")) {
      low = bound();
    } else if (cursor.take("==")) {
      low = bound();
      high = low;
    } else {
      throw cursor.fail(
          cursor.expected("a test").help("write `between A and B`, `<= A`, `>= A` or `== A`"));
    }
    return new Declaration.Expect(label, subject, measure, low, high, cursor.since(measure.span()));
  }

  Declaration view() {
    Name title = cursor.text("a title");
    Declaration.Subject subject = subject();
    List<Expression> measures = new ArrayList<>();
    do {
      measures.add(expressions.postfix());
    } while (cursor.takeOnLine(","));
    List<Declaration.Axis> axes = new ArrayList<>();
    if (cursor.take("by")) {
      do {
        Name setting = cursor.qualifiedName("an input, param or ruling");
        axes.add(
            new Declaration.Axis(setting, cursor.takeOnLine("in") ? expressions.range() : null));
      } while (cursor.takeOnLine(","));
    }
    Name style = cursor.take("as") ? cursor.name("a kind of chart") : null;
    return new Declaration.View(title, subject, measures, axes, style);
  }

  private Declaration.Subject subject() {
    Name scenario = cursor.name("a scenario's name");
    List<Declaration.Given> settings =
        cursor.peek().is("(") ? cursor.listUntil(")", cursor.next(), this::given) : List.of();
    cursor.expect(":", "and what to measure");
    return new Declaration.Subject(scenario, settings);
  }

  private Declaration.Given given() {
    Span target = expressions.postfix().span();
    cursor.expect(":", "and a value");
    Span start = cursor.peek().span();
    expressions.expression();
    return new Declaration.Given(target, cursor.since(start));
  }

  private BigFraction bound() {
    Span start = cursor.peek().span();
    boolean negative = cursor.take("-");
    BigFraction value = decimal();
    if (cursor.takeOnLine("/")) {
      BigFraction divisor = decimal();
      if (divisor.getNumerator().signum() == 0) {
        throw cursor.fail(Diagnostic.error(cursor.since(start), "this bound divides by zero"));
      }
      value = value.divide(divisor);
    }
    if (cursor.takeOnLine("%")) {
      value = value.divide(100);
    }
    return negative ? value.negate() : value;
  }

  private BigFraction decimal() {
    Token token = cursor.peek();
    boolean numeric = token.kind() == Token.Kind.NUMBER || token.kind() == Token.Kind.DECIMAL;
    if (!numeric || token.text().length() > LONGEST_BOUND) {
      throw cursor.fail(cursor.expected("a bound, such as `0.25`, `25%` or `1/4`"));
    }
    BigDecimal number = new BigDecimal(cursor.next().text().replace("_", ""));
    return new BigFraction(number.unscaledValue(), BigInteger.TEN.pow(number.scale()));
  }
}
