package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;

/**
 * Loop-invariant code motion for whole computations, such as a rule that a strategy asks about each
 * option though the answer depends on none. HotSpot hoists only single operations.
 *
 * <p>A run of pure statements that reads nothing which the loop changes is played the first time
 * that it is reached, and skipped after that. So nothing is worked out, and nothing fails, that
 * would not have before.
 */
final class InvariantHoisting {
  /** A shorter run costs about as much as the test that would skip it. */
  private static final int WORTH_SKIPPING = 150;

  private final Map<Routine, Dependences> routines;

  /** The tests that skip runs. An inner loop must not hoist such a run again. */
  private final Set<Expr> skips = new HashSet<>();

  private InvariantHoisting(Map<Routine, Dependences> routines) {
    this.routines = routines;
  }

  static List<Stmt> apply(Routine routine, Map<Routine, Dependences> callees) {
    List<Stmt> body = routine.body();
    return Walk.any(body, each -> Effects.of(each).repeats()) && GrowthLimits.canSearch(body)
        ? new InvariantHoisting(callees)
            .findLoops(body, Dependences.of(body, callees), routine.span())
        : body;
  }

  private Dependences dependences(List<Stmt> body) {
    return Dependences.of(body, routines);
  }

  /** Outer loops come first, so that a run is played as seldom as it can be. */
  private List<Stmt> findLoops(List<Stmt> body, Dependences whole, Span span) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : body) {
      Stmt changed = statement;
      if (Effects.of(statement).repeats()) {
        LoopScan scan = new LoopScan(whole, dependences(List.of(statement)), span);
        changed = Rewrite.bodies(statement, scan::findRuns);
        out.addAll(scan.preheader);
      }
      out.add(Rewrite.bodies(changed, nested -> findLoops(nested, whole, span)));
    }
    return out;
  }

  /** The search of one loop. */
  private final class LoopScan {
    final List<Stmt> preheader = new ArrayList<>();
    private final Dependences whole;
    private final Dependences loop;
    private final Span span;

    /** What the runs found so far give, which is the same whenever it is read. */
    private final Set<Object> settled = new HashSet<>();

    LoopScan(Dependences whole, Dependences loop, Span span) {
      this.whole = whole;
      this.loop = loop;
      this.span = span;
    }

    List<Stmt> findRuns(List<Stmt> body) {
      List<Dependences> each = body.stream().map(one -> dependences(List.of(one))).toList();
      List<Stmt> out = new ArrayList<>();
      for (int start = 0; start < body.size(); ) {
        int end = endOfRun(body, each, start);
        if (end == start) {
          Stmt statement = body.get(start++);
          boolean hoisted = statement instanceof Stmt.If test && skips.contains(test.condition());
          out.add(hoisted ? statement : Rewrite.bodies(statement, this::findRuns));
          continue;
        }
        each.subList(start, end).forEach(one -> settled.addAll(one.writes.keySet()));
        List<Stmt> run = body.subList(start, end);
        out.addAll(isWorthSkipping(run) ? List.of(once(run)) : run);
        start = end;
      }
      return out;
    }

    /**
     * The end of the longest invariant run. It must hold every write to whatever it writes, so that
     * no value passes from one turn to the next.
     */
    private int endOfRun(List<Stmt> body, List<Dependences> each, int start) {
      Map<Object, Integer> written = new HashMap<>();
      int end = start;
      for (int i = start; i < body.size() && each.get(i).isPure(); i++) {
        each.get(i).writes.forEach((thing, times) -> written.merge(thing, times, Integer::sum));
        if (!each.get(i).reads.keySet().stream()
                .allMatch(one -> written.containsKey(one) || isInvariant(one))
            || !ControlFlow.exits(body.subList(i, i + 1)).isEmpty()) {
          break;
        }
        if (whole.writes.entrySet().containsAll(written.entrySet())) {
          end = i + 1;
        }
      }
      return end;
    }

    private boolean isInvariant(Object thing) {
      return settled.contains(thing) || !loop.mayChange(thing);
    }

    private Stmt once(List<Stmt> run) {
      Local done = new Local("", new Range(0, 1));
      preheader.add(new Stmt.Assign(done, Expr.ZERO));
      // The JVM's verifier can't see that the run comes before every use of what it sets.
      Map<Object, Integer> readInside = dependences(run).reads;
      Set<Local> results = new HashSet<>();
      Walk.statements(
          run,
          statement -> {
            Local target = Walk.target(statement);
            if (target != null
                && !Objects.equals(readInside.get(target), whole.reads.get(target))
                && results.add(target)) {
              preheader.add(new Stmt.Assign(target, FoldingBuilder.number(target.range().low())));
            }
          });
      List<Stmt> first = new ArrayList<>(run);
      first.add(new Stmt.Assign(done, Expr.ONE));
      Expr notYet = FoldingBuilder.not(done, span);
      skips.add(notYet);
      return new Stmt.If(notYet, first, List.of());
    }
  }

  private static boolean isWorthSkipping(List<Stmt> run) {
    return CodeSize.of(run) >= WORTH_SKIPPING
        || Walk.any(run, each -> Effects.of(each).repeats() || each instanceof Stmt.Call);
  }
}
