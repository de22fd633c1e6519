package oddsmith.engine.exact.circuit;

import java.util.Arrays;

/**
 * A sum under construction: a constant, and multiples of gates that are neither sums nor constants,
 * in the order of their ids. So sums are the same gate however they were added up.
 */
final class WeightedSum {
  long constant;
  private Gate[] terms;
  private long[] factors;
  private int size;

  WeightedSum(int room) {
    terms = new Gate[room + 1];
    factors = new long[room + 1];
  }

  static WeightedSum of(Gate gate) {
    return new WeightedSum(gate.inputs.length).add(gate, 1);
  }

  static WeightedSum difference(Gate left, Gate right) {
    return of(left).add(right, -1);
  }

  /** The sum inside a sum or a comparison. */
  static WeightedSum inside(Gate gate) {
    return new WeightedSum(gate.inputs.length).addInside(gate, 1);
  }

  int size() {
    return size;
  }

  Gate term(int index) {
    return terms[index];
  }

  long factor(int index) {
    return factors[index];
  }

  Gate[] terms() {
    return Arrays.copyOf(terms, size);
  }

  long[] factors() {
    return Arrays.copyOf(factors, size);
  }

  WeightedSum plus(long amount) {
    constant = Math.addExact(constant, amount);
    return this;
  }

  WeightedSum add(Gate gate, long times) {
    if (gate.kind == Gate.Kind.CONSTANT) {
      return plus(Math.multiplyExact(gate.constant, times));
    }
    return gate.kind == Gate.Kind.SUM ? addInside(gate, times) : addTerm(gate, times);
  }

  WeightedSum negate() {
    constant = Math.negateExact(constant);
    for (int i = 0; i < size; i++) {
      factors[i] = Math.negateExact(factors[i]);
    }
    return this;
  }

  /** The terms that both have, with the same factors. */
  WeightedSum inCommonWith(WeightedSum other) {
    WeightedSum common = new WeightedSum(size);
    for (int i = 0; i < size; i++) {
      int at = other.placeOf(terms[i]);
      if (at < other.size && other.terms[at] == terms[i] && other.factors[at] == factors[i]) {
        common.addTerm(terms[i], factors[i]);
      }
    }
    return common;
  }

  Bounds bounds() {
    long low = constant;
    long high = constant;
    for (int i = 0; i < size; i++) {
      long one = Math.multiplyExact(factors[i], terms[i].low);
      long other = Math.multiplyExact(factors[i], terms[i].high);
      low = Math.addExact(low, Math.min(one, other));
      high = Math.addExact(high, Math.max(one, other));
    }
    return new Bounds(low, high);
  }

  private WeightedSum addInside(Gate sum, long times) {
    for (int i = 0; i < sum.inputs.length; i++) {
      addTerm(sum.inputs[i], Math.multiplyExact(sum.numbers[i], times));
    }
    return plus(Math.multiplyExact(sum.constant, times));
  }

  private WeightedSum addTerm(Gate term, long times) {
    int at = placeOf(term);
    if (at < size && terms[at] == term) {
      factors[at] = Math.addExact(factors[at], times);
      if (factors[at] == 0) {
        size--;
        System.arraycopy(terms, at + 1, terms, at, size - at);
        System.arraycopy(factors, at + 1, factors, at, size - at);
      }
    } else if (times != 0) {
      if (size == terms.length) {
        terms = Arrays.copyOf(terms, 2 * size);
        factors = Arrays.copyOf(factors, 2 * size);
      }
      if (at < size) {
        System.arraycopy(terms, at, terms, at + 1, size - at);
        System.arraycopy(factors, at, factors, at + 1, size - at);
      }
      terms[at] = term;
      factors[at] = times;
      size++;
    }
    return this;
  }

  /** Where a term is, or belongs. Most come in order. */
  private int placeOf(Gate term) {
    int from = size > 0 && terms[size - 1].id < term.id ? size : 0;
    int to = size;
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (terms[middle].id < term.id) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }
}
