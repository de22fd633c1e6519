package oddsmith.engine.exact.flow;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import oddsmith.engine.exact.dice.Bands;
import oddsmith.engine.exact.plan.Chance;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Cases;
import oddsmith.engine.exact.weights.Exhausted;
import oddsmith.engine.exact.weights.Rows;
import oddsmith.engine.exact.weights.Tail;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Remembers the odds of each roll, by its operands. */
final class Rolls {
  /** Answers, by rows of numbers. */
  private static final class Known {
    private final Rows questions;
    private final int[] columns;
    private final List<Cases> answers = new ArrayList<>();

    private Known(Budget budget, int width) {
      questions = new Rows(budget, width);
      columns = Rows.firstColumns(width);
    }

    private @Nullable Cases answer(int[] question) {
      int row = questions.find(question, columns);
      return row < 0 ? null : answers.get(row);
    }

    private Cases remember(int[] question, Cases answer) {
      questions.intern(question, columns);
      answers.add(answer);
      return answer;
    }
  }

  private final Budget budget;
  private final Tail tail;
  private final IdentityHashMap<Object, Known> whole = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Known> banded = new IdentityHashMap<>();

  Rolls(Budget budget, Tail tail) {
    this.budget = budget;
    this.tail = tail;
  }

  /** The outcomes for the state in memory, which may well be those of the state before. */
  Outcomes outcomes(Chance step, int[] memory, @Nullable Outcomes previous) {
    int[] operands = new int[step.operandCount()];
    step.readOperands(memory, operands);
    Known known = known(banded, step, operands.length);
    Cases cases = known.answer(operands);
    if (cases == null) {
      cases = known.remember(operands, inBands(step, operands));
    }
    if (previous != null && previous.cases() == cases && !step.listsDice()) {
      return previous;
    }
    return new Outcomes(cases, step.targets(memory, cases.width()), step.span(), null);
  }

  private Cases inBands(Chance step, int[] operands) {
    long[] edges = step.edges(operands);
    if (edges != null && step.isPlainDie(operands)) {
      return Bands.ofDie(operands[1], edges, budget).reduced();
    }
    Known known = known(whole, step, step.oddsOperandCount());
    Cases cases = known.answer(operands);
    if (cases == null) {
      long began = budget.used();
      try {
        cases = known.remember(operands, tail.shortened(step.odds().given(operands, budget, tail)));
      } catch (Exhausted e) {
        Span span = step.span();
        throw span != null && began < budget.used() / 2 ? e.blame(span, "these dice") : e;
      }
    }
    return edges == null ? cases : Bands.of(cases, edges, budget).reduced();
  }

  private Known known(IdentityHashMap<Object, Known> answers, Chance step, int width) {
    Known known = answers.get(step.source());
    if (known == null) {
      known = new Known(budget, width);
      answers.put(step.source(), known);
    }
    return known;
  }
}
