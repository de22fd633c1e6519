package oddsmith.engine.exact.solve;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.exact.cfg.CellAllocator;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.StateTable;

/**
 * One section of a graph, which is a run of instructions that are evaluated together, and the cells
 * that its states differ in at each instruction. The other cells stay in memory.
 */
final class SectionLayout {
  private static final int[] REPORT_ROW = StateTable.firstColumns(CellAllocator.REPORT_ROW);
  private static final int SAMPLED_ROWS = 4_000;
  private static final int SAMPLED_COLUMNS = 100;

  final SolverContext solver;
  final Cfg cfg;
  final int from;

  /** Where states leave the section. */
  final int to;

  /** The index at which reports wait, as though it were an instruction. */
  final int reportSink;

  private final BitSet varying;
  private final int[][] columns;

  SectionLayout(SolverContext solver, Cfg cfg, int from, int to, BitSet varying) {
    this.solver = solver;
    this.cfg = cfg;
    this.from = from;
    this.to = to;
    this.reportSink = to + 1;
    this.varying = varying;
    columns = new int[reportSink - from + 1][];
    columns[reportSink - from] = REPORT_ROW;
  }

  /** The cells that make up a state which waits at an instruction. */
  int[] columns(int step) {
    if (columns[step - from] == null) {
      BitSet cells = (BitSet) cfg.live(step).clone();
      cells.and(varying);
      solver.budget.spend(20L + cells.cardinality() + cells.size() / 64);
      columns[step - from] = StateTable.columns(cells);
    }
    return columns[step - from];
  }

  /** Blames the variables that vary most among some states. */
  static BudgetExhausted blame(BudgetExhausted e, Cfg cfg, StateTable states, int[] cells) {
    if (states instanceof Distribution cases) {
      e.blameFractions(cases);
    }
    if (states.size() <= Math.max(1, e.states())) {
      return e;
    }
    Map<String, Double> variety = new LinkedHashMap<>();
    int stride = states.size() / SAMPLED_ROWS | 1;
    for (int column = 0; column < cells.length; column += 1 + cells.length / SAMPLED_COLUMNS) {
      Set<Integer> values = new HashSet<>();
      for (int row = 0; row < states.size(); row += stride) {
        values.add(states.cell(row, column));
      }
      String name = cfg.name(cells[column]);
      if (values.size() > 1 && !name.isEmpty()) {
        variety.merge(name, StrictMath.log(values.size()), Double::sum);
      }
    }
    List<String> names = new ArrayList<>(variety.keySet());
    names.sort(Comparator.comparing(name -> -variety.getOrDefault(name, 0.0)));
    return e.blame(states.size(), names.subList(0, Math.min(names.size(), BudgetExhausted.NAMES)));
  }
}
