package oddsmith.engine.exact.mdp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.cfg.Assumptions;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.exact.cfg.RoutineEffects;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.Diagnostic;

/**
 * Best play in one scenario, for every seat that looks ahead. It is found in floating point, and
 * then checked and mended in fractions unless those grow too long. It is safe to share.
 */
public final class SolvedGame {
  /** Fractions get some work to spare, and enough for one short sum on each edge. */
  private static final long SPARE_WORK = 150_000_000;

  private static final long WORK_ON_AN_EDGE = 150;

  /** How deep a rule that chooses is first taken to call itself, and how deep it may. */
  private static final int FIRST_DEPTH = 2;

  private static final int LAST_DEPTH = 128;

  /** Each channel has a bit in one cell. */
  private static final int MOST_DECIDERS = 30;

  private static final String EVERY_OPTION =
      "best play tries every option, and some way of playing leads here";

  final StateSpace space;
  final ChoosingRoutines choosing;
  final Strategy strategy;
  final PolicyTable table;
  final RoundedValuation values;
  private final Program program;
  private final Goal goal;
  private final Budget budget;
  private final boolean exact;

  private SolvedGame(
      Program program, Goal goal, ChoosingRoutines choosing, StateSpace space, Budget budget) {
    this.program = program;
    this.goal = goal;
    this.choosing = choosing;
    this.space = space;
    this.budget = budget;
    GameGraph graph = space.graph;
    table = new PolicyTable(space, choosing, budget);
    List<int[]> components = graph.components((node, edge) -> true);
    RoundedValuation rounded = new RoundedValuation(graph, budget);
    values = rounded;
    Strategy guess =
        new StrategyIteration(space, rounded, rounded, new Strategy(graph), budget)
            .solve(components);
    Strategy checked =
        space.hasCutDice()
            ? null
            : budget.attempt(
                SPARE_WORK + WORK_ON_AN_EDGE * graph.edgeCount() * graph.channelCount(),
                () ->
                    new StrategyIteration(
                            space,
                            rounded,
                            new ExactValuation(graph, budget),
                            guess.restarted(),
                            budget)
                        .solve(components));
    strategy = checked != null ? checked : guess;
    exact = checked != null && !reachesFrontier(graph, checked);
  }

  /**
   * Solves a scenario. It fails with {@link BudgetExhausted} if that is too large, and with {@link
   * PathFault} for a fault in the rules or a game that has no best play.
   */
  public static SolvedGame of(Program program, Goal goal, Assumptions assumptions, Budget budget) {
    long held = budget.held();
    for (int deepest = FIRST_DEPTH; ; deepest *= 2) {
      RecursionUnroller unrolled = new RecursionUnroller(program.entry(), deepest);
      CfgOptions options =
          new CfgOptions(
              new RoutineEffects(unrolled.entry, budget),
              assumptions,
              goal.report()::equals,
              false,
              ChoiceInstruction.UNKNOWN,
              budget);
      try {
        return solve(program, goal, unrolled.entry, options);
      } catch (PathFault e) {
        Diagnostic fault = e.diagnostic();
        if (!unrolled.isLimit(fault)) {
          throw PathFault.conclusive(e.hasRollsToShow() ? fault.note(EVERY_OPTION) : fault);
        } else if (deepest >= LAST_DEPTH) {
          throw PathFault.conclusive(fault);
        }
        budget.releaseDownTo(held);
      }
    }
  }

  private static SolvedGame solve(Program program, Goal goal, Routine entry, CfgOptions options) {
    ChoosingRoutines choosing = new ChoosingRoutines(entry);
    Cfg cfg = new Cfg(entry, null, options);
    StateSpace.Deciders deciders =
        new StateSpace.Deciders(
            program.players(), goal, cell -> choosing.isStale(cfg.origin(cell)));
    Budget budget = options.budget();
    long held = budget.held();
    List<Figure> figures = new ArrayList<>();
    while (figures.size() <= MOST_DECIDERS) {
      StateSpace space = new StateSpace(cfg, options, List.copyOf(figures), deciders);
      try {
        space.explore();
        return new SolvedGame(program, goal, choosing, space, budget);
      } catch (StateSpace.NewDecider e) {
        figures.add(new Figure(goal.report(), e.key));
        budget.releaseDownTo(held);
      } catch (StrategyIteration.NoAnswer e) {
        throw PathFault.conclusive(NoAnswerErrors.of(e, space, goal));
      } catch (BudgetExhausted e) {
        throw space.blame(e);
      }
    }
    throw new BudgetExhausted();
  }

  private static boolean reachesFrontier(GameGraph graph, Strategy strategy) {
    if (graph.expanded() == graph.size()) {
      return false;
    }
    BitSet seen = new BitSet();
    List<Integer> waiting = new ArrayList<>(List.of(GameGraph.START));
    while (!waiting.isEmpty()) {
      int node = waiting.remove(waiting.size() - 1);
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        int target = graph.target(edge);
        if ((!graph.isDecision(node) || strategy.isKept(edge)) && !seen.get(target)) {
          seen.set(target);
          waiting.add(target);
        }
      }
    }
    return seen.length() > graph.expanded();
  }

  /** Whether every option was weighed in fractions. If not, play is best to within 1e-9. */
  public boolean isExact() {
    return exact;
  }

  /** Whether some states, which no way of playing is at all likely to reach, were left out. */
  boolean isCutOff() {
    return space.hasCutDice() || space.graph.expanded() < space.graph.size();
  }

  /**
   * A scenario that plays the program's trials, and whose choices a {@link #cursor} can make.
   *
   * @param withTotals whether the cursor is to give each option's worth
   */
  public Routine entry(boolean withTotals) {
    return table.entry(withTotals);
  }

  public PolicyCursor cursor(boolean withTotals) {
    return new PolicyCursor(this, program.players(), withTotals);
  }

  /** Every position that some way of playing can reach. Each is worded as it is read. */
  public synchronized Stream<DecisionState> states() {
    return DeepStack.call(() -> new DecisionStates(this, budget)).stream();
  }

  /** What is still to come of its owner's goal, after an option. */
  double worth(int node, int edge) {
    return goal.sign() * values.worth(edge, space.graph.owner(node)) + 0.0;
  }
}
