package oddsmith.engine.optimiser;

import java.util.LinkedHashMap;
import java.util.Map;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Narrowing;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * The abstract state of {@link RangeAnalysis}: the range of each variable at one point of a
 * routine.
 */
final class RangeEnvironment {
  /**
   * Beyond this many the oldest ranges are forgotten, so that copying stays cheap in a long
   * routine.
   */
  private static final int MOST = 64;

  /** In the order learnt. */
  private final Map<Local, Range> here;

  RangeEnvironment() {
    this(new LinkedHashMap<>());
  }

  private RangeEnvironment(Map<Local, Range> here) {
    this.here = here;
  }

  /** The join of two branches. Null stands for an unreachable one. */
  static @Nullable RangeEnvironment either(
      @Nullable RangeEnvironment first, @Nullable RangeEnvironment second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    LinkedHashMap<Local, Range> both = new LinkedHashMap<>();
    first.here.forEach(
        (local, range) -> {
          Range other = second.here.get(local);
          if (other != null) {
            both.put(local, RangeAnalysis.hull(range, other));
          }
        });
    return new RangeEnvironment(both);
  }

  RangeEnvironment copy() {
    return new RangeEnvironment(new LinkedHashMap<>(here));
  }

  Range of(Expr expr) {
    return new RangeAnalysis(this).of(expr);
  }

  Range ofVariable(Local local) {
    return here.getOrDefault(local, local.range());
  }

  void set(Local local, Range range) {
    here.remove(local);
    here.put(local, range);
    if (here.size() > MOST) {
      here.remove(here.keySet().iterator().next());
    }
  }

  void forget(Local local) {
    here.remove(local);
  }

  /** These ranges, narrowed by how a condition came out. */
  RangeEnvironment given(Expr condition, boolean truth) {
    RangeEnvironment narrowed = copy();
    new Narrowing(expr -> StridedInterval.of(narrowed.of(expr)), narrowed::narrow)
        .assume(condition, truth);
    return narrowed;
  }

  /** Learns from the range checks that an expression passed when it was evaluated. */
  void evaluated(Expr expr) {
    // Only the operands that are sure to be evaluated are followed.
    if (expr instanceof Expr.Binary binary && !binary.op().shortCircuits()) {
      binary.operands().forEach(this::evaluated);
    } else if (!expr.operands().isEmpty()) {
      evaluated(expr.operands().get(0));
    }
    if (expr instanceof Expr.RangeCheck check) {
      narrow(check.value(), of(check.low()).low(), of(check.high()).high());
    }
  }

  /** Notes that an expression is in a range, where that says something about a variable. */
  void narrow(Expr expr, long low, long high) {
    if (expr instanceof Local local) {
      Range known = ofVariable(local);
      if (Math.max(low, known.low()) <= Math.min(high, known.high())) {
        set(local, new Range((int) Math.max(low, known.low()), (int) Math.min(high, known.high())));
      }
    }
  }
}
