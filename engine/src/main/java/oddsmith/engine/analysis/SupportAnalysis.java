package oddsmith.engine.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.ir.Walk;
import org.jspecify.annotations.Nullable;

/**
 * Finds each figure's {@link Support} by abstract interpretation (Cousot and Cousot, 1977). Ranges
 * are sound. A step is a bounded difference in McDiarmid's sense, for one die or one branch; where
 * a branch holds a loop or a product, it rests on estimates of what is typical there.
 *
 * <p>Variables are followed from statement to statement, and calls by their arguments. Memory is
 * not: see {@link AbstractMemory}.
 */
final class SupportAnalysis {
  /** After so many different calls of a routine, the rest are merged into one. */
  private static final int CONTEXTS_PER_ROUTINE = 32;

  /** How many passes a step gets to spread from cell to cell. */
  private static final int PASSES_FOR_STEPS = 4;

  /** How many statements may be gone through in any program. */
  private static final long BASE_WORK = 100_000;

  /** How many more for each that it has. A whole Yarlreck campaign needs about a dozen. */
  private static final long WORK_PER_STATEMENT = 100;

  private final AbstractMemory memory = new AbstractMemory();
  private final IdentityHashMap<List<Stmt>, LoopAnalysis.Variables> loops = new IdentityHashMap<>();
  private final Map<Context, Optional<CallSummary>> summaries = new HashMap<>();
  private final Map<Routine, List<List<AbstractValue>>> arguments = new HashMap<>();
  private final Map<Routine, AbstractValue> latestResults = new HashMap<>();
  private final Set<Context> active = new HashSet<>();
  private final Map<String, List<Supports.Site>> reported = new HashMap<>();
  private final Set<Routine> met = new HashSet<>();
  private long workLeft = BASE_WORK;

  /** What a call gives, and what it adds to the cells outside it. */
  record CallSummary(AbstractValue result, ValueMap<Region> added) {}

  private record Context(
      Routine routine, List<AbstractValue> values, List<Region> places, boolean byChance) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Context that
          && routine.equals(that.routine)
          && byChance == that.byChance
          && values.equals(that.values)
          && places.equals(that.places);
    }

    @Override
    public int hashCode() {
      return (routine.hashCode() * 31 + values.hashCode()) * 31 + places.hashCode();
    }
  }

  private static final class OutOfBudget extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private SupportAnalysis() {}

  static Supports of(Routine entry) {
    try {
      return new Supports(new SupportAnalysis().run(entry), Support.NONE);
    } catch (OutOfBudget e) {
      long step = largestNumber(entry, new HashSet<>());
      return new Supports(Map.of(), new Support(Integer.MIN_VALUE, Integer.MAX_VALUE, step));
    }
  }

  /** Stands for every step of a program that is too intricate to go through. */
  private static long largestNumber(Routine routine, Set<Routine> seen) {
    LongSummaryStatistics numbers = new LongSummaryStatistics();
    numbers.accept(1);
    if (seen.add(routine)) {
      Walk.expressions(
          routine.body(),
          expr -> numbers.accept(expr instanceof Expr.Const c ? Math.abs((long) c.value()) : 0));
      Walk.storages(
          routine.body(),
          table ->
              Arrays.stream(table.contents()).forEach(n -> numbers.accept(Math.abs((long) n))));
      routine.callees().forEach(callee -> numbers.accept(largestNumber(callee, seen)));
    }
    return numbers.getMax();
  }

  private Map<String, List<Supports.Site>> run(Routine entry) {
    do {
      memory.startPass();
      summaries.clear();
      arguments.clear();
      reported.clear();
      CallSummary trial = call(entry, List.of(), List.of(), false);
      if (trial != null) {
        trial.added().forEach(memory::total);
      }
    } while (memory.rangesGrew() || (memory.stepsGrew() && memory.passes() < PASSES_FOR_STEPS));
    return reported;
  }

  void report(Report report, AbstractValue key, AbstractValue value) {
    StridedInterval range = value.range();
    // A key that luck picks may pair with any of the values.
    boolean any = key.isRandom() && !AbstractValue.isOpen(range) && !value.isRandom();
    reported
        .computeIfAbsent(report.name(), unused -> new ArrayList<>())
        .add(
            new Supports.Site(
                key.range(),
                value.withStepOfAtLeast(any ? (double) (range.high() - range.low()) : 0)));
  }

  void spend(int statements) {
    workLeft -= statements;
    if (workLeft < 0) {
      throw new OutOfBudget();
    }
  }

  LoopAnalysis.Variables variablesOf(List<Stmt> body) {
    return loops.computeIfAbsent(body, LoopAnalysis.Variables::of);
  }

  /** What a call does; null if it never returns. */
  @Nullable CallSummary call(
      Routine routine, List<AbstractValue> values, List<Region> places, boolean byChance) {
    Context context = new Context(routine, admitted(routine, values), places, byChance);
    Optional<CallSummary> known = summaries.get(context);
    if (known == null) {
      if (!active.add(context)) {
        return new CallSummary(recursiveResult(routine), new ValueMap<>());
      }
      known = Optional.ofNullable(analyse(context));
      active.remove(context);
      summaries.put(context, known);
    }
    return known.orElse(null);
  }

  private AbstractValue recursiveResult(Routine routine) {
    return latestResults
        .getOrDefault(routine, AbstractValue.UNKNOWN)
        .withRange(StridedInterval.ANY)
        .withStepOfAtLeast(1);
  }

  /** The arguments themselves or, once a routine has had its share, ones that cover them. */
  private List<AbstractValue> admitted(Routine routine, List<AbstractValue> values) {
    List<List<AbstractValue>> seen =
        arguments.computeIfAbsent(routine, unused -> new ArrayList<>());
    if (seen.contains(values)) {
      return values;
    } else if (seen.size() <= CONTEXTS_PER_ROUTINE) {
      seen.add(values);
      return values;
    }
    List<AbstractValue> merged = new ArrayList<>(seen.get(CONTEXTS_PER_ROUTINE));
    for (int i = 0; i < values.size(); i++) {
      AbstractValue old = merged.get(i);
      AbstractValue both = old.join(values.get(i), 1, true);
      StridedInterval range = AbstractValue.widen(old.range(), both.range());
      if (!range.equals(old.range()) || both.step() > old.step()) {
        merged.set(
            i,
            AbstractValue.of(
                range,
                old.mean(),
                both.step() > old.step() ? Math.max(both.step(), 1.5 * old.step()) : old.step()));
      }
    }
    seen.set(CONTEXTS_PER_ROUTINE, merged);
    return merged;
  }

  private @Nullable CallSummary analyse(Context context) {
    Routine routine = context.routine();
    if (met.add(routine)) {
      Walk.statements(routine.body(), statement -> workLeft += WORK_PER_STATEMENT);
    }
    AbstractState start = new AbstractState();
    for (int i = 0; i < context.values().size(); i++) {
      start.set(routine.parameters().get(i), context.values().get(i));
    }
    Map<Storage, Region> borrowed = new HashMap<>();
    for (int i = 0; i < context.places().size(); i++) {
      borrowed.put(routine.storageParameters().get(i), context.places().get(i));
    }
    AbstractState end =
        new RoutineAnalysis(this, memory, borrowed, context.byChance()).run(routine.body(), start);
    if (end == null) {
      return null;
    }
    Local local = routine.result();
    AbstractValue result =
        local == null ? AbstractValue.ZERO : end.of(local).withSummands(Set.of());
    latestResults.put(routine, result);
    return new CallSummary(result, end.added);
  }
}
