package oddsmith.engine.exact.solve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.LoopHeader;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PendingStates;
import oddsmith.engine.exact.weights.StateTable;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a control-flow graph one {@link SectionLayout section} at a time, keeping the state as
 * a product of independent factors. A section multiplies out only the factors that it touches, so
 * the costs of unrelated parts of a scenario add instead of multiplying. A cell that has one value
 * in every state is in no factor, and a branch or loop that depends only on such cells is simply
 * followed.
 */
final class FactoredState {

  /** A product is huge if, at this much work for each state, it would take all the budget. */
  private static final int WORK_FOR_A_STATE = 300;

  /**
   * After so many turns a loop goes to {@link LoopSolver}, which is quicker and can tell if it is
   * endless.
   */
  private static final int MOST_COUNTED_TURNS = 1_000;

  private static final int MOST_OPEN_TURNS = 60;

  /** The joint odds of some cells. */
  private static final class Factor {
    private final Distribution cases;
    private final int[] cells;

    private Factor(Distribution cases, int[] cells) {
      this.cases = cases;
      this.cells = cells;
    }
  }

  private final SolverContext solver;
  private final Budget budget;
  private final Cfg cfg;
  private final boolean avoidsHugeProducts;
  private final long began;
  private final List<Factor> factors = new ArrayList<>();

  /** The cells of all the factors. */
  private final BitSet uncertain = new BitSet();

  private final Map<Integer, Integer> turns = new HashMap<>();
  private final Map<Integer, LoopOutlook> outlooks = new HashMap<>();
  private final LoopOutlook pace;
  private @Nullable PendingStates reports;

  FactoredState(SolverContext solver, Cfg cfg, boolean avoidsHugeProducts) {
    this.avoidsHugeProducts = avoidsHugeProducts;
    this.solver = solver;
    this.budget = solver.budget;
    this.cfg = cfg;
    began = budget.used();
    pace = new LoopOutlook(budget);
  }

  static RoutineSummary play(SolverContext solver, CallContext context) {
    context.enter();
    return new FactoredState(solver, context.cfg(), false).play();
  }

  RoutineSummary play() {
    Instruction[] instructions = cfg.instructions();
    int step = 0;
    while (step < instructions.length) {
      if (isTheSameForAll(step)) {
        budget.spend(4L + instructions[step].cost() + uncertain.size() / 64);
        step = instructions[step].take(cfg.memory(), step);
        continue;
      }
      Cfg.Section section = cfg.sectionAt(step);
      Distribution results = playOrBlame(section, step);
      if (results != null) {
        return new RoutineSummary(results, reports == null ? null : reports.take());
      }
      step = section.to();
    }
    Factor all = known(cfg.live(step), factors);
    for (Factor factor : factors) {
      all = together(all, stillNeeded(factor, step));
    }
    return new RoutineSummary(asOutputs(all), reports == null ? null : reports.take());
  }

  /** Whether an instruction does the same in every state, so that it can be run once, in memory. */
  private boolean isTheSameForAll(int step) {
    Instruction next = cfg.instructions()[step];
    if (cfg.isRecursive()) {
      return false;
    }
    if (next instanceof LoopHeader head) {
      int most = head.isCounted() ? MOST_COUNTED_TURNS : MOST_OPEN_TURNS;
      if (head.isCounted() && !head.isDiceFree()) {
        foresee(head, step);
      }
      return !head.isDiceFree() && turns.merge(step, 1, Integer::sum) <= most;
    }
    return next.isDeterministic() && !next.touches(uncertain);
  }

  private void foresee(LoopHeader head, int step) {
    try {
      outlooks
          .computeIfAbsent(step, key -> new LoopOutlook(budget))
          .turn(head.turnsToCome(cfg.memory()));
    } catch (BudgetExhausted e) {
      throw blameFactors(e).blame(head.span(), "this loop");
    }
  }

