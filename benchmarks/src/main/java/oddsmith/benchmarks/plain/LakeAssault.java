package oddsmith.benchmarks.plain;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Six rafts of fifteen cross the lake, against six units of archers and two cannons. */
public final class LakeAssault extends PlainRule {
  private static final int TURNS = 6;
  private static final int WIDTH = 24;
  private static final int[] CANNONS_IN_GROUP = {0, 1, 1};

  private enum Where {
    ABOARD,
    SWIMMING,
    ASHORE,
    DESTROYED
  }

  private static final class Party {
    Where where = Where.ABOARD;
    int models;
    int toGo;
    int damage;
    boolean inland;
  }

  private final Party[] parties = Stream.generate(Party::new).limit(6).toArray(Party[]::new);
  private final int[] arrived = new int[3];
  private int raftsSunk;
  private int lostToWater;

  public LakeAssault() {
    super(
        withKeyed(
            "ashore_by",
            TURNS,
            "ashore",
            "models_ashore",
            "bonus_points",
            "rafts_sunk",
            "lost_to_water",
            "landfall",
            "groups_ready"));
  }

  @Override
  public void play() {
    muster();
    boolean landed = false;
    for (int turn = 1; turn <= TURNS; turn++) {
      for (Party party : parties) {
        pressOn(party);
      }
      if (!landed && unitsAshore(1) > 0) {
        landed = true;
        count(5, turn);
        count(
            6,
            Integer.signum(arrived[0]) + Integer.signum(arrived[1]) + Integer.signum(arrived[2]));
      }
      defend(turn);
      count(6 + turn, unitsAshore(1));
    }
    int models = 0;
    for (Party party : parties) {
      models += party.where == Where.ASHORE ? party.models : 0;
    }
    count(0, unitsAshore(1));
    count(1, models);
    count(2, 150 * unitsAshore(10));
    count(3, raftsSunk);
    count(4, lostToWater);
  }

  private void muster() {
    for (Party party : parties) {
      party.where = Where.ABOARD;
      party.models = 15;
      party.toGo = WIDTH;
      party.damage = 0;
      party.inland = false;
    }
    Arrays.fill(arrived, 0);
    arrived[die(3) - 1] = 1;
    raftsSunk = 0;
    lostToWater = 0;
  }

  private int unitsAshore(int leastModels) {
    int units = 0;
    for (Party party : parties) {
      if (party.where == Where.ASHORE && party.models >= leastModels) {
        units++;
      }
    }
    return units;
  }

  private void pressOn(Party party) {
    if (party.where == Where.ABOARD) {
      party.toGo -= die(6) + 2 * (party.models / 5);
    } else if (party.where == Where.SWIMMING) {
      party.toGo -= die(3) + die(3);
      int lost = Math.min(party.models, Swim.drowned(this));
      lostToWater += lost;
      lose(party, lost);
    } else if (party.where == Where.ASHORE) {
      party.inland = true;
    }
    if (party.toGo <= 0 && party.where != Where.DESTROYED) {
      party.where = Where.ASHORE;
    }
  }

  private static void lose(Party party, int models) {
    party.models = Math.max(0, party.models - models);
    if (party.models == 0) {
      party.where = Where.DESTROYED;
    }
  }

  private void defend(int turn) {
    for (int group = 0; group < arrived.length; group++) {
      if (arrived[group] == 0 && turn >= 2 && die(6) >= 6 - turn) {
        arrived[group] = turn;
      }
    }
    for (int group = 0; group < arrived.length; group++) {
      if (arrived[group] > 0) {
        boolean moved = turn > 1 && arrived[group] == turn;
        if (!moved && CANNONS_IN_GROUP[group] > 0) {
          fireCannon();
        }
        looseArrows(moved);
        looseArrows(moved);
      }
    }
  }

  private @Nullable Party target() {
    Party chosen = null;
    int greatest = Integer.MIN_VALUE;
    int ties = 0;
    for (Party party : parties) {
      if (party.where != Where.DESTROYED && !party.inland) {
        int threat =
            party.where == Where.ABOARD
                ? 1000 + 100 * party.damage - party.toGo
                : party.models >= 10 ? 100 - party.models : 0;
        if (threat > greatest) {
          greatest = threat;
          chosen = party;
          ties = 1;
        } else if (threat == greatest && die(++ties) == 1) {
          chosen = party;
        }
      }
    }
    return chosen;
  }

  private void looseArrows(boolean moved) {
    Party party = target();
    if (party == null) {
      return;
    }
    int needed = 4 + (moved ? 1 : 0) + (2 * party.toGo > 24 ? 1 : 0);
    int slain = 0;
    for (int shot = 0; shot < 10; shot++) {
      if (die(6) < needed) {
        continue;
      }
      if (party.where == Where.ABOARD && die(6) >= 4) {
        party.damage += die(6) == 6 ? 1 : 0;
      } else if (die(6) >= 4 && die(6) < 6) {
        slain++;
      }
    }
    afterFire(party, slain);
  }

  private void fireCannon() {
    Party party = target();
    int flight = party == null ? 0 : artilleryDie();
    if (party == null || flight == 0 || flight - 6 + artilleryDie() < 0 || die(6) == 1) {
      return;
    }
    if (party.where == Where.ABOARD && die(6) >= 4) {
      party.damage += Math.min(5, die(6));
      afterFire(party, 0);
    } else {
      afterFire(party, 1);
    }
  }

  private int artilleryDie() {
    return 2 * (die(6) - 1);
  }

  private void afterFire(Party party, int slain) {
    lose(party, slain);
    if (party.where == Where.ABOARD && party.damage >= 5) {
      party.where = Where.SWIMMING;
      raftsSunk++;
    }
  }
}
