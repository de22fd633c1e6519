package oddsmith.engine.lockstep;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fold;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Speculation;

/** Writes the steps that work out expressions. Only the lanes of the mask can fail, or be right. */
final class Formulas {
  private final Script script;
  private final Survey survey;
  private final Map<Local, int[]> variables = new HashMap<>();

  Formulas(Script script, Survey survey) {
    this.script = script;
    this.survey = survey;
  }

  void assign(Local variable, Expr value, int[] mask) {
    if (value instanceof Expr.Binary change
        && (change.op() == Op.SAFE_ADD
            || change.op() == Op.SAFE_SUBTRACT
            || survey.isCounter(variable))
        && change.left() instanceof Local left
        && survey.originalOf(left).equals(variable)) {
      Step.Kind kind = change.op() == Op.SAFE_SUBTRACT ? Step.Kind.LOWER : Step.Kind.RAISE;
      script.change(kind, value(change.right(), mask), mask, columnOf(variable));
    } else if (survey.originalOf(variable).equals(variable)) {
      assign(variable, survey.changes(variable) ? value(value, mask) : steady(value, mask), mask);
    }
  }

  /** Sets a variable to a column that stays the same for as long as it is read. */
  void assign(Local variable, int[] value, int[] mask) {
    if (survey.changes(variable)) {
      script.set(columnOf(variable), value, mask);
    } else {
      variables.put(variable, value);
    }
  }

  /** The value, in a column that no assignment changes. */
  int[] steady(Expr expr, int[] mask) {
    int[] value = value(expr, mask);
    return isVariable(expr) ? script.copyOf(value) : value;
  }

  private boolean isVariable(Expr expr) {
    return expr instanceof Expr.Bounded bounded
        ? isVariable(bounded.value())
        : expr instanceof Local variable && survey.changes(survey.originalOf(variable));
  }

  int[] value(Expr expr, int[] mask) {
    if (expr instanceof Expr.Const constant) {
      return script.constant(constant.value());
    } else if (expr instanceof Local variable) {
      return columnOf(survey.originalOf(variable));
    } else if (expr instanceof Expr.Load load) {
      int[] cells = load.place().storage().contents();
      int[] table = Arrays.copyOf(cells, Integer.highestOneBit(2 * cells.length + 1));
      return script.pairwise(Step.Kind.LOOK_UP, table, value(load.place().offset(), mask));
    } else if (expr instanceof Expr.Choose choose) {
      int[] taken = holding(choose.condition(), mask);
      int[] out = script.copyOf(value(choose.whenFalse(), script.without(mask, taken)));
      script.set(out, value(choose.whenTrue(), taken), taken);
      return out;
    } else if (expr instanceof Expr.Bounded bounded) {
      int[] value = value(bounded.value(), mask);
      script.gather(script.dropped, script.less(value, value(bounded.low(), mask), mask));
      script.gather(script.dropped, script.less(value(bounded.high(), mask), value, mask));
      return value;
    }
    Expr.Binary binary = (Expr.Binary) expr;
    return isTest(binary)
        ? script.pairwise(Step.Kind.AND, holding(binary, mask), script.constant(1))
        : arithmetic(binary.op(), value(binary.left(), mask), value(binary.right(), mask), mask);
  }

  /** The lanes of the mask in which the condition holds. */
  int[] holding(Expr condition, int[] mask) {
    if (!(condition instanceof Expr.Binary test && isTest(test))) {
      return script.less(script.noLane, value(condition, mask), mask);
    } else if (test.op() == Op.AND) {
      return holding(test.right(), holding(test.left(), mask));
    } else if (test.op() == Op.OR) {
      int[] first = holding(test.left(), mask);
      int[] asked = Speculation.canFail(test.right()) ? script.without(mask, first) : mask;
      return script.within(mask, script.either(first, holding(test.right(), asked)));
    } else if (test.op() == Op.EQUAL
        && Fold.is(test.right(), 0)
        && test.left() instanceof Expr.Binary denied
        && isTest(denied)) {
      return script.without(mask, holding(denied, mask));
    }
    int[] a = value(test.left(), mask);
    int[] b = value(test.right(), mask);
    return switch (test.op()) {
      case LESS -> script.less(a, b, mask);
      case GREATER -> script.less(b, a, mask);
      case AT_LEAST -> script.without(mask, script.less(a, b, mask));
      case AT_MOST -> script.without(mask, script.less(b, a, mask));
      case EQUAL -> script.equal(a, b, mask);
      default -> script.without(mask, script.equal(a, b, mask));
    };
  }

  int[] arithmetic(Op op, int[] a, int[] b, int[] mask) {
    int[] dropped = script.dropped;
    switch (op) {
      case SAFE_ADD, ADD -> {
        int[] sum = script.pairwise(Step.Kind.ADD, a, b);
        if (op.canFail()) {
          script.add(() -> Columns.checkSum(a, b, sum, mask, dropped));
        }
        return sum;
      }
      case SAFE_SUBTRACT, SUBTRACT -> {
        int[] difference = script.pairwise(Step.Kind.SUBTRACT, a, b);
        if (op.canFail()) {
          script.add(() -> Columns.checkSum(difference, b, a, mask, dropped));
        }
        return difference;
      }
      case SAFE_MULTIPLY -> {
        return script.pairwise(Step.Kind.MULTIPLY, a, b);
      }
      case MIN, MAX -> {
        if (op == Op.MAX && (a == script.noLane || b == script.noLane)) {
          return script.pairwise(Step.Kind.AT_LEAST_ZERO, a == script.noLane ? b : a, a);
        }
        return script.pairwise(op == Op.MIN ? Step.Kind.MIN : Step.Kind.MAX, a, b);
      }
      default -> {
        int[] out = Script.column();
        script.add(() -> Columns.apply(op, a, b, mask, out, dropped));
        return out;
      }
    }
  }

  private static boolean isTest(Expr.Binary binary) {
    return binary.op().isComparison() || binary.op() == Op.AND || binary.op() == Op.OR;
  }

  private int[] columnOf(Local variable) {
    return variables.computeIfAbsent(variable, absent -> Script.column());
  }
}
