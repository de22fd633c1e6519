package oddsmith.engine.rollout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.OptionList;
import org.jspecify.annotations.Nullable;

/** Watches traced games that are played by habit, and counts each situation and what was chosen. */
final class DecisionCensus implements Chooser {
  /** One situation, and where it first came: a trial, and how many choices were before it there. */
  static final class Count {
    final long key;
    final long trial;
    final int choicesBefore;

    /** How often each option was taken. Options that are equal count as the first of them. */
    final long[] taken;

    long visits;

    private Count(long key, long trial, int choicesBefore, int options) {
      this.key = key;
      this.trial = trial;
      this.choicesBefore = choicesBefore;
      taken = new long[options];
    }

    /** The visits over a uniform number, which the key supplies. */
    private double priority() {
      return visits / (((SplitMix64.mix(key) >>> 11) + 1) * 0x1p-53);
    }
  }

  /**
   * A situation that stands for itself and some that were left out.
   *
   * @param visits of all those together
   */
  record Drawn(Count count, double visits) {}

  private final SituationPass situations;
  private final Map<Long, Count> counts = new LinkedHashMap<>();
  private long trial;
  private int choices;
  private @Nullable Count open;
  private final List<int[]> offered = new ArrayList<>();

  DecisionCensus(SituationPass situations) {
    this.situations = situations;
  }

  int size() {
    return counts.size();
  }

  @Override
  public void startTrial(long seedKey, long newTrial) {
    trial = newTrial;
    choices = 0;
  }

  @Override
  public void narrow(int seat, OptionList options) {
    if (options.decision().worthThought()) {
      open =
          counts.computeIfAbsent(
              situations.keyOf(seat, options),
              key -> new Count(key, trial, choices, options.size()));
      open.visits++;
      offered.clear();
      for (int i = 0; i < options.size(); i++) {
        offered.add(options.valueAt(i).cells());
      }
    }
    choices++;
  }

  @Override
  public void chose(int[] cells) {
    for (int i = 0; open != null && i < offered.size(); i++) {
      if (Arrays.equals(offered.get(i), cells)) {
        open.taken[i]++;
        break;
      }
    }
    open = null;
  }

  /**
   * At most so many situations, by priority sampling (Duffield, Lund and Thorup, "Priority Sampling
   * for Estimation of Arbitrary Subset Sums", 2007). The common ones are all drawn, and a sum over
   * the sample is unbiased.
   */
  List<Drawn> draw(int most) {
    List<Count> ranked = new ArrayList<>(counts.values());
    ranked.sort(Comparator.comparingDouble(Count::priority).reversed());
    double threshold = ranked.size() > most ? ranked.get(most).priority() : 0;
    return ranked.stream()
        .limit(most)
        .map(count -> new Drawn(count, Math.max((double) count.visits, threshold)))
        .toList();
  }
}
