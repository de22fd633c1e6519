package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.analysis.ShuffleLeaks;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.Players;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;

/**
 * The choices that one lowering pass meets. How they are played depends on all of them, so a first
 * pass lowers each as its habit, and is repeated if the players turn out to need other code.
 */
final class ChoiceSurvey {
  /** One choice, and who makes it. */
  record Site(Expression.Choice choice, Value.Scalar seat) {
    Span seatSpan() {
      Expression written = choice.seat();
      return written == null ? choice.span() : written.span();
    }
  }

  private final Players players;
  private final List<Site> sites = new ArrayList<>();
  private final List<ShuffleLeaks.Shuffle> shuffles = new ArrayList<>();

  ChoiceSurvey(Players players) {
    this.players = players;
  }

  /** Those that this pass lowers for. */
  Players players() {
    return players;
  }

  void add(Expression.Choice choice, Value.Scalar seat) {
    sites.add(new Site(choice, seat));
  }

  void addShuffle(ShuffleLeaks.Shuffle shuffle) {
    shuffles.add(shuffle);
  }

  /** Those whose order the players aren't meant to see. */
  List<ShuffleLeaks.Shuffle> shuffles() {
    return List.copyOf(shuffles);
  }

  List<Site> sites() {
    return List.copyOf(sites);
  }
}
