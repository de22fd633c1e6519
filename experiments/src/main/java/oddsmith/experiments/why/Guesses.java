package oddsmith.experiments.why;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.engine.program.Setting;
import org.jspecify.annotations.Nullable;

/**
 * What the measure rests on: how far the modeller's guesses were found to take it.
 *
 * @param tried how many combinations of them were tried
 * @param proven whether that was all of them, and each was solved exactly
 * @param extremes the combinations that looked highest and lowest, and the single guesses that did,
 *     each played again on other trials
 */
public record Guesses(
    List<Setting> varied,
    int tried,
    boolean proven,
    List<Probe> extremes,
    List<Standing> standings,
    List<Refusal> refused) {

  /**
   * How a conclusion fares.
   *
   * @param overturnedBy guesses that surely overturn it, cut to those that seem needed
   * @param threatenedBy failing that, guesses under which the trials can't tell
   */
  public record Standing(
      Yardstick yardstick,
      Yardstick.Side side,
      @Nullable Probe overturnedBy,
      @Nullable Probe threatenedBy) {}

  /** The extremes, and whatever else bears on a conclusion, lowest first. */
  public List<Probe> shown() {
    Stream<Probe> bearing =
        standings.stream()
            .flatMap(one -> Stream.of(one.overturnedBy, one.threatenedBy))
            .filter(Objects::nonNull);
    return Stream.concat(extremes.stream(), bearing)
        .distinct()
        .sorted(Comparator.comparingDouble(probe -> probe.value().value()))
        .toList();
  }

  /** The guesses that take it furthest down (-1) or up (1), if any surely do. */
  public @Nullable Probe furthest(int way) {
    return extremes.stream()
        .filter(probe -> probe.moves() && way * probe.change().value() > 0)
        .max(Comparator.comparingDouble(Probe::size))
        .orElse(null);
  }

  /** The one guess that was found to move it furthest, if any surely moves it. */
  public @Nullable Probe strongest() {
    return extremes.stream()
        .filter(probe -> probe.turns().size() == 1 && probe.moves())
        .max(Comparator.comparingDouble(Probe::size))
        .orElse(null);
  }
}
