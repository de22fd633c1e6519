package oddsmith.engine.exact.weights;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * The budget ran out. As it unwinds, it gathers the place and the variables to name in the refusal.
 */
public final class BudgetExhausted extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The most variables that a refusal names. */
  public static final int NAMES = 4;

  private transient @Nullable Span place;
  private String culprit = "";
  private transient List<String> variables = List.of();
  private transient List<String> suspects = List.of();
  private long states;
  private int bits;
  private transient Supplier<OptionalDouble> drift = OptionalDouble::empty;

  public BudgetExhausted() {
    super(null, null, false, false);
  }

  /** Blames a place, such as "this loop", unless something inside it has the blame already. */
  public BudgetExhausted blame(Span span, String what) {
    if (place == null) {
      place = span;
      culprit = what;
    }
    return this;
  }

  /** Names the variables of a set of states, unless a larger set has been seen. */
  public BudgetExhausted blame(long count, List<String> names) {
    if (count > states && !names.isEmpty()) {
      states = count;
      variables = names;
    }
    return this;
  }

  /** Names the variables to blame where states weren't counted, unless others have been. */
  public BudgetExhausted suspect(List<String> names) {
    if (suspects.isEmpty()) {
      suspects = names.stream().filter(name -> !name.isEmpty()).distinct().limit(NAMES).toList();
    }
    return this;
  }

  /** The variables that took too many values. */
  public List<String> suspects() {
    return suspects.isEmpty() ? variables : suspects;
  }

  /** Notes the length of some weights. */
  public BudgetExhausted blameFractions(Distribution cases) {
    bits = Math.max(bits, cases.bits());
    return this;
  }

  /** Notes how to find the chance that a loop drifts away, unless an inner place has the blame. */
  public void suspectDrift(Supplier<OptionalDouble> chance) {
    if (place == null) {
      drift = chance;
    }
  }

  /** The chance that the loop to blame seems never to end. */
  public OptionalDouble drift() {
    return drift.get();
  }

  /** About how many decimal digits the longest of them had. */
  public long digits() {
    return bits * 3L / 10;
  }

  public @Nullable Span place() {
    return place;
  }

  public String culprit() {
    return culprit;
  }

  public List<String> variables() {
    return variables;
  }

  public long states() {
    return states;
  }
}
