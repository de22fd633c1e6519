package oddsmith.engine.exact.solve;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.exact.cfg.CallInstruction;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.ListRegion;
import oddsmith.engine.exact.cfg.LoopHeader;
import oddsmith.engine.exact.cfg.RandomInstruction;
import oddsmith.engine.exact.cfg.ReportInstruction;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.PendingStates;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.Weight;
import oddsmith.engine.exact.weights.Witness;
import org.jspecify.annotations.Nullable;

/**
 * Pushes a distribution of states forward through one section. States wait before each roll, call
 * and loop, where equal ones merge; between those points each is run by itself. The points are
 * taken in the order of the instructions, so all the states that will reach one have arrived by
 * then.
 */
final class ForwardPropagation {
  private static final long BYTES_IN_OUTCOMES = 120;

  final SectionLayout layout;
  private final SolverContext solver;
  private final Budget budget;
  private final Instruction[] instructions;
  private final int[] memory;
  private final @Nullable PendingStates[] pendingAt;
  private final BitSet waiting = new BitSet();

  // What is being spread: the batches that it fills, and the chance of the state in memory.
  private final @Nullable Distribution[] batches;
  private final BitSet filling = new BitSet();
  private final Weight weight = new Weight();
  private final Weight scaled = new Weight();
  private final Weight share = new Weight();
  private Weight stateWeight = weight;
  private BigInteger denominator = BigInteger.ONE;
  private @Nullable Witness witness;

  ForwardPropagation(SectionLayout layout) {
    this.layout = layout;
    solver = layout.solver;
    budget = solver.budget;
    instructions = layout.cfg.instructions();
    memory = layout.cfg.memory();
    pendingAt = new PendingStates[layout.reportSink - layout.from + 1];
    batches = new Distribution[pendingAt.length];
    budget.spend(100L + pendingAt.length);
  }

  /** The first instruction from this one on at which states wait, or -1. */
  int nextWaiting(int step) {
    int found = waiting.nextSetBit(step - layout.from);
    return found < 0 ? -1 : found + layout.from;
  }

  /** Takes the states that wait at an instruction. */
  @Nullable Distribution take(int step) {
    int place = step - layout.from;
    PendingStates pending = pendingAt[place];
    if (pending == null || !waiting.get(place)) {
      return null;
    }
    Distribution states = pending.take();
    waiting.clear(place);
    return solver.truncation.shortened(states);
  }

  /** Leaves states to wait at an instruction. */
  void put(int step, Distribution states) {
    int place = step - layout.from;
    PendingStates pending = pendingAt[place];
    if (pending == null) {
      pending = new PendingStates(budget);
      pendingAt[place] = pending;
    }
    waiting.set(place);
    pending.add(states);
  }

  /** Gives up whatever still waits. */
  void abandon() {
    for (int place = 0; place < pendingAt.length; place++) {
      PendingStates pending = pendingAt[place];
      Distribution batch = batches[place];
      if (pending != null) {
        pending.release();
      }
      if (batch != null) {
        batch.release();
      }
    }
  }

  /** Moves on every state that waits from one instruction up to another. */
  void drain(int from, int to) {
    for (int step = nextWaiting(from); step >= 0 && step < to; step = nextWaiting(step + 1)) {
      Distribution states = Objects.requireNonNull(take(step));
      if (instructions[step] instanceof LoopHeader) {
        new LoopSolver(this, step).play(states);
      } else {
        branch(states, step);
        states.release();
      }
    }
  }

  /** Plays one turn of a loop. What goes round again is left waiting at its head. */
  void turn(Distribution states, int head) {
    spread(states, layout.columns(head), new Successors[] {solver.nothing}, head + 1);
    drain(head + 1, ((LoopHeader) instructions[head]).end());
  }

  private void branch(Distribution states, int step) {
    int[] columns = layout.columns(step);
    Instruction mergePoint = instructions[step];
    boolean fixed = mergePoint.isFixed();
    Successors[] outcomes = new Successors[fixed && !layout.cfg.isRecursive() ? 1 : states.size()];
    SummaryCache.Site site =
        mergePoint instanceof CallInstruction call ? solver.calls.site(call) : null;
    boolean reports = false;
    double pairs = 0;
    int row = 0;
    try {
      budget.spend(outcomes.length, 12L + columns.length + mergePoint.cost());
      budget.requireRoom(BYTES_IN_OUTCOMES * outcomes.length);
      for (; row < outcomes.length; row++) {
        states.load(row, memory, columns);
        if (site != null) {
          outcomes[row] = site.outcomes(memory);
        } else if (mergePoint instanceof RandomInstruction roll) {
          layout.cfg.noteStates(step, roll.hands(memory));
          outcomes[row] = solver.rolls.outcomes(roll, memory, outcomes[Math.max(0, row - 1)]);
        } else {
          outcomes[row] = solver.regions.outcomes((ListRegion) mergePoint, memory);
        }
        pairs += (double) outcomes[row].cases().size() * states.size() / outcomes.length;
        reports |= outcomes[row].reports() != null;
      }
    } catch (PathFault e) {
      throw e.after(states.witness(row));
    } catch (BudgetExhausted e) {
      if (mergePoint instanceof RandomInstruction roll
          && roll.listsDice()
          && roll.hands(memory) > states.size()) {
        e.suspect(List.of(layout.cfg.name(roll.targets(memory, 2)[1])));
      }
      throw SectionLayout.blame(e, layout.cfg, states, columns);
    }
    layout.cfg.noteStates(step, pairs);
    spread(states, columns, outcomes, step + 1);
    if (reports) {
      @Nullable Successors[] reported = new Successors[outcomes.length];
      Arrays.setAll(reported, i -> outcomes[i].reports());
      spread(states, columns, reported, layout.reportSink);
    }
  }

