package oddsmith.engine.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The side effects of a statement itself, apart from those of the statements inside it and of the
 * routines that it calls.
 *
 * @param writes the places that it may write, those that it passes by reference included
 * @param callees the routines that it may play, which leaves out one that is only solved
 * @param rolls whether its result is a random number whose odds the IR states
 * @param stream the random stream that the sampler advances for it
 * @param hand the hand that the sampler keeps state in for it
 * @param samplerOnly whether the exact evaluator has no meaning for it
 * @param marksTheTrial whether it reports, starts a luck block, or puts a choice to a player
 * @param repeats whether the statements inside it may run more than once
 */
public record Effects(
    List<Place> writes,
    List<Routine> callees,
    boolean rolls,
    @Nullable String stream,
    @Nullable Hand hand,
    boolean samplerOnly,
    boolean marksTheTrial,
    boolean repeats) {
  static final Effects NONE = writing(List.of(), List.of());
  static final Effects LOOP =
      new Effects(List.of(), List.of(), false, null, null, false, false, true);
  static final Effects MARK =
      new Effects(List.of(), List.of(), false, null, null, false, true, false);

  public static Effects of(Stmt statement) {
    return Footprint.of(statement).effects();
  }

  /** Whether it does anything to the trial besides writing: to its dice, or to its results. */
  public boolean isObservable() {
    return marksTheTrial || stream != null || hand != null;
  }

  static Effects writing(List<Place> writes, List<Routine> callees) {
    return new Effects(writes, callees, false, null, null, false, false, false);
  }

  static Effects onHand(Hand hand, @Nullable String stream, boolean rolls, List<Place> writes) {
    return new Effects(writes, List.of(), rolls, stream, hand, false, false, false);
  }

  static Effects choosing(Place options) {
    return new Effects(List.of(options), List.of(), false, null, null, true, true, false);
  }

  static Effects sampledOnly(List<Place> writes, @Nullable String stream) {
    return new Effects(writes, List.of(), false, stream, null, true, false, false);
  }
}
