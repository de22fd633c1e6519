package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import oddsmith.engine.analysis.Supports;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.program.Goal;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Works out who may choose in a scenario, and checks that each has a goal to play for. */
final class Seats {
  /** With more seats than this, they are not listed one by one. */
  private static final int MOST_LISTED = 24;

  private Seats() {}

  /** The one type that all the choices' seats have, as do the keys of the goal. */
  static Type typeOf(List<ChoiceSurvey.Site> sites, @Nullable Goal goal) {
    Type keys = goal == null ? null : goal.report().keyType();
    Type type = keys != null ? keys : sites.get(0).seat().type();
    for (ChoiceSurvey.Site site : sites) {
      if (!site.seat().type().equals(type)) {
        Diagnostic error =
            site.choice().seat() == null
                ? Diagnostic.error(site.seatSpan(), "this choice doesn't say who makes it")
                    .help("add `for` and " + TypeErrors.describe(type))
                : TypeErrors.mismatch(site.seatSpan(), type, site.seat().type());
        throw new DiagnosticException(
            goal != null && keys != null
                ? error.see(goal.span(), "each seat wants its own key of this report")
                : error.see(sites.get(0).seatSpan(), "like the seat that chooses here"));
      }
    }
    return type;
  }

  /**
   * The seats in order, or none if the rules don't show which they are.
   *
   * @param thorough whether to analyse the whole program if need be, which takes time in a large
   *     one
   */
  static List<Integer> of(
      List<ChoiceSurvey.Site> sites, @Nullable Goal goal, Routine entry, boolean thorough) {
    List<Integer> keys =
        goal != null && goal.isKeyed() ? keysOf(goal.report(), entry, thorough) : List.of();
    Set<Integer> named = new TreeSet<>();
    boolean allNamed = true;
    for (ChoiceSurvey.Site site : sites) {
      if (!(site.seat().expr() instanceof Expr.Const seat)) {
        allNamed = false;
      } else if (goal == null || keys.isEmpty() || keys.contains(seat.value())) {
        named.add(seat.value());
      } else {
        Datum key = new Datum(site.seat().type(), seat.value());
        throw new DiagnosticException(
            Diagnostic.error(
                    site.seatSpan(),
                    "this seat has no goal: nothing reports `"
                        + goal.report().name()
                        + "["
                        + key
                        + "]`")
                .see(goal.span(), "each seat wants its own key of this report"));
      }
    }
    if (allNamed) {
      return List.copyOf(named);
    }
    return keys.isEmpty() && sites.get(0).seat().type() instanceof Type.EnumType members
        ? IntStream.range(0, members.members().size()).boxed().toList()
        : keys;
  }

  private static List<Integer> keysOf(Report report, Routine entry, boolean thorough) {
    Map<Expr, Range> counters = new HashMap<>();
    List<Range> reported = new ArrayList<>();
    for (Routine routine : ControlFlow.reachableFrom(entry)) {
      Walk.statements(
          routine.body(),
          statement -> {
            if (statement instanceof Stmt.For loop
                && loop.from() instanceof Expr.Const from
                && loop.to() instanceof Expr.Const to) {
              counters.put(loop.counter(), new Range(from.value(), to.value()));
            } else if (statement instanceof Stmt.ReportValue value
                && value.report().equals(report)) {
              reported.add(
                  value.key() instanceof Expr.Const key
                      ? Range.of(key.value())
                      : counters.getOrDefault(value.key(), Range.ALL));
            }
          });
    }
    List<Range> keys =
        thorough && reported.contains(Range.ALL) ? Supports.keysOf(entry, report) : reported;
    return keys.stream().anyMatch(range -> range.size() > MOST_LISTED)
        ? List.of()
        : keys.stream()
            .flatMapToInt(range -> IntStream.rangeClosed(range.low(), range.high()))
            .distinct()
            .sorted()
            .boxed()
            .toList();
  }
}