  private BudgetExhausted blameFactors(BudgetExhausted e) {
    factors.forEach(factor -> SectionLayout.blame(e, cfg, factor.cases, factor.cells));
    return e;
  }

  private @Nullable Distribution playOrBlame(Cfg.Section section, int start) {
    try {
      pace.reached(start, cfg.instructions().length);
      return play(section, start);
    } catch (BudgetExhausted e) {
      if (e.variables().isEmpty()) {
        blameFactors(e);
      }
      for (int step = start; step >= 0 && began < budget.used() / 2; step--) {
        if (cfg.instructions()[step] instanceof LoopHeader head && head.end() > start) {
          if (e.variables().isEmpty()) {
            // Partway through a sum, only its unnamed parts are held.
            e.suspect(cfg.live(step).stream().mapToObj(cfg::name).toList());
          }
          throw e.blame(head.span(), "this loop");
        }
      }
      throw e;
    }
  }

  /**
   * Plays a section from one of its instructions, and gives the routine's results if that settles
   * them.
   */
  private @Nullable Distribution play(Cfg.Section section, int start) {
    List<Factor> touched = takeFactors(section.touched(), start);
    BitSet varying = (BitSet) section.written().clone();
    BitSet changing = (BitSet) varying.clone();
    changing.and(cfg.live(start));
    Factor others = known(changing, touched);
    touched.sort(Comparator.comparingInt(factor -> factor.cases.size()));
    double product = 1;
    for (Factor factor : touched) {
      product *= factor.cases.size();
      for (int cell : factor.cells) {
        varying.set(cell);
      }
    }
    cfg.noteStates(start, product);
    if (avoidsHugeProducts
        && touched.size() > 1
        && product * WORK_FOR_A_STATE > (double) budget.left()) {
      throw new ProductTooLarge();
    }
    Factor largest = touched.isEmpty() ? null : touched.remove(touched.size() - 1);
    for (Factor factor : touched) {
      others = together(others, factor);
    }
    SectionLayout layout = new SectionLayout(solver, cfg, section.from(), section.to(), varying);
    Distribution results = run(layout, start, largest, others);
    if (results == null) {
      return new Distribution(budget, cfg.outputs().length, BigInteger.ONE);
    }
    Factor factor =
        new Factor(section.loops() ? results.reduced() : results, layout.columns(layout.to));
    if (cfg.isRecursive()) {
      return asOutputs(factor);
    }
    keep(factor);
    return null;
  }

  /** The largest factor is never multiplied out with the others: each pair goes straight in. */
  private @Nullable Distribution run(
      SectionLayout layout, int start, @Nullable Factor largest, Factor others) {
    ForwardPropagation flow = new ForwardPropagation(layout);
    try {
      if (largest == null) {
        flow.spread(others.cases, others.cells, new Successors[] {solver.nothing}, start);
      } else {
        Successors[] rest = {new Successors(others.cases, others.cells)};
        try {
          flow.spread(largest.cases, largest.cells, rest, start);
        } catch (BudgetExhausted e) {
          throw blameBoth(e, largest, others);
        }
        largest.cases.release();
      }
      others.cases.release();
      // A start within an iteration leaves states waiting at the headers of the loops around it.
      while (flow.nextWaiting(layout.from) >= 0 && flow.nextWaiting(layout.from) < layout.to) {
        flow.drain(layout.from, layout.to);
      }
      Distribution reported = flow.take(layout.reportSink);
      if (reported != null) {
        reports = reports != null ? reports : new PendingStates(budget);
        reports.add(reported);
      }
      return flow.take(layout.to);
    } finally {
      flow.abandon();
    }
  }

  private BudgetExhausted blameBoth(BudgetExhausted e, Factor first, Factor second) {
    Set<String> names = new LinkedHashSet<>();
    for (Factor factor : List.of(first, second)) {
      names.addAll(
          SectionLayout.blame(new BudgetExhausted(), cfg, factor.cases, factor.cells).variables());
    }
    return e.blame((long) first.cases.size() * second.cases.size(), List.copyOf(names));
  }

