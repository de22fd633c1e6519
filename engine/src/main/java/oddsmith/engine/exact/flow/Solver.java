package oddsmith.engine.exact.flow;

import java.math.BigInteger;
import java.util.function.Supplier;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Cases;
import oddsmith.engine.exact.weights.Failure;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.Tail;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Diagnostic;
import org.jspecify.annotations.Nullable;

/** One attempt at a solution, with one choice of where endless tails are cut off. */
public final class Solver {
  final Plans plans;
  final Budget budget;
  final Tail tail;

  /** Whether to remember some rolls that lead to each state, which takes longer. */
  final boolean tracing;

  final Rolls rolls;
  final Calls calls;

  /** The one way in which nothing happens. */
  final Outcomes nothing;

  private @Nullable Diagnostic endless;

  public Solver(Plans plans, int tailBits, boolean tracing) {
    this.plans = plans;
    this.budget = plans.budget;
    this.tail = new Tail(tailBits);
    this.tracing = tracing;
    rolls = new Rolls(budget, tail);
    calls = new Calls(this);
    int[] none = {};
    nothing = new Outcomes(Cases.certain(budget, none, none), none);
  }

  /**
   * Plays a scenario.
   *
   * @param wary whether to give up, with {@link Entangled}, rather than make a huge product
   */
  public Summary scenario(Routine entry, boolean wary) {
    return new Factors(this, plans.scenario(entry), wary).play();
  }

  /** Plays a routine that has no parameters and touches no state. */
  public Summary routine(Routine routine) {
    int[] none = {};
    return calls.solved(new Binding(plans, routine, none).invocation(none, none), routine.span());
  }

  /** Fails if some weight was caught in a loop or a recursion for ever. */
  public void requireAnEnd(Cases results) {
    if (endless == null) {
      return;
    }
    BigInteger all = results.denominator();
    Ratio chance = new Ratio(all.subtract(results.total()), all);
    throw Failure.conclusive(Endless.withChance(endless, chance, tail.isCut()));
  }

  /** What is known to have no end, if anything is. */
  public @Nullable Diagnostic endless() {
    return endless;
  }

  /** Notes that some weight goes on for ever. The caller drops it. */
  void neverEnds(Diagnostic what) {
    if (endless == null) {
      endless = what;
    }
  }

  /** Tries to finish something exactly that may be endless; null if it does seem so. */
  <T> @Nullable T attempt(long allowance, Supplier<T> work) {
    try {
      return budget.attempt(allowance, work);
    } catch (Failure e) {
      if (e.isOverflow()) {
        return null;
      }
      throw e;
    }
  }
}
