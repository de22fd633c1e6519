package oddsmith.engine.exact.flow;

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
import oddsmith.engine.exact.plan.Plan;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Cases;
import oddsmith.engine.exact.weights.Exhausted;
import oddsmith.engine.exact.weights.Pile;
import org.jspecify.annotations.Nullable;

/**
 * Plays a plan a section at a time, keeping the state as a product of independent factors. A
 * section sees only the factors that it touches, so unrelated parts of a scenario add to each
 * other's cost instead of multiplying it. A cell that has one value in every state is in no factor.
 */
final class Factors {
  private static final int[] NO_CELLS = {};

  /** The joint odds of some cells. */
  private static final class Factor {
    private final Cases cases;
    private final int[] cells;

    private Factor(Cases cases, int[] cells) {
      this.cases = cases;
      this.cells = cells;
    }
  }

  private final Solver solver;
  private final Budget budget;
  private final Plan plan;
  private final List<Factor> factors = new ArrayList<>();
  private @Nullable Pile reports;

  private Factors(Solver solver, Plan plan) {
    this.solver = solver;
    this.budget = solver.budget;
    this.plan = plan;
  }

  static Summary play(Solver solver, Invocation invocation) {
    invocation.enter();
    return new Factors(solver, invocation.plan()).play();
  }

  private Summary play() {
    for (Plan.Section section : plan.sections()) {
      Cases results = play(section);
      if (results != null) {
        return new Summary(results, reports == null ? null : reports.take());
      }
    }
    BitSet outputs = plan.live(plan.steps().length);
    Factor all = known(outputs, factors);
    for (Factor factor : factors) {
      all = together(all, factor);
    }
    return new Summary(asOutputs(all), reports == null ? null : reports.take());
  }

  /** Gives the plan's results if this section settles them. */
  private @Nullable Cases play(Plan.Section section) {
    List<Factor> touched = takeFactors(section.touched());
    BitSet varying = (BitSet) section.written().clone();
    BitSet changing = (BitSet) varying.clone();
    changing.and(plan.live(section.from()));
    Factor others = known(changing, touched);
    touched.sort(Comparator.comparingInt(factor -> factor.cases.size()));
    for (Factor factor : touched) {
      Arrays.stream(factor.cells).forEach(varying::set);
    }
    Factor largest = touched.isEmpty() ? null : touched.remove(touched.size() - 1);
    for (Factor factor : touched) {
      others = together(others, factor);
    }
    Stage stage = new Stage(solver, plan, section.from(), section.to(), varying);
    Cases results = run(stage, largest, others);
    if (results == null) {
      return new Cases(budget, plan.outputs().length, BigInteger.ONE);
    }
    Factor factor =
        new Factor(section.loops() ? results.reduced() : results, stage.columns(stage.to));
    if (plan.isRecursive()) {
      return asOutputs(factor);
    }
    keep(factor);
    return null;
  }

  /** The largest factor is never multiplied out with the others: each pair goes straight in. */
  private @Nullable Cases run(Stage stage, @Nullable Factor largest, Factor others) {
    Flow flow = new Flow(stage);
    try {
      if (largest == null) {
        flow.spread(others.cases, others.cells, new Outcomes[] {solver.nothing}, stage.from);
      } else {
        Outcomes[] rest = {new Outcomes(others.cases, others.cells)};
        try {
          flow.spread(largest.cases, largest.cells, rest, stage.from);
        } catch (Exhausted e) {
          throw blameBoth(e, largest, others);
        }
        largest.cases.release();
      }
      others.cases.release();
      flow.drain(stage.from, stage.to);
      Cases reported = flow.take(stage.ledger);
      if (reported != null) {
        reports = reports != null ? reports : new Pile(budget);
        reports.add(reported);
      }
      return flow.take(stage.to);
    } finally {
      flow.abandon();
    }
  }

  private Exhausted blameBoth(Exhausted e, Factor first, Factor second) {
    Set<String> names = new LinkedHashSet<>();
    for (Factor factor : List.of(first, second)) {
      names.addAll(Stage.blame(new Exhausted(), plan, factor.cases, factor.cells).variables());
    }
    return e.blame((long) first.cases.size() * second.cases.size(), List.copyOf(names));
  }

  private List<Factor> takeFactors(BitSet cells) {
    List<Factor> taken = new ArrayList<>();
    for (Iterator<Factor> each = factors.iterator(); each.hasNext(); ) {
      Factor factor = each.next();
      budget.spend(2L + factor.cells.length);
      for (int cell : factor.cells) {
        if (cells.get(cell)) {
          taken.add(factor);
          each.remove();
          break;
        }
      }
    }
    return taken;
  }

  /** Those of some cells that are in none of these factors, as a factor with one case. */
  private Factor known(BitSet cells, List<Factor> others) {
    BitSet rest = (BitSet) cells.clone();
    for (Factor factor : others) {
      Arrays.stream(factor.cells).forEach(rest::clear);
    }
    int[] addresses = rest.isEmpty() ? NO_CELLS : rest.stream().toArray();
    budget.spend(100L + 4L * addresses.length + rest.size() / 16);
    return new Factor(Cases.certain(budget, plan.memory(), addresses), addresses);
  }

  private Factor together(Factor first, Factor second) {
    int[] cells = Arrays.copyOf(first.cells, first.cells.length + second.cells.length);
    System.arraycopy(second.cells, 0, cells, first.cells.length, second.cells.length);
    try {
      Cases both = solver.tail.shortened(first.cases.beside(second.cases));
      first.cases.release();
      second.cases.release();
      return new Factor(both, cells);
    } catch (Exhausted e) {
      throw blameBoth(e, first, second);
    }
  }

  /** Keeps a factor, less the cells that turn out to be certain. */
  private void keep(Factor factor) {
    Cases cases = factor.cases;
    cases.load(0, plan.memory(), factor.cells);
    int[] columns = new int[cases.width()];
    int count = 0;
    for (int column = 0; column < cases.width(); column++) {
      int row = 1;
      while (row < cases.size() && cases.cell(row, column) == cases.cell(0, column)) {
        row++;
      }
      if (row < cases.size()) {
        columns[count++] = column;
      }
    }
    if (count == cases.width() && count > 0) {
      factors.add(factor);
      return;
    }
    // A factor with no cells still matters if some of its weight was lost.
    if (count > 0 || !cases.weight(0).equals(cases.denominator())) {
      int[] kept = Arrays.copyOf(columns, count);
      int[] cells = Arrays.stream(kept).map(column -> factor.cells[column]).toArray();
      factors.add(new Factor(cases.select(kept, row -> true), cells));
    }
    cases.release();
  }

  private Cases asOutputs(Factor factor) {
    int[] outputs = plan.outputs();
    if (Arrays.equals(outputs, factor.cells)) {
      return factor.cases;
    }
    Map<Integer, Integer> columnOf = new HashMap<>();
    for (int column = 0; column < factor.cells.length; column++) {
      columnOf.put(factor.cells[column], column);
    }
    int[] columns = new int[outputs.length];
    Arrays.setAll(columns, i -> Objects.requireNonNull(columnOf.get(outputs[i])));
    Cases results = factor.cases.select(columns, row -> true);
    factor.cases.release();
    return results;
  }
}
