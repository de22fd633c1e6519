package oddsmith.benchmarks.plain;

import java.util.List;

/** A bet on the pass line. */
public final class Craps extends PlainRule {
  public Craps() {
    super(List.of("wins"));
  }

  @Override
  public void play() {
    count(0, wins());
  }

  private boolean wins() {
    int point = die(6) + die(6);
    if (point == 7 || point == 11) {
      return true;
    }
    if (point <= 3 || point == 12) {
      return false;
    }
    while (true) {
      int roll = die(6) + die(6);
      if (roll == point || roll == 7) {
        return roll == point;
      }
    }
  }
}
