package oddsmith.engine.exact.weights;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work and memory that one solution may use. Both are counted, never measured, so that every
 * machine gives up at the same point. A unit of work is about one multiplication of machine words.
 */
public final class Budget {
  private static final long WORK_BETWEEN_INTERRUPT_CHECKS = 1 << 20;

  private final long room;
  private final long roomForStates;
  private final long patience;
  private long limit;
  private long used;
  private long nextCheck;
  private long held;
  private long heldInStates;
  private int attempts;
  private long workOnTrust = Long.MAX_VALUE;

  /**
   * Makes a budget.
   *
   * @param room how many bytes may be held at once
   * @param roomForStates how many of them may be states
   * @param patience the work to put into finishing something that looks endless
   */
  public Budget(long work, long room, long roomForStates, long patience) {
    this.limit = work;
    this.room = room;
    this.roomForStates = roomForStates;
    this.patience = patience;
  }

  /** Beyond this much work, it goes on only while what it can {@link #foresee} would fit. */
  public Budget trustingUpTo(long work) {
    workOnTrust = work;
    return this;
  }

  public boolean isPastTrust() {
    return used > workOnTrust;
  }

  /** Is told about how much work is still to come. */
  public void foresee(double work) {
    if (isPastTrust() && work > (double) left()) {
      throw new BudgetExhausted();
    }
  }

  public long used() {
    return used;
  }

  public long held() {
    return held;
  }

  public long left() {
    return limit - used;
  }

  public long patience() {
    return patience;
  }

  /** Pays for work, before it is done where that is possible. */
  public void spend(long work) {
    used += work;
    if (used > nextCheck) {
      check();
    }
  }

  /** Pays for many like pieces of work, whose total may be too large for a long. */
  public void spend(long pieces, long each) {
    spend((long) Math.min((double) pieces * each, 1e17));
  }

  /** Pays for some multiplications or divisions of large numbers of these sizes. */
  public void spendOnProducts(long products, long bits, long otherBits) {
    spend(products, 24 + (bits / 32 + 1) * (otherBits / 32 + 3) / 3);
  }

  /** Pays for bringing fractions of this size to their lowest terms. */
  public void spendOnReducing(long fractions, long bits) {
    long words = bits / 32 + 1;
    spend(fractions, words * (80 + 5 * words));
  }

  /** Makes sure of room for something short-lived. */
  public void requireRoom(long bytes) {
    if (bytes > room - held) {
      throw new BudgetExhausted();
    }
  }

  public void hold(long bytes) {
    requireRoom(bytes);
    held += bytes;
  }

  /**
   * States have a limit of their own, which stops a state explosion long before the work would run
   * out.
   */
  void holdStates(long bytes) {
    if (bytes > roomForStates - heldInStates) {
      throw new BudgetExhausted();
    }
    hold(bytes);
    heldInStates += bytes;
  }

  void releaseStates(long bytes) {
    release(bytes);
    heldInStates -= bytes;
  }

  /** Lets go of all that has been taken since so much was held, for a fresh start. */
  public void releaseDownTo(long bytes) {
    held = bytes;
    heldInStates = 0;
  }

  public void release(long bytes) {
    held -= bytes;
  }

  /** Forgets all that has been spent and held. */
  public void restart() {
    used = 0;
    nextCheck = 0;
    releaseDownTo(0);
  }

  /**
   * Tries something that has a cheaper alternative, for which half of what is left is kept.
   * Attempts within attempts keep ever less, so that however deep they go, the innermost can have a
   * quarter of the whole.
   *
   * @return null if the allowance wasn't enough
   */
  public <T> @Nullable T attempt(long allowance, Supplier<T> work) {
    long fullLimit = limit;
    attempts++;
    limit = used + Math.min(allowance, left() - left() / (1 + (long) attempts * attempts));
    nextCheck = used;
    try {
      return work.get();
    } catch (BudgetExhausted e) {
      return null;
    } finally {
      limit = fullLimit;
      attempts--;
    }
  }

  /** Whether running out would end only an {@link #attempt}. */
  public boolean isInAttempt() {
    return attempts > 0;
  }

  private void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    if (used > limit) {
      used = limit;
      nextCheck = limit;
      throw new BudgetExhausted();
    }
    nextCheck = Math.min(limit, used + WORK_BETWEEN_INTERRUPT_CHECKS);
  }
}
