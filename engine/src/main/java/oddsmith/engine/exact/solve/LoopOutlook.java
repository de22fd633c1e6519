package oddsmith.engine.exact.solve;

import oddsmith.engine.exact.weights.Budget;

/** Foresees that a loop will use up the budget, from its latest turn and how many are to come. */
final class LoopOutlook {
  /** Over fewer instructions than this, one costly roll would set the pace. */
  private static final int STEPS_TO_SET_A_PACE = 150;

  private final Budget budget;
  private long usedBefore = -1;
  private int stepBefore;

  LoopOutlook(Budget budget) {
    this.budget = budget;
  }

  /** Is told as each turn starts. */
  void turn(long turnsToCome) {
    if (usedBefore >= 0) {
      budget.foresee((double) (budget.used() - usedBefore) * (double) turnsToCome);
    }
    usedBefore = turnsToCome > 0 ? budget.used() : -1;
  }

  /** Is told instead how far a graph has got, since an unrolled loop has no header. */
  void reached(int step, int end) {
    if (usedBefore < 0 || step < stepBefore || !budget.isPastTrust()) {
      usedBefore = budget.used();
      stepBefore = step;
    } else if (step - stepBefore >= STEPS_TO_SET_A_PACE) {
      budget.foresee((double) (budget.used() - usedBefore) * (end - step) / (step - stepBefore));
    }
  }
}
