package oddsmith.engine.program;

import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import oddsmith.engine.ir.Op;
import org.apache.commons.math3.fraction.BigFraction;

/** Arithmetic on the terms of a measure, in true fractions. */
public sealed interface Formula {
  /** A number, or the value of a param. */
  record Constant(BigFraction value) implements Formula {}

  /** The term at this place. */
  record TermAt(int place) implements Formula {}

  /** One of {@code + - * /}. */
  record Operation(Op op, Formula left, Formula right) implements Formula {}

  /** The whole of a measure that has one term and no arithmetic. */
  static Formula oneTerm() {
    return new TermAt(0);
  }

  /** Works it out in some kind of number. */
  default <T> T fold(
      Function<BigFraction, T> constant,
      IntFunction<T> term,
      Function<Op, BinaryOperator<T>> operation) {
    if (this instanceof Operation both) {
      return operation
          .apply(both.op)
          .apply(
              both.left.fold(constant, term, operation),
              both.right.fold(constant, term, operation));
    }
    return this instanceof Constant number
        ? constant.apply(number.value)
        : term.apply(((TermAt) this).place);
  }

  /** Its value, or nothing if it divides by zero. */
  default Optional<BigFraction> valueAt(List<BigFraction> terms) {
    return fold(
        Optional::of,
        place -> Optional.of(terms.get(place)),
        op -> (left, right) -> left.flatMap(a -> right.flatMap(b -> apply(op, a, b))));
  }

  private static Optional<BigFraction> apply(Op op, BigFraction a, BigFraction b) {
    return switch (op) {
      case ADD -> Optional.of(a.add(b));
      case SUBTRACT -> Optional.of(a.subtract(b));
      case MULTIPLY -> Optional.of(a.multiply(b));
      default -> b.getNumerator().signum() == 0 ? Optional.empty() : Optional.of(a.divide(b));
    };
  }
}
