package oddsmith.engine.program;

import java.util.List;
import java.util.Map;
import oddsmith.engine.types.Type;

/**
 * Who makes a scenario's choices, and how well. It decides the shape of the program.
 *
 * @param usual how a seat plays unless it is among the exceptions
 * @param seatType an int, or an enum
 * @param seats every seat that may choose, in order; empty if the rules don't show which they are
 * @param onlyCareful whether some choice is marked {@code carefully}, so that {@code think} leaves
 *     the rest to habit
 * @param allListed whether every choice has its {@link oddsmith.engine.ir.Stmt.Choose}, however the
 *     seats play
 */
public record Players(
    Play usual,
    Map<Integer, Play> exceptions,
    int thinkTrials,
    Type seatType,
    List<Integer> seats,
    boolean onlyCareful,
    boolean allListed) {

  public static final String PLAYS = "plays";
  public static final String THINK_TRIALS = "think_trials";
  public static final int USUAL_THINK_TRIALS = 200;

  /** Why a scenario may lack the two settings. */
  public static final String NEEDS_A_CHOICE =
      "only a scenario that reaches a `choose` has `plays` and `think_trials`";

  /** Of a scenario that has no choice. */
  public static final Players NONE =
      new Players(Play.HABIT, Map.of(), USUAL_THINK_TRIALS, Type.INT, List.of(), false, false);

  public static boolean isSetting(String name) {
    return name.equals(PLAYS) || name.equals(THINK_TRIALS);
  }

  public Play of(int seat) {
    return exceptions.getOrDefault(seat, usual);
  }

  /** Whether some seat may play in this way. */
  public boolean any(Play play) {
    return seats.isEmpty()
        ? usual == play || exceptions.containsValue(play)
        : seats.stream().anyMatch(seat -> of(seat) == play);
  }

  /** Whether some seat plays {@code best} or {@code think}. If so, the program has a goal. */
  public boolean lookAhead() {
    return any(Play.BEST) || any(Play.THINK);
  }

  /** Whether the code is that of the habits, and nothing more. */
  public boolean byHabitAlone() {
    return !(allListed || lookAhead() || any(Play.RANDOM));
  }

  public Players withAllListed() {
    return new Players(usual, exceptions, thinkTrials, seatType, seats, onlyCareful, true);
  }
}
