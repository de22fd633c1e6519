package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oddsmith.engine.exact.cfg.CellAllocator;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.ReportInstruction;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.program.Figure;

/**
 * The odds of every report under a policy, in floating point, for a game that is too large for
 * fractions. One graph serves them all. A figure that is added up along the way is followed through
 * it a running total at a time, so a count of turns never multiplies the nodes.
 */
public final class RoundedOdds {
  private static final int MOST_CHANNELS = 30;

  /** A total with no limit is followed until this little is left. */
  private static final double NEGLIGIBLE = 1e-17;

  /** The chance of arriving at each of some nodes with one running total. */
  private static final class Layer extends StateTable {
    private static final int[] NODE = {0};

    private double[] chances = {};
    private double total;

    private Layer(Budget budget) {
      super(budget, 1);
    }

    private void add(int node, double chance) {
      budget.spend(20);
      int row = intern(new int[] {node}, NODE);
      chances[row] += chance;
      total += chance;
    }

    @Override
    protected long extraBytesInARow() {
      return 8;
    }

    @Override
    protected void growTo(int rows) {
      chances = Arrays.copyOf(chances, rows);
    }
  }

  private final StateSpace space;
  private final GameGraph graph;
  private final Budget budget;
  private final SortedMap<Figure, SortedMap<Integer, Double>> chances = new TreeMap<>();

  private RoundedOdds(StateSpace space, Budget budget) {
    this.space = space;
    this.budget = budget;
    graph = space.graph;
  }

  /** For each figure that can be reached, the chance of each value. Play must be sure to end. */
  public static SortedMap<Figure, SortedMap<Integer, Double>> of(
      Routine entry, CfgOptions options) {
    Cfg cfg = new Cfg(entry, null, options);
    List<Figure> figures =
        Arrays.stream(cfg.instructions())
            .filter(ReportInstruction.class::isInstance)
            .map(ReportInstruction.class::cast)
            .filter(report -> report.fixedKey().isPresent())
            .map(report -> new Figure(report.report(), report.fixedKey().getAsInt()))
            .distinct()
            .limit(MOST_CHANNELS)
            .toList();
    StateSpace space = new StateSpace(cfg, options, figures, null);
    try {
      space.explore();
      return new RoundedOdds(space, options.budget()).solve();
    } catch (BudgetExhausted e) {
      throw space.blame(e);
    }
  }

  private SortedMap<Figure, SortedMap<Integer, Double>> solve() {
    int[] added = IntStream.range(0, graph.channelCount()).filter(graph::isRewarded).toArray();
    List<Figure> totals = Arrays.stream(added).mapToObj(space.figures::get).toList();
    long held = budget.held();
    double[] visits = Flows.visits(graph, (node, edge) -> graph.chance(edge), budget);
    byte[] reporting = new byte[graph.size()];
    for (int node = 0; node < graph.expanded(); node++) {
      if (space.isReport(node)) {
        Figure figure = report(node);
        reporting[node] = (byte) (1 + space.figures.indexOf(figure));
        if (!totals.contains(figure)) {
          enter(figure, 0, visits[node]);
        }
      }
    }
    for (int channel : added) {
      budget.release(budget.held() - held);
      addUp(channel, reporting);
    }
    return chances;
  }

  /** Makes a node's report, which leaves its value in the memory. */
  private Figure report(int node) {
    ReportInstruction report = (ReportInstruction) space.instruction(node);
    report.take(space.memory, space.load(node));
    return new Figure(report.report(), space.memory[CellAllocator.KEY]);
  }

  private void enter(Figure figure, long total, double chance) {
    long value = total + space.memory[CellAllocator.VALUE];
    if (value != (int) value) {
      throw PathFault.overflow(Faults.overflow(figure.report().span(), "this report"));
    }
    if (chance > 0) {
      budget.spend(60);
      chances
          .computeIfAbsent(figure, key -> new TreeMap<>())
          .merge((int) value, chance, Double::sum);
    }
  }

  /** The array holds one more than the channel that each node reports. */
  private void addUp(int channel, byte[] reporting) {
    Flows flows =
        new Flows(
            graph,
            (node, edge) -> graph.chance(edge),
            (node, edge) -> reporting[node] != channel + 1 && graph.reward(edge, channel) == 0,
            budget);
    NavigableMap<Long, Layer> layers = new TreeMap<>();
    layers.computeIfAbsent(0L, key -> new Layer(budget)).add(GameGraph.START, 1);
    long last = Long.MIN_VALUE;
    while (layers.values().stream().anyMatch(layer -> layer.total > NEGLIGIBLE)) {
      // Totals may fall as well as rise, so the layers are taken in rounds.
      Map.Entry<Long, Layer> next = layers.higherEntry(last);
      next = next != null ? next : layers.firstEntry();
      long total = next.getKey();
      Layer layer = next.getValue();
      layers.remove(total);
      last = total;
      budget.spend(100L + 4L * layers.size());
      for (int row = 0; row < layer.size(); row++) {
        flows.add(layer.cell(row, 0), layer.chances[row]);
      }
      layer.release();
      flows.drain(
          (node, visits) -> {
            if (reporting[node] == channel + 1) {
              enter(report(node), total, visits);
              return;
            }
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
              double chance = visits * graph.chance(edge);
              if (graph.reward(edge, channel) != 0 && chance > NEGLIGIBLE * NEGLIGIBLE) {
                layers
                    .computeIfAbsent(total + graph.reward(edge, channel), key -> new Layer(budget))
                    .add(graph.target(edge), chance);
              }
            }
          });
    }
  }
}
