package oddsmith.experiments.stats;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import oddsmith.engine.ir.Op;
import oddsmith.engine.program.Formula;

/**
 * Fieller's interval for arithmetic on estimates. The formula is brought to one quotient, whose top
 * and bottom are linear in the errors of the terms but for a bounded remainder (affine arithmetic).
 * A value is in the interval if top - value * bottom may be zero.
 */
final class Fieller {
  private static final int BISECTIONS = 60;

  /** How far the true weighted sum of the terms may lie above its estimate. */
  @FunctionalInterface
  interface Reach {
    double of(double[] weights);
  }

  @SuppressWarnings("ArrayRecordComponent") // It is private, and never compared.
  private record Affine(double centre, double[] slopes, double remainder) {
    /** This times a number, plus another times a number. */
    Affine mix(double own, Affine other, double theirs) {
      double[] mixed = new double[slopes.length];
      Arrays.setAll(mixed, term -> own * slopes[term] + theirs * other.slopes[term]);
      return new Affine(
          own * centre + theirs * other.centre,
          mixed,
          times(Math.abs(own), remainder) + times(Math.abs(theirs), other.remainder));
    }

    Affine scaled(double factor) {
      return mix(factor, this, 0);
    }
  }

  private record Quotient(Affine top, Affine bottom) {}

  private final Reach reach;
  private final int terms;
  private final Affine top;
  private final Affine bottom;

  /** The formula must have a value at these. */
  Fieller(Formula formula, double[] values, Reach reach) {
    this.reach = reach;
    terms = values.length;
    Quotient whole =
        formula.fold(
            number -> new Quotient(constant(Fractions.quotient(number)), constant(1)),
            place -> {
              double[] slopes = new double[terms];
              slopes[place] = 1;
              return new Quotient(new Affine(values[place], slopes, 0), constant(1));
            },
            op -> (left, right) -> apply(op, left, right));
    top = whole.top;
    bottom = whole.bottom;
  }

  /** A product in which nothing times an unbounded amount is nothing. */
  static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }

  /** How much the value moves with each term. */
  double[] slopes() {
    return top.mix(1, bottom, -top.centre).slopes;
  }

  /** Whether top and bottom are both linear in the terms. */
  boolean isLinear() {
    return top.remainder == 0 && bottom.remainder == 0;
  }

  boolean mayDivideByZero() {
    return !(above(bottom.scaled(-1)) < 1);
  }

  /** How far the interval reaches from the value: upwards for 1, and downwards for -1. */
  double extent(int direction) {
    if (mayDivideByZero()) {
      return Double.POSITIVE_INFINITY;
    }
    DoubleUnaryOperator allowed =
        distance -> above(top.mix(direction, bottom, -direction * top.centre - distance));
    double inside = 0;
    double outside = allowed.applyAsDouble(0);
    if (radius(bottom) == 0) {
      return outside;
    }
    while (Double.isFinite(outside) && allowed.applyAsDouble(outside) > outside) {
      inside = outside;
      outside *= 2;
    }
    for (int step = 0; step < BISECTIONS && Double.isFinite(outside); step++) {
      double middle = (inside + outside) / 2;
      if (allowed.applyAsDouble(middle) > middle) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return Double.isNaN(outside) ? Double.POSITIVE_INFINITY : outside;
  }

  /** How far the value may lie from where its slopes alone would put it. */
  double curvature() {
    Affine linear = top.mix(1, bottom, -top.centre);
    double drift = radius(bottom);
    return drift < 1
        ? (linear.remainder + times(radius(linear), drift)) / (1 - drift)
        : Double.POSITIVE_INFINITY;
  }

  /** The bottom is kept at 1, so that the top is the value. */
  private Quotient apply(Op op, Quotient a, Quotient b) {
    Affine under = product(a.bottom, op == Op.DIVIDE ? b.top : b.bottom);
    Affine over =
        switch (op) {
          case MULTIPLY -> product(a.top, b.top);
          case DIVIDE -> product(a.top, b.bottom);
          default ->
              product(a.top, b.bottom).mix(1, product(b.top, a.bottom), op == Op.ADD ? 1 : -1);
        };
    return new Quotient(over.scaled(1 / under.centre), under.scaled(1 / under.centre));
  }

  private Affine product(Affine a, Affine b) {
    Affine linear = a.mix(b.centre, b, a.centre);
    return new Affine(
        a.centre * b.centre, linear.slopes, linear.remainder + times(radius(a), radius(b)));
  }

  private Affine constant(double value) {
    return new Affine(value, new double[terms], 0);
  }

  private double above(Affine form) {
    return reach.of(form.slopes) + form.remainder;
  }

  private double radius(Affine form) {
    return Math.max(above(form), above(form.scaled(-1)));
  }
}
