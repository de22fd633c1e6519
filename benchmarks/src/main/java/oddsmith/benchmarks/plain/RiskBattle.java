package oddsmith.benchmarks.plain;

import java.util.List;

/** Ten armies attack ten, to the last. */
public final class RiskBattle extends PlainRule {
  private final int[] attack = new int[3];
  private final int[] defence = new int[2];

  public RiskBattle() {
    super(List.of("conquered", "survivors"));
  }

  @Override
  public void play() {
    int attackers = 10;
    int defenders = 10;
    while (attackers > 0 && defenders > 0) {
      int attacking = Math.min(3, attackers);
      int defending = Math.min(2, defenders);
      rollHighestFirst(attack, attacking);
      rollHighestFirst(defence, defending);
      for (int pair = 0; pair < Math.min(attacking, defending); pair++) {
        if (attack[pair] > defence[pair]) {
          defenders--;
        } else {
          attackers--;
        }
      }
    }
    count(0, defenders == 0);
    if (defenders == 0) {
      count(1, attackers);
    }
  }

  private void rollHighestFirst(int[] dice, int count) {
    for (int i = 0; i < count; i++) {
      int roll = die(6);
      int at = i;
      for (; at > 0 && dice[at - 1] < roll; at--) {
        dice[at] = dice[at - 1];
      }
      dice[at] = roll;
    }
  }
}
