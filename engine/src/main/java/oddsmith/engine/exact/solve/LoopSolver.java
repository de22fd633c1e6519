package oddsmith.engine.exact.solve;

import java.math.BigInteger;
import java.util.Objects;
import java.util.function.Supplier;
import oddsmith.engine.exact.cfg.LoopHeader;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;
import org.jspecify.annotations.Nullable;

/**
 * Iterates a loop with all its states together. If states come back, the loop is handed to an
 * {@link AbsorbingChain}. If it keeps finding new ones, it is cut off once little weight is left in
 * it.
 */
final class LoopSolver {
  /**
   * Until this turn, a chain is built only if all of an earlier turn's states come back. After it,
   * one is enough.
   */
  private static final int TURNS_BEFORE_ANY_RETURN_COUNTS = 40;

  /** A loop that is losing weight, and has denominators this long, is probably endless. */
  private static final int SUSPICIOUS_BITS = 2_048;

  private static final int BITS_TO_LOOK_FOR_A_CYCLE = 400;
  private static final int FIRST_TURN_TO_LOOK_FOR_TRAPS = 32;

  private final ForwardPropagation flow;
  private final SectionLayout layout;
  private final SolverContext solver;
  private final Budget budget;
  private final int head;
  private final LoopHeader loop;
  private final long began;

  /** Whether this is the attempt to play the loop to its end. */
  private boolean insisting;

  private Ratio entering = Ratio.ZERO;
  private int enteringSurprisal;
  private int lastSurprisal;
  private int turnToReduce;
  private int bitsToLookAgain = BITS_TO_LOOK_FOR_A_CYCLE;
  private @Nullable Distribution snapshot;
  private @Nullable NonTerminatingStates traps;

  LoopSolver(ForwardPropagation flow, int head) {
    this.flow = flow;
    this.head = head;
    layout = flow.layout;
    solver = layout.solver;
    budget = solver.budget;
    loop = (LoopHeader) layout.cfg.instructions()[head];
    began = budget.used();
  }

  /** Plays these states until they have all left the loop. They are used up. */
  void play(Distribution first) {
    entering = new Ratio(first.total(), first.denominator());
    enteringSurprisal = first.surprisal();
    lastSurprisal = enteringSurprisal;
    Distribution states = first;
    int[] columns = layout.columns(head);
    LoopOutlook outlook = new LoopOutlook(budget);
    try {
      for (int turn = 0; states != null && !isSettled(states, turn); turn++) {
        outlook.turn(turnsToCome(states, turn));
        flow.turn(states, head);
        remember(states, turn);
        states = flow.take(head);
        states = states == null ? null : withoutTrapped(inLowerTerms(states, turn), turn + 1);
      }
    } catch (BudgetExhausted e) {
      if (states != null) {
        SectionLayout.blame(e, layout.cfg, states, columns);
      }
      throw began < budget.used() / 2 ? e.blame(loop.span(), "this loop") : e;
    } finally {
      if (states != null) {
        states.release();
      }
      if (snapshot != null) {
        snapshot.release();
      }
    }
  }

  /** A guess, on the low side. A loop that has yet to lose much weight is at most half done. */
  private long turnsToCome(Distribution states, int turn) {
    if (!budget.isPastTrust() || states.size() == 0) {
      return 0;
    }
    int lost = states.surprisal() - enteringSurprisal;
    if (lost > 1 || !loop.isCounted()) {
      return lost > 1 ? 0 : turn;
    }
    states.load(0, layout.cfg.memory(), layout.columns(head));
    return loop.turnsToCome(layout.cfg.memory());
  }

  /**
   * Finishes the loop without more iterating, if it is time to: as a chain, by an exact attempt, or
   * by cutting it off.
   */
  private boolean isSettled(Distribution states, int turn) {
    if (turn == 0) {
      return false;
    }
    if (comesBack(states, turn)) {
      AbsorbingChain.play(flow, head, states, entering, enteringSurprisal);
      return true;
    }
    boolean negligible = states.surprisal() - enteringSurprisal > solver.truncation.bits();
    if (!solver.truncation.isCut() && !insisting && (negligible || looksEndless(states))) {
      if (playsToTheEnd(states)) {
        return true;
      }
      solver.truncation.cut();
    }
    return negligible && solver.truncation.isCut();
  }

