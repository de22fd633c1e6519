package oddsmith.benchmarks.plain;

import java.util.List;

/** An army sails in spring, with no modifiers. */
public final class Voyage extends PlainRule {
  private static final int ARRIVED = 0;
  private static final int LOST = 1;
  private static final int HALFWAY = 2;
  private static final int TURNED_BACK = 3;
  private static final int NO_LAUNCH = 4;

  public Voyage() {
    super(List.of("outcome", "arrives", "sinks"));
  }

  @Override
  public void play() {
    int outcome = die(6) >= 4 ? ARRIVED : mishap();
    count(0, outcome);
    count(1, outcome == ARRIVED);
    count(2, outcome == LOST);
  }

  private int mishap() {
    int roll = die(6);
    if (roll == 1) {
      return LOST;
    } else if (roll == 2) {
      return HALFWAY;
    }
    return roll <= 4 ? TURNED_BACK : NO_LAUNCH;
  }
}
