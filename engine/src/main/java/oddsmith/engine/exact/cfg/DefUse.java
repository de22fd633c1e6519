package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * Where one routine's variables are set and how they are read. Chiefly, it finds the rolls that are
 * only compared, whose outcomes can be lumped.
 */
final class DefUse {
  /** A roll at or above {@code value + shift} may be treated differently from one below it. */
  record Edge(Expr value, int shift, int time) {}

  /** When a loop starts and ends, and what it counts with if it does. */
  private record Loop(int start, int end, @Nullable Local counter) {}

  /** When each variable is set, counted in statements. */
  private final Map<Local, List<Integer>> settings = new HashMap<>();

  private final Map<Local, Expr> assigned = new HashMap<>();
  private final Set<Local> read = new HashSet<>();

  /** The variables whose very value is wanted somewhere, and not just how it compares. */
  private final Set<Local> wanted = new HashSet<>();

  /** What each variable is compared with. */
  private final Map<Local, List<Edge>> edges = new HashMap<>();

  private final List<Loop> loops = new ArrayList<>();
  private final Set<Integer> reportsWithNewKeys = new HashSet<>();

  /** When a player may be asked to choose. */
  private final List<Integer> choices = new ArrayList<>();

  private int clock;

  DefUse(Routine routine, Predicate<Stmt> chooses) {
    RoutineEffects.played(
        routine.body(),
        statement -> {
          note(statement);
          if (chooses.test(statement)) {
            choices.add(clock);
          }
        });
    if (routine.result() != null) {
      note(routine.result());
    }
  }

  /** Whether no more than one statement sets it. */
  boolean isSetOnce(Local local) {
    return settings.getOrDefault(local, List.of()).size() <= 1;
  }

  /** Whether an expression is another, or a variable that holds on to the other's value. */
  boolean standsFor(Expr expr, Expr other) {
    return isSame(expr, other)
        || (expr instanceof Local local && isSetOnce(local) && isSame(assigned.get(local), other));
  }

  /** Whether an expression is another plus or minus something. */
  static boolean addsTo(Expr expr, Expr other) {
    return expr instanceof Expr.Binary sum
        && (sum.op() == Op.ADD || sum.op() == Op.SUBTRACT)
        && isSame(sum.left(), other);
  }

  private static boolean isSame(@Nullable Expr expr, Expr other) {
    if (expr instanceof Expr.Load a && other instanceof Expr.Load b) {
      return a.place().equals(b.place());
    }
    return other instanceof Local local && local.equals(expr);
  }

  boolean isRead(Local local) {
    return read.contains(local);
  }

  /**
   * All that a roll is compared with, if that is all that is done with it, and if those numbers are
   * already known when it is rolled; otherwise null.
   */
  @Nullable List<Edge> edges(Local roll) {
    List<Integer> rolled = settings.getOrDefault(roll, List.of());
    if (wanted.contains(roll) || rolled.size() != 1) {
      return null;
    }
    List<Edge> comparisons = edges.getOrDefault(roll, List.of());
    for (Edge edge : comparisons) {
      if (edge.value() instanceof Local other && !staysTheSame(other, rolled.get(0), edge.time())) {
        return null;
      }
      // A policy is looked up by the true roll, which a lumped one only stands for.
      if (!noneBetween(choices, rolled.get(0), edge.time())) {
        return null;
      }
    }
    return comparisons;
  }

  /**
   * Whether a report is made here, either outside all loops or keyed by the only loop's counter.
   */
  boolean hasNewKeyEachTime(Stmt.ReportValue report) {
    return reportsWithNewKeys.contains(report.report().index());
  }

  private boolean isNewEachTime(@Nullable Expr key) {
    List<Loop> around = new ArrayList<>();
    for (Loop loop : loops) {
      if (loop.end() >= clock) {
        around.add(loop);
      }
    }
    if (around.size() != 1) {
      return around.isEmpty();
    }
    Local counter = around.get(0).counter();
    return key != null && counter != null && counter.equals(key);
  }

  private boolean staysTheSame(Local local, int from, int to) {
    return to > from && noneBetween(settings.getOrDefault(local, List.of()), from, to);
  }

  private boolean noneBetween(List<Integer> times, int from, int to) {
    int until = to - 1;
    for (Loop loop : loops) {
      if (from < loop.start() && loop.start() < to) {
        until = Math.max(until, loop.end());
      }
    }
    for (int time : times) {
      if (from <= time && time <= until) {
        return false;
      }
    }
    return true;
  }

  private void note(Stmt statement) {
    clock++;
    if (Effects.of(statement).repeats()) {
      int[] end = {clock};
      RoutineEffects.played(Walk.bodies(statement).get(0), inner -> end[0]++);
      loops.add(new Loop(clock, end[0], Walk.target(statement)));
    }
    if (statement instanceof Stmt.ReportValue report && isNewEachTime(report.key())) {
      reportsWithNewKeys.add(report.report().index());
    }
    if (statement instanceof Stmt.Switch choice && choice.value() instanceof Local local) {
      read.add(local);
      for (Stmt.Case each : choice.cases()) {
        for (Range range : each.ranges()) {
          noteEdge(local, new Expr.Const(range.low()), 0);
          noteEdge(local, new Expr.Const(range.high()), 1);
        }
      }
    } else {
      Walk.operands(statement).forEach(this::note);
    }
    if (statement instanceof Stmt.Assign assign) {
      assigned.put(assign.target(), assign.value());
    }
    Local target = Walk.target(statement);
    if (target != null) {
      settings.computeIfAbsent(target, key -> new ArrayList<>()).add(clock);
    }
  }

  private void note(Expr expr) {
    if (expr instanceof Local local) {
      read.add(local);
      wanted.add(local);
    } else if (expr instanceof Expr.Binary e) {
      noteOperand(e.left(), e.op(), e.right(), true);
      noteOperand(e.right(), e.op(), e.left(), false);
    } else {
      expr.operands().forEach(this::note);
    }
  }

  private void noteOperand(Expr operand, Op op, Expr other, boolean onTheLeft) {
    boolean simple = other instanceof Expr.Const || other instanceof Local;
    if (!(operand instanceof Local local) || !op.isComparison() || !simple) {
      note(operand);
      return;
    }
    read.add(local);
    if (op == Op.EQUAL || op == Op.NOT_EQUAL) {
      noteEdge(local, other, 0);
      noteEdge(local, other, 1);
    } else {
      boolean equalGoesAbove = (op == Op.LESS || op == Op.AT_LEAST) == onTheLeft;
      noteEdge(local, other, equalGoesAbove ? 0 : 1);
    }
  }

  private void noteEdge(Local local, Expr value, int shift) {
    edges.computeIfAbsent(local, key -> new ArrayList<>()).add(new Edge(value, shift, clock));
  }
}
