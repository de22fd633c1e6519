package oddsmith.engine.exact.circuit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import oddsmith.engine.exact.circuit.Gate.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Puts what has been seen of some sources' dice into gates, and simplifies them. Bounds are worked
 * out first, since they are cheap, and no gate is made for what they settle.
 */
final class Restriction {
  /** A gate that reads those dice, and what becomes of it in the latest outcome. */
  static final class Target {
    private final Gate gate;

    /** Null for an input that reads none of them. */
    private final @Nullable Target[] inputs;

    private int unseen;
    private int depth;
    private int outcome;
    private long low;
    private long high;
    private @Nullable Gate image;

    private Target(Gate gate) {
      this.gate = gate;
      inputs = new Target[gate.inputs.length];
    }

    /** How many of its source's dice haven't been looked at. */
    int unseen() {
      return unseen;
    }

    /** How far into those dice it reads, from the end that is looked at first. */
    int depth() {
      return depth;
    }
  }

  private final Circuit circuit;
  private final BitSet sources = new BitSet();
  private final boolean fromTop;
  private final int survey;
  private final List<@Nullable Target> targets = new ArrayList<>();
  private int outcome;
  private Function<UnseenDie, Gate> seen;

  Restriction(Circuit circuit, List<RandomSource> sources, boolean fromTop) {
    this.circuit = circuit;
    this.fromTop = fromTop;
    sources.forEach(source -> this.sources.set(source.id));
    survey = circuit.table.newTraversal();
    seen = circuit::die;
  }

  /** Readies a gate. It gives null if the gate reads none of the dice. */
  @Nullable Target survey(Gate gate) {
    if (gate.visited == survey) {
      return targets.get(gate.place);
    }
    circuit.budget.spend(12L + 3L * gate.inputs.length);
    Target target = null;
    if (gate.kind == Kind.DIE && sources.get(UnseenDie.of(gate).source())) {
      UnseenDie die = UnseenDie.of(gate);
      target = new Target(gate);
      target.unseen = die.dice();
      target.depth = fromTop ? die.place() + 1 : die.dice() - die.place();
    }
    for (int i = 0; i < gate.inputs.length; i++) {
      Target input = survey(gate.inputs[i]);
      if (input != null) {
        target = target != null ? target : new Target(gate);
        target.inputs[i] = input;
        target.unseen = input.unseen;
        target.depth = Math.max(target.depth, input.depth);
      }
    }
    gate.visited = survey;
    gate.place = targets.size();
    targets.add(target);
    return target;
  }

  /** Starts on another outcome, which says what becomes of each die. */
  void suppose(Function<UnseenDie, Gate> dice) {
    seen = dice;
    outcome++;
  }

  /** What is left of a gate. Gates share their parts, and each is worked out once. */
  Gate of(Target target) {
    bound(target);
    Gate image = target.image;
    if (image == null) {
      image = target.low == target.high ? circuit.constant(target.low) : rebuilt(target);
      target.image = image;
    }
    return image;
  }

  private Gate input(Target target, int index) {
    Target input = target.inputs[index];
    return input == null ? target.gate.inputs[index] : of(input);
  }

  private long low(Target target, int index) {
    Target input = target.inputs[index];
    return input == null ? target.gate.inputs[index].low : bound(input).low;
  }

  private long high(Target target, int index) {
    Target input = target.inputs[index];
    return input == null ? target.gate.inputs[index].high : bound(input).high;
  }

  private Target bound(Target target) {
    if (target.outcome != outcome) {
      circuit.budget.spend(4L + target.inputs.length);
      target.outcome = outcome;
      target.image = null;
      target.low = target.gate.low;
      target.high = target.gate.high;
      narrow(target);
    }
    return target;
  }

  /** The new bounds lie within the old, so none of this can overflow. */
  private void narrow(Target target) {
    Gate gate = target.gate;
    switch (gate.kind) {
      case DIE -> {
        Gate die = seen.apply(UnseenDie.of(gate));
        target.image = die;
        target.low = die.low;
        target.high = die.high;
      }
      case SUM, AT_MOST_ZERO, IS_ZERO -> narrowSum(target);
      case MIN -> {
        target.low = Math.min(low(target, 0), low(target, 1));
        target.high = Math.min(high(target, 0), high(target, 1));
      }
      case MAX -> {
        target.low = Math.max(low(target, 0), low(target, 1));
        target.high = Math.max(high(target, 0), high(target, 1));
      }
      case SELECT -> {
        int one = high(target, 0) == 0 ? 2 : 1;
        int other = low(target, 0) == 1 ? 1 : 2;
        target.low = Math.min(low(target, one), low(target, other));
        target.high = Math.max(high(target, one), high(target, other));
      }
      default -> {}
    }
  }

  private void narrowSum(Target target) {
    Gate gate = target.gate;
    long low = gate.constant;
    long high = low;
    for (int i = 0; i < gate.inputs.length; i++) {
      long factor = gate.numbers[i];
      low += factor * (factor > 0 ? low(target, i) : high(target, i));
      high += factor * (factor > 0 ? high(target, i) : low(target, i));
    }
    Bounds sum = new Bounds(low, high);
    Bounds own = gate.kind == Kind.SUM ? sum : sum.compared(gate.kind);
    target.low = own.low();
    target.high = own.high();
  }

  private Gate rebuilt(Target target) {
    circuit.budget.spend(6L + 2L * target.inputs.length);
    Gate gate = target.gate;
    return switch (gate.kind) {
      case CONSTANT, DIE -> gate;
      case SUM -> circuit.sum(form(target));
      case AT_MOST_ZERO, IS_ZERO -> circuit.compared(gate.kind, form(target));
      case MIN, MAX -> extreme(target);
      case SELECT -> {
        Gate condition = input(target, 0);
        yield condition.isConstant()
            ? input(target, condition.constant != 0 ? 1 : 2)
            : circuit.select(condition, input(target, 1), input(target, 2));
      }
      case PRODUCT -> circuit.times(input(target, 0), input(target, 1));
      case QUOTIENT -> circuit.quotient(input(target, 0), input(target, 1));
      case REMAINDER -> circuit.remainder(input(target, 0), input(target, 1));
      case ROW -> {
        Gate[] values = new Gate[gate.inputs.length];
        for (int i = 0; i < values.length; i++) {
          values[i] = input(target, i);
        }
        yield circuit.row(values);
      }
    };
  }

  private Gate extreme(Target target) {
    int lesser = target.gate.kind == Kind.MIN ? 0 : 1;
    if (high(target, 0) <= low(target, 1)) {
      return input(target, lesser);
    }
    return high(target, 1) <= low(target, 0)
        ? input(target, 1 - lesser)
        : circuit.extreme(target.gate.kind, input(target, 0), input(target, 1));
  }

  private WeightedSum form(Target sum) {
    WeightedSum form = new WeightedSum(sum.inputs.length).plus(sum.gate.constant);
    for (int i = 0; i < sum.inputs.length; i++) {
      form.add(input(sum, i), sum.gate.numbers[i]);
    }
    return form;
  }
}
