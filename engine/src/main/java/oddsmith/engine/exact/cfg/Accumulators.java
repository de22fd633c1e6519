package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.program.Figure;
import org.jspecify.annotations.Nullable;

/**
 * Splits the live cells into state and accumulators. An accumulator, such as a count of turns, only
 * adds a fixed multiple of itself to some figures, whichever way play goes. So its value can be
 * paid out as a reward at once, and forgotten. It is a backward analysis that refines liveness:
 * each cell has a weight in each figure, and becomes state where two paths disagree on that.
 */
public final class Accumulators {
  /** What holds before one instruction. A figure that can't be reported any more has no weights. */
  private record Facts(BitSet state, List<@Nullable Map<Integer, Long>> weights) {}

  private final List<Figure> figures;
  private final boolean keepsOthers;
  private final BitSet withChangingKeys = new BitSet();
  private final Facts[] facts;

  /**
   * Analyses a scenario.
   *
   * @param keepsOthers whether the values of other figures are wanted too, and so need state
   */
  public Accumulators(Cfg cfg, List<Figure> figures, boolean keepsOthers, Budget budget) {
    this.figures = figures;
    this.keepsOthers = keepsOthers;
    Instruction[] instructions = cfg.instructions();
    for (Instruction each : instructions) {
      if (each instanceof ReportInstruction report && report.fixedKey().isEmpty()) {
        withChangingKeys.set(report.report().index());
      }
    }
    facts = new Facts[instructions.length + 1];
    for (int step = 0; step < facts.length; step++) {
      facts[step] = nothing();
    }
    boolean again = true;
    while (again) {
      again = false;
      for (int step = instructions.length - 1; step >= 0; step--) {
        budget.spend(100L + cfg.memory().length / 8 + 100L * figures.size());
        Facts found = nothing();
        for (int next : instructions[step].successors(step)) {
          join(found, facts[next]);
        }
        transfer(instructions[step], found);
        join(found, facts[step]);
        found.state().and(cfg.live(step));
        again |= instructions[step] instanceof LoopHeader && !found.equals(facts[step]);
        facts[step] = found;
      }
    }
  }

  /** The cells whose values must be known before an instruction. They are not to be changed. */
  public BitSet state(int step) {
    return facts[step].state();
  }

  /** What one of each accumulator adds to a figure. */
  public Map<Integer, Long> weights(int step, int figure) {
    Map<Integer, Long> weights = facts[step].weights().get(figure);
    return weights == null ? Map.of() : weights;
  }

  private Facts nothing() {
    return new Facts(new BitSet(), new ArrayList<>(Collections.nCopies(figures.size(), null)));
  }

  private static void join(Facts into, Facts other) {
    BitSet state = into.state();
    state.or(other.state());
    for (int figure = 0; figure < into.weights().size(); figure++) {
      Map<Integer, Long> ours = into.weights().get(figure);
      Map<Integer, Long> theirs = other.weights().get(figure);
      if (theirs != null && ours == null) {
        into.weights().set(figure, new HashMap<>(theirs));
      } else if (theirs != null && ours != null) {
        markDifferences(ours, theirs, state);
        markDifferences(theirs, ours, state);
      }
    }
    for (Map<Integer, Long> weights : into.weights()) {
      if (weights != null) {
        weights.entrySet().removeIf(each -> each.getValue() == 0 || state.get(each.getKey()));
      }
    }
  }

  private static void markDifferences(Map<Integer, Long> a, Map<Integer, Long> b, BitSet cells) {
    a.forEach(
        (cell, weight) -> {
          if (!weight.equals(b.getOrDefault(cell, 0L)) || weight != weight.intValue()) {
            cells.set(cell);
          }
        });
  }

  /** Turns what holds after an instruction into what holds before it. */
  private void transfer(Instruction instruction, Facts after) {
    BitSet state = after.state();
    if (instruction instanceof ReportInstruction report) {
      report(report, after);
      return;
    }
    if (instruction instanceof Deterministic.Write write && !write.writes.intersects(state)) {
      if (write.address instanceof CellExpr.Fixed cell) {
        substitute(cell.value, write.value, after);
        return;
      } else if (write.step != null) {
        state.or(write.controlInputs);
        write.step.markReads(state);
        return;
      }
    }
    for (Map<Integer, Long> weights : after.weights()) {
      if (weights != null) {
        weights.keySet().stream().filter(instruction.writes::get).forEach(state::set);
        weights.keySet().removeIf(instruction.writes::get);
      }
    }
    instruction.liveBefore(state);
  }

  private static void substitute(int cell, CellExpr value, Facts after) {
    // Even a value that no figure needs is worked out, and mustn't fail for want of its inputs.
    value.linearise(1, new HashMap<>(), after.state());
    for (Map<Integer, Long> weights : after.weights()) {
      Long weight = weights == null ? null : weights.remove(cell);
      if (weights != null && weight != null) {
        value.linearise(weight, weights, after.state());
      }
    }
  }

  private void report(ReportInstruction report, Facts after) {
    after.state().or(report.controlInputs);
    OptionalInt key = report.fixedKey();
    int figure = figures.indexOf(new Figure(report.report(), key.orElse(0)));
    if (withChangingKeys.get(report.report().index()) || (figure < 0 && keepsOthers)) {
      after.state().or(report.reads);
      return;
    }
    Map<Integer, Long> weights = new HashMap<>();
    report.value.linearise(1, weights, after.state());
    if (figure >= 0) {
      after.weights().set(figure, weights);
    }
  }
}
