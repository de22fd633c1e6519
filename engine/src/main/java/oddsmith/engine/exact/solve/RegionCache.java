package oddsmith.engine.exact.solve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.exact.cfg.CallInstruction;
import oddsmith.engine.exact.cfg.CellAllocator;
import oddsmith.engine.exact.cfg.ListRegion;
import oddsmith.engine.exact.cfg.RandomInstruction;
import oddsmith.engine.exact.cfg.SymbolicRolls;
import oddsmith.engine.exact.cfg.SymbolicRun;
import oddsmith.engine.exact.circuit.Circuit;
import oddsmith.engine.exact.circuit.CircuitOdds;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.dice.LikeDice;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.PendingStates;
import oddsmith.engine.exact.weights.StateTable;
import org.jspecify.annotations.Nullable;

/**
 * Solves each {@link ListRegion} as a circuit, once for each set of its inputs. Where that costs
 * too much, or the rules may fail in it, solving starts again with the region's states listed.
 */
public final class RegionCache implements SymbolicRolls.Odds {
  private static final int[] REPORT_CELLS = StateTable.firstColumns(CellAllocator.UNKNOWN);

  /** The columns of a report's row that follow whether it is made. */
  private static final int[] REPORTED = {1, 2, 3};

  /** A circuit that takes more than this part of the work to build is too large to solve. */
  private static final int BUILDING_SHARE = 30;

  /** A unit of work on gates takes longer than one on listed states, so they get fewer. */
  private static final long MOST_WORK = 300_000_000;

  /** Within an attempt that has less than this, running out says nothing about the circuit. */
  private static final long FAIR_TRY = 40_000_000;

  /** A region's outcomes, by the values of its inputs. */
  private record Known(StateTable inputs, List<Successors> outcomes) {}

  private final SolverContext solver;
  private final Budget budget;
  private final Map<ListRegion, Known> solved = new HashMap<>();

  public RegionCache(SolverContext solver) {
    this.solver = solver;
    budget = solver.budget;
  }

  /** What a region can do to the state in memory. */
  Successors outcomes(ListRegion region, int[] memory) {
    int[] cells = region.inputCells();
    Known known = solved.get(region);
    if (known == null) {
      known = new Known(new StateTable(budget, cells.length), new ArrayList<>());
      solved.put(region, known);
    }
    budget.spend(10L + cells.length);
    int row = known.inputs.find(memory, cells);
    if (row >= 0) {
      return known.outcomes.get(row);
    }
    Successors outcomes = solveOrWithdraw(region, memory);
    known.inputs.intern(memory, cells);
    known.outcomes.add(outcomes);
    return outcomes;
  }

  private Successors solveOrWithdraw(ListRegion region, int[] memory) {
    long began = budget.used();
    long spent = solver.cfgs.assumptions().circuitWork();
    Circuit circuit = new Circuit(budget);
    boolean trial = budget.isInAttempt();
    try {
      // All circuits together leave half of the work for listing.
      long allowance = trial ? budget.left() : (budget.left() - spent) / 2;
      Successors outcomes =
          budget.attempt(Math.min(allowance, MOST_WORK), () -> solve(region, memory, circuit));
      if (outcomes != null) {
        return outcomes;
      } else if (trial && allowance < FAIR_TRY) {
        throw new BudgetExhausted();
      }
    } catch (SymbolicRun.Unsuited | PathFault | ArithmeticException e) {
      // Listing words the fault, or finds that no state meets it.
    } finally {
      circuit.release();
      solver.cfgs.assumptions().setCircuitWork(spent + budget.used() - began);
    }
    throw solver.cfgs.assumptions().listAfterAll(region.list());
  }

  private Successors solve(ListRegion region, int[] memory, Circuit circuit) {
    SymbolicRun.Rows rows =
        budget.attempt(
            budget.left() / BUILDING_SHARE,
            () -> new SymbolicRun(region, memory, circuit, this, budget).rows());
    if (rows == null) {
      throw new BudgetExhausted();
    }
    List<Gate> all = new ArrayList<>(List.of(rows.doubt(), rows.results()));
    all.addAll(rows.reports());
    CircuitOdds odds = new CircuitOdds(circuit, all);
    Distribution doubts = odds.of(rows.doubt());
    if (doubts.size() > 1 || doubts.cell(0, 0) != 0) {
      throw new SymbolicRun.Unsuited();
    }
    doubts.release();
    PendingStates reported = null;
    for (Gate report : rows.reports()) {
      Distribution cases = odds.of(report);
      Distribution made = cases.select(REPORTED, row -> cases.cell(row, 0) != 0);
      cases.release();
      if (made.size() > 0) {
        reported = reported != null ? reported : new PendingStates(budget);
        reported.add(made);
      }
    }
    return new Successors(
        solver.truncation.shortened(odds.of(rows.results())),
        region.targets(),
        null,
        reported == null ? null : new Successors(reported.take(), REPORT_CELLS));
  }

  @Override
  public Distribution ofRoll(RandomInstruction roll, int[] operands) {
    return solver.rolls.odds(roll, operands);
  }

  @Override
  public @Nullable LikeDice ofPool(RandomInstruction roll, int[] operands) {
    return roll.likeDice(operands, budget, solver.truncation);
  }

  @Override
  public Distribution ofCall(CallInstruction call, int[] values) {
    int[] none = {};
    CallContext context = new CallBinding(solver.cfgs, call.routine(), none).context(values, none);
    Distribution results = solver.calls.solved(context, call.span()).results();
    if (solver.endless() != null) {
      throw new SymbolicRun.Unsuited();
    }
    return results;
  }
}
