package oddsmith.engine.exact.solve;

import java.math.BigInteger;
import java.util.function.Supplier;
import oddsmith.engine.exact.cfg.CallInstruction;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.RandomInstruction;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.exact.weights.Truncation;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Diagnostic;
import org.jspecify.annotations.Nullable;

/** One attempt at a solution, with one choice of where endless tails are cut off. */
public final class SolverContext {
  final CfgCache cfgs;
  final Budget budget;
  final Truncation truncation;

  /** Whether to keep a {@link Witness} for each state, which takes longer. */
  final boolean keepsWitnesses;

  final RollCache rolls;
  final SummaryCache calls;
  final RegionCache regions;

  /** A single outcome that writes nothing. */
  final Successors nothing;

  private @Nullable Diagnostic endless;

  public SolverContext(CfgCache cfgs, int tailBits, boolean keepsWitnesses) {
    this.cfgs = cfgs;
    this.budget = cfgs.budget;
    this.truncation = new Truncation(tailBits);
    this.keepsWitnesses = keepsWitnesses;
    rolls = new RollCache(budget, truncation);
    calls = new SummaryCache(this);
    regions = new RegionCache(this);
    int[] none = {};
    nothing = new Successors(Distribution.certain(budget, none, none), none);
  }

  /**
   * Plays a scenario.
   *
   * @param avoidsHugeProducts whether to give up, with {@link ProductTooLarge}, rather than make a
   *     huge product
   */
  public RoutineSummary scenario(Routine entry, boolean avoidsHugeProducts) {
    return new FactoredState(this, cfgs.scenario(entry), avoidsHugeProducts).play();
  }

  /** Plays a routine that has no parameters and touches no state. */
  public RoutineSummary routine(Routine routine) {
    int[] none = {};
    return calls.solved(new CallBinding(cfgs, routine, none).context(none, none), routine.span());
  }

  /** What a roll or a summarised call can do to one state. */
  public Successors outcomes(Instruction step, int[] memory) {
    return step instanceof CallInstruction call
        ? calls.site(call).outcomes(memory)
        : rolls.outcomes((RandomInstruction) step, memory, null);
  }

  /** Whether an endless tail has been cut off. */
  public boolean isCut() {
    return truncation.isCut();
  }

  /** Blames the variables that vary most among some states, which are rows of these cells. */
  public static BudgetExhausted blame(BudgetExhausted e, Cfg cfg, StateTable states, int[] cells) {
    return SectionLayout.blame(e, cfg, states, cells);
  }

  /** Fails if some weight was caught in a loop or a recursion for ever. */
  public void requireAnEnd(Distribution results) {
    if (endless == null) {
      return;
    }
    BigInteger all = results.denominator();
    Ratio chance = new Ratio(all.subtract(results.total()), all);
    throw PathFault.conclusive(
        NonTerminationErrors.withChance(endless, chance, truncation.isCut()));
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
    } catch (PathFault e) {
      if (e.isOverflow()) {
        return null;
      }
      throw e;
    }
  }
}
