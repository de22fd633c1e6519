package oddsmith.engine.exact.mdp;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.exact.cfg.Accumulators;
import oddsmith.engine.exact.cfg.CellAllocator;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.ReportInstruction;
import oddsmith.engine.exact.solve.CfgCache;
import oddsmith.engine.exact.solve.SolverContext;
import oddsmith.engine.exact.solve.Successors;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Players;
import oddsmith.engine.source.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Builds the graph of a scenario, breadth first. Equal states are one node, so the dice between two
 * decisions are followed once, however play comes to them, and a rule that only rolls is one node.
 * Accumulators are paid out on arrival at each node, and count as zero from there.
 */
final class StateSpace {
  /**
   * Who decides, in a graph that is to be solved. Its channels are the figures of the goal, with
   * their signs turned so that more is better.
   *
   * @param isStale the cells that hold nothing at a choice, though liveness can't tell
   */
  record Deciders(Players players, Goal goal, IntPredicate isStale) {}

  /** A seat must decide whose goal has no channel. */
  static final class NewDecider extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int key;

    private NewDecider(int key) {
      super(null, null, false, false);
      this.key = key;
    }
  }

  /** The states at one instruction. For each channel it has accumulators, and their weights. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Stop(NodeTable states, int[] columns, int[] zeroed, int[][] paid, long[][] weights) {}

  /** Endless dice are cut off at one part in 2 to this power. */
  private static final int TAIL_BITS = 80;

  private static final int[] SIZES_WORTH_A_CUT = {1 << 17, 1 << 20};

  final GameGraph graph;
  final Cfg cfg;
  final List<Figure> figures;
  final int[] memory;
  private final Instruction[] instructions;
  private final @Nullable Deciders deciders;
  private final Accumulators accumulators;
  private final SolverContext solver;
  private final StateRunner runner;
  private final Budget budget;
  private final @Nullable Stop[] stops;
  private final int[] reward;

  /** The cell that has a bit for each channel that has been reported. */
  private final int reported;

  /**
   * Sets out to explore.
   *
   * @param deciders null where a policy makes the choices. Then each report is a node too
   */
  StateSpace(Cfg cfg, CfgOptions options, List<Figure> figures, @Nullable Deciders deciders) {
    this.cfg = cfg;
    this.figures = figures;
    this.deciders = deciders;
    budget = options.budget();
    instructions = cfg.instructions();
    accumulators = new Accumulators(cfg, figures, deciders == null, budget);
    solver = new SolverContext(new CfgCache(options), TAIL_BITS, false);
    runner = new StateRunner(cfg, solver, budget);
    memory = runner.memory;
    reported = memory.length - 1;
    graph = new GameGraph(figures.size(), budget);
    stops = new Stop[instructions.length];
    reward = new int[figures.size()];
  }

  /** Explores all of the game, or all that any way of playing is at all likely to reach. */
  void explore() {
    graph.addNode(instructions.length, 0, GameGraph.CHANCE);
    graph.addNode(0, 0, GameGraph.CHANCE);
    graph.finishNode();
    follow(0, GameGraph.CERTAIN);
    graph.finishNode();
    for (int node = graph.expanded(); node < graph.size(); node++) {
      if (Arrays.binarySearch(SIZES_WORTH_A_CUT, node) >= 0 && Frontier.isOutOfReach(graph)) {
        break;
      }
      expand(node);
      graph.finishNode();
    }
    Diagnostic endless = solver.endless();
    if (endless != null) {
      throw PathFault.conclusive(endless);
    }
  }

  /** Names the variables that made the states so many. */
  BudgetExhausted blame(BudgetExhausted e) {
    Arrays.stream(stops)
        .filter(Objects::nonNull)
        .max(Comparator.comparingInt(stop -> stop.states().size()))
        .ifPresent(
            stop -> {
              int[] cells =
                  Arrays.stream(stop.columns()).filter(cell -> cell != reported).toArray();
              StateTable sample = stop.states().sample(stop.columns().length, cells.length);
              SolverContext.blame(e, cfg, sample, cells);
            });
    return e.blame(graph.size(), e.variables());
  }

  boolean hasCutDice() {
    return solver.isCut();
  }

  boolean hasStop(int step) {
    return stops[step] != null;
  }

  /** Whether the goal of whoever decides at a node has been reported already. */
  boolean hasReported(int node) {
    Stop stop = stop(graph.step(node));
    int[] cells = new int[memory.length];
    stop.states().load(graph.row(node), cells, stop.columns());
    return (cells[reported] & (1 << graph.owner(node))) != 0;
  }

  /** The cells of what an option stands for; none if it is a very large value. */
  int[] chosen(int node, int edge) {
    int step = runner.take(load(node), graph.option(edge));
    return ((ChoiceInstruction.Settled) instructions[step]).chosen(memory);
  }

  Instruction instruction(int node) {
    return instructions[graph.step(node)];
  }

  boolean isReport(int node) {
    return node > GameGraph.START && instruction(node) instanceof ReportInstruction;
  }

  Stop stop(int step) {
    return Objects.requireNonNull(stops[step]);
  }

  /** Puts a node's state in the memory, and gives its instruction. */
  int load(int node) {
    Stop stop = stop(graph.step(node));
    stop.states().load(graph.row(node), memory, stop.columns());
    for (int cell : stop.zeroed()) {
      memory[cell] = 0;
    }
    return graph.step(node);
  }

  private void expand(int node) {
    int step = load(node);
    if (instructions[step] instanceof ChoiceInstruction choice) {
      int list = choice.list(memory);
      for (int option : Arrays.copyOfRange(memory, list + 1, list + 1 + memory[list])) {
        follow(runner.take(load(node), option), option);
      }
    } else if (instructions[step] instanceof ReportInstruction report) {
      follow(report.take(memory, step), GameGraph.CERTAIN);
    } else {
      Successors outcomes = solver.outcomes(instructions[step], memory);
      if (outcomes.reports() != null) {
        throw new BudgetExhausted().blame(cfg.routine().span(), "a rule that calls itself");
      }
      Distribution cases = outcomes.cases();
      int label = graph.firstLabel(cases);
      for (int row = 0; row < cases.size(); row++) {
        load(node);
        cases.load(row, memory, outcomes.targets());
        follow(step + 1, label + row);
      }
    }
  }

  /** Runs the state in memory to the next node, and adds the edge. */
  private void follow(int start, int label) {
    Arrays.fill(reward, 0);
    int step = runner.run(start);
    for (int passed = 0; step < instructions.length && !isStop(step); passed++) {
      if (passed > Limits.STEPS_IN_A_TRIAL && instructions[step] instanceof ChoiceInstruction c) {
        throw PathFault.of(Faults.tooManySteps(c.written().span()));
      }
      int next = instructions[step].take(memory, step);
      if (instructions[step] instanceof ReportInstruction) {
        collect(channelOf(memory[CellAllocator.KEY]), memory[CellAllocator.VALUE]);
      }
      step = runner.run(next);
    }
    graph.addEdge(step == instructions.length ? end() : arrive(step), label, reward);
  }

  private boolean isStop(int step) {
    if (instructions[step] instanceof ChoiceInstruction choice) {
      return deciders != null
          && memory[choice.list(memory)] > 1
          && deciders.players().of(choice.seat(memory)).looksAhead();
    }
    return instructions[step] instanceof ReportInstruction
        ? deciders == null
        : !instructions[step].isDeterministic();
  }

  private int channelOf(int key) {
    for (int channel = 0; channel < figures.size(); channel++) {
      if (figures.get(channel).key() == key) {
        return channel;
      }
    }
    return -1;
  }

  private void collect(int channel, int value) {
    if (channel >= 0) {
      pay(channel, value);
      memory[reported] |= 1 << channel;
    }
  }

  private void pay(int channel, long amount) {
    long signed = deciders == null ? amount : amount * deciders.goal().sign();
    if (signed != (int) signed) {
      throw PathFault.overflow(
          Faults.overflow(figures.get(channel).report().span(), "this report"));
    }
    reward[channel] = (int) signed;
  }

  private int end() {
    int missing = Integer.numberOfTrailingZeros(~memory[reported]);
    if (deciders != null && missing < figures.size()) {
      throw PathFault.conclusive(deciders.goal().unreported(figures.get(missing).key()));
    }
    return GameGraph.END;
  }

  private int arrive(int step) {
    Stop stop = stops[step];
    if (stop == null) {
      stop = newStop(step);
      stops[step] = stop;
    }
    budget.spend(40L + 3L * stop.columns().length);
    for (int channel = 0; channel < reward.length; channel++) {
      int[] cells = stop.paid()[channel];
      if (cells.length > 0 && (memory[reported] & 1 << channel) == 0) {
        long amount = 0;
        for (int i = 0; i < cells.length; i++) {
          amount += stop.weights()[channel][i] * memory[cells[i]];
        }
        pay(channel, amount);
      }
    }
    int row = stop.states().intern(memory, stop.columns());
    if (stop.states().node(row) == GameGraph.END) {
      stop.states().setNode(row, graph.addNode(step, row, owner(step)));
    }
    return stop.states().node(row);
  }

  private int owner(int step) {
    if (deciders == null || !(instructions[step] instanceof ChoiceInstruction choice)) {
      return GameGraph.CHANCE;
    }
    int key = deciders.goal().keyOf(choice.seat(memory));
    if (channelOf(key) < 0) {
      throw new NewDecider(key);
    }
    return channelOf(key);
  }

  private Stop newStop(int step) {
    BitSet state = (BitSet) accumulators.state(step).clone();
    if (deciders != null && instructions[step] instanceof ChoiceInstruction) {
      accumulators.state(step).stream().filter(deciders.isStale()).forEach(state::clear);
    }
    BitSet zeroed = (BitSet) cfg.live(step).clone();
    zeroed.andNot(state);
    state.set(reported, deciders != null);
    int[][] paid = new int[reward.length][];
    long[][] weights = new long[reward.length][];
    for (int channel = 0; channel < reward.length; channel++) {
      Map<Integer, Long> all = accumulators.weights(step, channel);
      paid[channel] = zeroed.stream().filter(all::containsKey).toArray();
      weights[channel] =
          Arrays.stream(paid[channel]).mapToLong(cell -> all.getOrDefault(cell, 0L)).toArray();
    }
    int[] columns = StateTable.columns(state);
    return new Stop(new NodeTable(budget), columns, StateTable.columns(zeroed), paid, weights);
  }

  /** The chance that the habit takes each edge of a decision, if only some are offered. */
  Ratio[] habit(int node, IntPredicate offered) {
    int first = graph.firstEdge(node);
    int[] edges = IntStream.range(first, graph.endEdge(node)).filter(offered).toArray();
    runner.offer(load(node), Arrays.stream(edges).map(graph::option).toArray());
    Map<List<Integer>, Ratio> settled = runner.habit(graph.step(node));
    Ratio total = settled.values().stream().reduce(Ratio.ZERO, (a, b) -> a.plus(b, budget));
    Ratio[] chances = new Ratio[graph.endEdge(node) - first];
    Arrays.fill(chances, new Ratio(BigInteger.ZERO, total.top()));
    for (int edge : edges) {
      // Of equal items, the first stands for them all.
      Ratio chance = settled.remove(runner.chosen(runner.take(load(node), graph.option(edge))));
      if (chance != null) {
        chances[edge - first] = new Ratio(chance.over(total.bottom(), budget), total.top());
      }
    }
    if (!settled.isEmpty()) {
      throw new IllegalStateException("a habit took no option at " + instruction(node));
    }
    return chances;
  }
}