  private List<Factor> takeFactors(BitSet cells, int step) {
    List<Factor> taken = new ArrayList<>();
    for (Iterator<Factor> each = factors.iterator(); each.hasNext(); ) {
      Factor factor = each.next();
      budget.spend(2L + factor.cells.length);
      for (int cell : factor.cells) {
        if (cells.get(cell)) {
          mark(factor, false);
          taken.add(stillNeeded(factor, step));
          each.remove();
          break;
        }
      }
    }
    return taken;
  }

  private void mark(Factor factor, boolean inAFactor) {
    for (int cell : factor.cells) {
      uncertain.set(cell, inAFactor);
    }
  }

  /**
   * Drops a factor's dead cells. A cell can die untouched, when the branch that would read it isn't
   * taken.
   */
  private Factor stillNeeded(Factor factor, int step) {
    BitSet columns = new BitSet();
    for (int column = 0; column < factor.cells.length; column++) {
      columns.set(column, cfg.live(step).get(factor.cells[column]));
    }
    return only(factor, columns);
  }

  private static Factor only(Factor factor, BitSet columns) {
    int[] kept = StateTable.columns(columns);
    if (kept.length == factor.cells.length) {
      return factor;
    }
    int[] cells = new int[kept.length];
    for (int i = 0; i < kept.length; i++) {
      cells[i] = factor.cells[kept[i]];
    }
    Factor part = new Factor(factor.cases.select(kept, row -> true), cells);
    factor.cases.release();
    return part;
  }

  /** Those of some cells that are in none of these factors, as a factor with one case. */
  private Factor known(BitSet cells, List<Factor> others) {
    BitSet rest = (BitSet) cells.clone();
    for (Factor factor : others) {
      for (int cell : factor.cells) {
        rest.clear(cell);
      }
    }
    int[] addresses = StateTable.columns(rest);
    budget.spend(100L + 4L * addresses.length + rest.size() / 16);
    return new Factor(Distribution.certain(budget, cfg.memory(), addresses), addresses);
  }

  private Factor together(Factor first, Factor second) {
    int[] cells = Arrays.copyOf(first.cells, first.cells.length + second.cells.length);
    System.arraycopy(second.cells, 0, cells, first.cells.length, second.cells.length);
    try {
      Distribution both = solver.truncation.shortened(first.cases.product(second.cases));
      first.cases.release();
      second.cases.release();
      return new Factor(both, cells);
    } catch (BudgetExhausted e) {
      throw blameBoth(e, first, second);
    }
  }

  /** Keeps a factor, less the cells that turn out to be certain. */
  private void keep(Factor factor) {
    Distribution cases = factor.cases;
    cases.load(0, cfg.memory(), factor.cells);
    BitSet varying = new BitSet();
    for (int column = 0; column < cases.width(); column++) {
      int row = 1;
      while (row < cases.size() && cases.cell(row, column) == cases.cell(0, column)) {
        row++;
      }
      varying.set(column, row < cases.size());
    }
    // A factor with no cells still matters if some of its weight was lost.
    if (varying.isEmpty() && cases.weight(0).equals(cases.denominator())) {
      cases.release();
      return;
    }
    Factor kept = only(factor, varying);
    factors.add(kept);
    mark(kept, true);
  }

  private Distribution asOutputs(Factor factor) {
    int[] outputs = cfg.outputs();
    if (Arrays.equals(outputs, factor.cells)) {
      return factor.cases;
    }
    Map<Integer, Integer> columnOf = new HashMap<>();
    for (int column = 0; column < factor.cells.length; column++) {
      columnOf.put(factor.cells[column], column);
    }
    int[] columns = new int[outputs.length];
    Arrays.setAll(columns, i -> Objects.requireNonNull(columnOf.get(outputs[i])));
    Distribution results = factor.cases.select(columns, row -> true);
    factor.cases.release();
    return results;
  }
}