  /**
   * Whether the loop seems to have no last turn. Knowing that early lets its weights be rounded
   * while they are short.
   */
  private boolean looksEndless(Distribution states) {
    if (states.bits() <= bitsToLookAgain || !isEmptying(states)) {
      return false;
    }
    if (states.bits() > SUSPICIOUS_BITS) {
      return true;
    }
    bitsToLookAgain = SUSPICIOUS_BITS;
    if (traps == null && !loop.isCounted()) {
      traps = NonTerminatingStates.find(layout, head, states, (budget.used() - began) / 4);
    }
    return traps != null && traps.canGoRoundForEver();
  }

  private boolean isEmptying(Distribution states) {
    budget.spendOnProducts(2, states.bits(), entering.bottom().bitLength());
    BigInteger now = states.total().multiply(entering.bottom());
    boolean grew = states.bits() > 2 * entering.bottom().bitLength();
    return grew && now.compareTo(entering.top().multiply(states.denominator())) < 0;
  }

  /** Tries to finish the loop exactly, since a long one may still be finite. */
  private boolean playsToTheEnd(Distribution states) {
    ForwardPropagation rest = new ForwardPropagation(layout);
    LoopSolver attempt = new LoopSolver(rest, head);
    attempt.insisting = true;
    Supplier<ForwardPropagation> play =
        () -> {
          attempt.play(states.select(StateTable.firstColumns(states.width()), row -> true));
          return rest;
        };
    if (solver.attempt(budget.patience() + budget.used() - began, play) == null) {
      rest.abandon();
      return false;
    }
    for (int step = rest.nextWaiting(layout.from); step >= 0; step = rest.nextWaiting(step + 1)) {
      flow.put(step, Objects.requireNonNull(rest.take(step)));
    }
    return true;
  }

  /**
   * Reduces the fractions from time to time, since even dice that change no state lengthen them.
   */
  private Distribution inLowerTerms(Distribution states, int turn) {
    if (turn < turnToReduce || states.bits() < Long.SIZE) {
      return states;
    }
    Distribution reduced = states.reduced();
    turnToReduce = reduced.bits() < states.bits() / 2 ? turn + 1 : 4 * (turn + 1);
    return reduced;
  }

  /** Keeps the states of turns 0, 1, 2, 4, 8 and so on, each until the next. */
  private void remember(Distribution states, int turn) {
    Distribution spent = states;
    if (!loop.isCounted() && Integer.bitCount(turn) <= 1) {
      spent = snapshot;
      snapshot = states;
    }
    if (spent != null) {
      spent.release();
    }
  }

  /**
   * If all the states of an earlier turn are here again, no number of turns will empty the loop.
   */
  private boolean comesBack(Distribution states, int turn) {
    if (snapshot == null) {
      return false;
    }
    boolean anyWillDo = turn >= TURNS_BEFORE_ANY_RETURN_COUNTS;
    int[] columns = StateTable.firstColumns(states.width());
    int[] state = new int[columns.length];
    for (int row = 0; row < snapshot.size(); row++) {
      budget.spend(4L + columns.length);
      snapshot.load(row, state, columns);
      if ((states.find(state, columns) >= 0) == anyWillDo) {
        return anyWillDo;
      }
    }
    return !anyWillDo;
  }

  /**
   * Drops the states that can never leave. A counter hides them, so they are searched for once the
   * loop stops losing weight.
   */
  private @Nullable Distribution withoutTrapped(Distribution states, int turn) {
    if (!loop.isCounted() && Integer.bitCount(turn) == 1 && traps == null) {
      int surprisal = states.surprisal();
      if (turn >= FIRST_TURN_TO_LOOK_FOR_TRAPS && surprisal <= lastSurprisal + 1) {
        traps = NonTerminatingStates.find(layout, head, states, (budget.used() - began) / 4);
      }
      lastSurprisal = surprisal;
    }
    NonTerminatingStates known = traps;
    if (known == null || known.isEmpty()) {
      return states;
    }
    Distribution free =
        states.select(StateTable.firstColumns(states.width()), row -> !known.holds(states, row));
    states.release();
    return free.size() == 0 ? null : free;
  }
}
