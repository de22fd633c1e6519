package oddsmith.engine.exact.solve;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import oddsmith.engine.exact.cfg.RandomInstruction;
import oddsmith.engine.exact.dice.Lumping;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.exact.weights.Truncation;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Memoises the distribution of each roll by its operands, both whole and lumped. */
final class RollCache {
  /** Answers, by rows of numbers. */
  private static final class Known {
    private final StateTable questions;
    private final int[] columns;
    private final List<Distribution> answers = new ArrayList<>();

    private Known(Budget budget, int width) {
      questions = new StateTable(budget, width);
      columns = StateTable.firstColumns(width);
    }

    private @Nullable Distribution answer(int[] question) {
      int row = questions.find(question, columns);
      return row < 0 ? null : answers.get(row);
    }

    private Distribution remember(int[] question, Distribution answer) {
      questions.intern(question, columns);
      answers.add(answer);
      return answer;
    }
  }

  private final Budget budget;
  private final Truncation truncation;
  private final IdentityHashMap<Object, Known> whole = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Known> banded = new IdentityHashMap<>();

  RollCache(Budget budget, Truncation truncation) {
    this.budget = budget;
    this.truncation = truncation;
  }

  /** The outcomes for the state in memory, which may well be those of the state before. */
  Successors outcomes(RandomInstruction step, int[] memory, @Nullable Successors previous) {
    int[] operands = new int[step.operandCount()];
    step.readOperands(memory, operands);
    Distribution cases = odds(step, operands);
    if (previous != null && previous.cases() == cases && !step.listsDice()) {
      return previous;
    }
    return new Successors(cases, step.targets(memory, cases.width()), step.span(), null);
  }

  /** The odds of a roll, which are lumped if the operands go on to its edges. */
  Distribution odds(RandomInstruction step, int[] operands) {
    if (operands.length < step.operandCount()) {
      return unlumped(step, operands);
    }
    Known known = known(banded, step, operands.length);
    Distribution cases = known.answer(operands);
    return cases != null ? cases : known.remember(operands, inBands(step, operands));
  }

  private Distribution inBands(RandomInstruction step, int[] operands) {
    long[] edges = step.edges(operands);
    if (edges != null && step.isPlainDie(operands)) {
      return Lumping.ofDie(operands[1], edges, budget).reduced();
    }
    Distribution cases = unlumped(step, operands);
    return edges == null ? cases : Lumping.of(cases, edges, budget).reduced();
  }

  private Distribution unlumped(RandomInstruction step, int[] operands) {
    Known known = known(whole, step, step.oddsOperandCount());
    Distribution cases = known.answer(operands);
    if (cases == null) {
      long began = budget.used();
      try {
        cases =
            known.remember(
                operands, truncation.shortened(step.odds().given(operands, budget, truncation)));
      } catch (BudgetExhausted e) {
        Span span = step.span();
        throw span != null && began < budget.used() / 2 ? e.blame(span, "these dice") : e;
      }
    }
    return cases;
  }

  private Known known(IdentityHashMap<Object, Known> answers, RandomInstruction step, int width) {
    Known known = answers.get(step.source());
    if (known == null) {
      known = new Known(budget, width);
      answers.put(step.source(), known);
    }
    return known;
  }
}
