package oddsmith.engine.exact.mdp;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.Limits;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.LoopHeader;
import oddsmith.engine.exact.cfg.RandomInstruction;
import oddsmith.engine.exact.solve.SolverContext;
import oddsmith.engine.exact.solve.Successors;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.Faults;

/** Runs one state at a time through a scenario's instructions. */
final class StateRunner {
  /** A way through a habit is followed until its chance is one in 2 to this power. */
  private static final int HABIT_BITS = 100;

  /** The scenario's cells, and one more for the caller. */
  final int[] memory;

  private final Cfg cfg;
  private final Instruction[] instructions;
  private final SolverContext solver;
  private final Budget budget;
  private long draws;

  StateRunner(Cfg cfg, SolverContext solver, Budget budget) {
    this.cfg = cfg;
    this.solver = solver;
    this.budget = budget;
    instructions = cfg.instructions();
    memory = Arrays.copyOf(cfg.memory(), cfg.memory().length + 1);
  }

  /** Runs to the next roll, call, report, start or end of a choice, or the end. */
  int run(int start) {
    int step = start;
    long work = 0;
    int turns = 0;
    while (step < instructions.length) {
      Instruction next = instructions[step];
      work += next.cost();
      if (next instanceof ChoiceInstruction || next instanceof ChoiceInstruction.Settled) {
        break;
      } else if (next.isDeterministic()) {
        step = next.take(memory, step);
      } else if (next instanceof LoopHeader head) {
        if (++turns > Limits.STEPS_IN_A_TRIAL) {
          throw PathFault.of(Faults.tooManySteps(head.span()));
        }
        step++;
      } else if (next instanceof RandomInstruction lot && lot.takeIfUncontested(memory)) {
        step++;
      } else {
        break;
      }
    }
    budget.spend(work);
    return step;
  }

  /** Makes some options the only ones of the choice at an instruction. */
  void offer(int step, int... options) {
    int list = ((ChoiceInstruction) instructions[step]).list(memory);
    Arrays.fill(memory, list + 1, list + 1 + memory[list], 0);
    memory[list] = options.length;
    System.arraycopy(options, 0, memory, list + 1, options.length);
  }

  /**
   * Takes an option, and gives the instruction where the choice is settled. The habit changes
   * nothing and has only one option to choose, so any outcome of its dice will do.
   */
  int take(int choice, int option) {
    offer(choice, option);
    int step = run(choice + 1);
    while (!(instructions[step] instanceof ChoiceInstruction.Settled)) {
      budget.spend(20);
      Successors outcomes = solver.outcomes(instructions[step], memory);
      int row = Math.floorMod(SplitMix64.mix(++draws), outcomes.cases().size());
      outcomes.cases().load(row, memory, outcomes.targets());
      step = run(step + 1);
    }
    return step;
  }

  /** What tells one option from another, where a choice is settled. */
  List<Integer> chosen(int step) {
    int[] cells = ((ChoiceInstruction.Settled) instructions[step]).chosen(memory);
    return cells.length > 0 ? Arrays.stream(cells).boxed().toList() : snapshot(step);
  }

  /** The chance of each thing that the habit may have {@link #chosen}, from the options offered. */
  Map<List<Integer>, Ratio> habit(int choice) {
    Map<List<Integer>, Ratio> settled = new LinkedHashMap<>();
    Map<List<Integer>, Ratio> waiting = new LinkedHashMap<>();
    arrive(run(choice + 1), new Ratio(BigInteger.ONE, BigInteger.ONE), settled, waiting);
    while (!waiting.isEmpty()) {
      Map.Entry<List<Integer>, Ratio> first = waiting.entrySet().iterator().next();
      List<Integer> state = first.getKey();
      Ratio chance = first.getValue();
      waiting.remove(state);
      int step = restore(state);
      Successors outcomes = solver.outcomes(instructions[step], memory);
      Distribution cases = outcomes.cases();
      for (int row = 0; row < cases.size(); row++) {
        restore(state);
        cases.load(row, memory, outcomes.targets());
        Ratio share =
            chance.times(cases.weight(row), budget).dividedBy(cases.denominator(), budget);
        if (share.bottom().bitLength() - share.top().bitLength() < HABIT_BITS) {
          arrive(run(step + 1), share, settled, waiting);
        }
      }
    }
    return settled;
  }

  private void arrive(
      int step,
      Ratio chance,
      Map<List<Integer>, Ratio> settled,
      Map<List<Integer>, Ratio> waiting) {
    budget.spend(200);
    boolean done = instructions[step] instanceof ChoiceInstruction.Settled;
    (done ? settled : waiting)
        .merge(done ? chosen(step) : snapshot(step), chance, (a, b) -> a.plus(b, budget));
  }

  /** The instruction, then its live cells. */
  private List<Integer> snapshot(int step) {
    int[] columns = StateTable.columns(cfg.live(step));
    Integer[] state = new Integer[1 + columns.length];
    Arrays.setAll(state, i -> i == 0 ? step : memory[columns[i - 1]]);
    return Arrays.asList(state);
  }

  private int restore(List<Integer> state) {
    int[] columns = StateTable.columns(cfg.live(state.get(0)));
    for (int i = 0; i < columns.length; i++) {
      memory[columns[i]] = state.get(i + 1);
    }
    return state.get(0);
  }
}