  /**
   * Gives each state each of its outcomes, and runs it from an instruction to the next merge point.
   *
   * @param outcomes one for each state, or one for them all
   */
  void spread(Distribution states, int[] columns, @Nullable Successors[] outcomes, int step) {
    try {
      Map<Distribution, Weight> scales = overOneDenominator(states, outcomes);
      Distribution scaledFor = null;
      Weight scale = null;
      for (int row = 0; row < states.size(); row++) {
        Successors next = outcomes[outcomes.length == 1 ? 0 : row];
        if (next == null) {
          continue;
        }
        if (next.cases() != scaledFor) {
          scaledFor = next.cases();
          scale = scales.get(scaledFor);
        }
        states.view(row, weight);
        stateWeight = weight;
        if (scale != null) {
          budget.spend(4L + (long) weight.length() * scale.length());
          scaled.setToProduct(weight, scale);
          stateWeight = scaled;
        }
        spread(states, row, columns, next, step);
      }
      for (int place = filling.nextSetBit(0); place >= 0; place = filling.nextSetBit(place + 1)) {
        Distribution batch = Objects.requireNonNull(batches[place]);
        batches[place] = null;
        put(place + layout.from, batch);
      }
      filling.clear();
    } catch (PathFault e) {
      throw e.after(witness);
    } catch (BudgetExhausted e) {
      throw SectionLayout.blame(e, layout.cfg, states, columns);
    }
  }

  /** Sets the denominator, pays in advance, and gives the scale of each set that needs one. */
  private Map<Distribution, Weight> overOneDenominator(
      Distribution states, @Nullable Successors[] outcomes) {
    Set<Distribution> distinct = Set.of();
    BigInteger common = BigInteger.ONE;
    Distribution previous = null;
    long pairs = 0;
    for (Successors each : outcomes) {
      if (each == null) {
        continue;
      }
      Distribution cases = each.cases();
      pairs += cases.size();
      if (previous != null && cases != previous) {
        distinct = distinct.isEmpty() ? new HashSet<>(List.of(previous)) : distinct;
      }
      if (previous == null || (cases != previous && distinct.add(cases))) {
        common = Ratio.commonMultiple(common, cases.denominator(), budget);
      }
      previous = cases;
    }
    budget.spend(outcomes.length == 1 ? pairs * states.size() : pairs, 6L + states.width());
    budget.spendOnProducts(2, states.bits(), common.bitLength());
    denominator = states.denominator().multiply(common);
    Map<Distribution, Weight> scales = distinct.isEmpty() ? Map.of() : new HashMap<>();
    for (Distribution cases : distinct) {
      budget.spendOnProducts(2, cases.bits(), common.bitLength() - cases.bits());
      if (!cases.denominator().equals(common)) {
        scales.put(cases, Weight.of(common.divide(cases.denominator())));
      }
    }
    return scales;
  }

  private void spread(Distribution states, int row, int[] columns, Successors next, int step) {
    Distribution cases = next.cases();
    int[] targets = next.targets();
    for (int i = 0; i < cases.size(); i++) {
      states.load(row, memory, columns);
      cases.load(i, memory, targets);
      cases.view(i, share);
      if (solver.keepsWitnesses) {
        witness = Witness.join(states.witness(row), next.witness(i));
      }
      run(step);
    }
  }

  private void run(int start) {
    int step = start;
    long work = 0;
    CycleDetector cycles = null;
    int turns = 0;
    while (step < layout.to) {
      Instruction next = instructions[step];
      work += next.cost();
      if (next.isDeterministic()) {
        step = next.take(memory, step);
      } else if (next instanceof ReportInstruction) {
        step = next.take(memory, step);
        deposit(layout.reportSink, 0);
      } else if (next instanceof LoopHeader head && head.isDiceFree()) {
        if (++turns > CycleDetector.UNWATCHED_TURNS) {
          cycles = cycles != null ? cycles : new CycleDetector(solver, layout.cfg);
          if (cycles.isCaught(step, turns, work)) {
            return;
          }
          work = 0;
        }
        step++;
      } else {
        break;
      }
    }
    deposit(step, work);
  }

  private void deposit(int step, long workSoFar) {
    int place = step - layout.from;
    int[] columns = layout.columns(step);
    Distribution batch = batches[place];
    if (batch == null) {
      batch = new Distribution(budget, columns.length, denominator);
      batches[place] = batch;
      filling.set(place);
    }
    budget.spend(workSoFar + columns.length + (long) stateWeight.length() * share.length() / 2);
    int row = batch.intern(memory, columns);
    batch.addProduct(row, stateWeight, share);
    if (witness != null) {
      batch.offerWitness(row, witness);
    }
  }
}
