package oddsmith.benchmarks.plain;

import java.util.List;

/** Twenty light models swim 24 inches. One trial of this is the unit of all the speed targets. */
public final class Swim extends PlainRule {
  public Swim() {
    super(List.of("survivors", "wiped_out", "turns_to_land"));
  }

  @Override
  public void play() {
    int afloat = 20;
    int toGo = 24;
    int turns = 0;
    while (afloat > 0 && toGo > 0) {
      turns++;
      toGo -= die(3) + die(3);
      afloat = Math.max(0, afloat - drowned(this));
    }
    count(0, afloat);
    count(1, afloat == 0);
    if (afloat > 0) {
      count(2, turns);
    }
  }

  static int drowned(PlainRule dice) {
    int roll = dice.die(6);
    if (roll == 1) {
      return dice.die(6);
    } else if (roll <= 3) {
      return dice.die(3);
    } else if (roll <= 5) {
      return dice.die(3) - 1;
    }
    return 0;
  }
}
