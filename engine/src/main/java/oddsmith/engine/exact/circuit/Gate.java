package oddsmith.engine.exact.circuit;

import java.util.Arrays;

/**
 * A whole number that depends on dice, with bounds on its value. Gates are interned by their {@link
 * Circuit}, so equal ones are the same object. No gate can fail: the conditions under which the
 * rules do are gates of their own.
 */
public final class Gate {
  /** What a gate works out. Truth is 1 and falsehood 0. */
  enum Kind {
    CONSTANT,
    /** A die that hasn't been looked at. Its numbers are those of an {@link UnseenDie}. */
    DIE,
    /** The constant, plus each input times its number. */
    SUM,
    /** Whether such a sum is at most 0. */
    AT_MOST_ZERO,
    /** Whether such a sum is 0. */
    IS_ZERO,
    MIN,
    MAX,
    /** The second input if the first is true, and otherwise the third. */
    SELECT,
    PRODUCT,
    /** Rounded down, and 0 for a divisor of 0. */
    QUOTIENT,
    /** With the divisor's sign, and 0 for a divisor of 0. */
    REMAINDER,
    /** Its inputs side by side. It has no value of its own. */
    ROW
  }

  static final Gate[] NO_INPUTS = {};
  static final long[] NO_NUMBERS = {};

  final Kind kind;
  final long constant;
  final Gate[] inputs;
  final long[] numbers;
  final long low;
  final long high;

  /** Higher than that of any of its inputs. */
  final int id;

  final int hash;

  /** The length of the longest chain of rolls behind it in which each decides the next's odds. */
  final int stage;

  /** The traversal that came by last, which is quicker than a set for each. */
  int visited;

  /** Its place in the {@link Restriction} that came by last. */
  int place;

  Gate(Kind kind, long constant, Gate[] inputs, long[] numbers, Facts facts) {
    this.kind = kind;
    this.constant = constant;
    this.inputs = inputs;
    this.numbers = numbers;
    low = facts.low;
    high = facts.high;
    id = facts.id;
    hash = facts.hash;
    stage = facts.stage;
  }

  /** What follows from a gate's parts. */
  record Facts(long low, long high, int id, int hash, int stage) {}

  public boolean isConstant() {
    return kind == Kind.CONSTANT;
  }

  public long low() {
    return low;
  }

  public long high() {
    return high;
  }

  boolean isTruth() {
    return low >= 0 && high <= 1;
  }

  boolean isComparison() {
    return kind == Kind.AT_MOST_ZERO || kind == Kind.IS_ZERO;
  }

  boolean hasParts(Kind otherKind, long otherConstant, Gate[] otherInputs, long[] otherNumbers) {
    if (kind != otherKind || constant != otherConstant || inputs.length != otherInputs.length) {
      return false;
    }
    for (int i = 0; i < inputs.length; i++) {
      if (inputs[i] != otherInputs[i]) {
        return false;
      }
    }
    return Arrays.equals(numbers, otherNumbers);
  }
}
