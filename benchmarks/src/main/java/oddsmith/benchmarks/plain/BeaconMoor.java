package oddsmith.benchmarks.plain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two warbands fight for eight rounds over the beacons of a moor. */
public final class BeaconMoor extends PlainRule {
  private static final int WIDTH = 7;
  private static final int ROUNDS = 8;
  private static final int BEACONS = 3;
  private static final int BEACON_POINTS = 3;
  private static final int CAUTION = 2;
  private static final int NOBODY = -1;
  private static final Kind[] WARBAND = {Kind.SPEAR, Kind.SPEAR, Kind.BOW, Kind.BOW, Kind.HORSE};

  private enum Ground {
    HEATH,
    WOOD,
    CRAG
  }

  private enum Kind {
    SPEAR(1, 1, 3, 4),
    BOW(1, 3, 2, 2),
    HORSE(2, 1, 2, 3);

    final int pace;
    final int reach;
    final int dice;
    final int health;

    Kind(int pace, int reach, int dice, int health) {
      this.pace = pace;
      this.reach = reach;
      this.dice = dice;
      this.health = health;
    }
  }

  private static final class Fighter {
    final Kind kind;
    int x;
    int y;
    int health;

    Fighter(Kind kind, int x, int y) {
      this.kind = kind;
      this.x = x;
      this.y = y;
      this.health = kind.health;
    }

    int distanceTo(int otherX, int otherY) {
      return Math.abs(x - otherX) + Math.abs(y - otherY);
    }
  }

  private record Beacon(int x, int y) {}

  private static final class Warband {
    final List<Fighter> fighters = new ArrayList<>();
    final List<Kind> fallen = new ArrayList<>();
    int points;
  }

  private final Ground[][] ground = new Ground[WIDTH][WIDTH];
  private final int[][] flag = new int[WIDTH][WIDTH];
  private final List<Beacon> beacons = new ArrayList<>();
  private final Warband[] bands = new Warband[2];

  public BeaconMoor() {
    super(withKeyed("score", 2, "first_wins", "margin", "standing"));
  }

  @Override
  public void play() {
    layOutTheMoor();
    bands[0] = new Warband();
    bands[1] = new Warband();
    for (int side = 0; side < 2; side++) {
      for (Kind kind : WARBAND) {
        muster(side, kind);
      }
    }
    for (int round = 0; round < ROUNDS; round++) {
      takeATurn(0);
      takeATurn(1);
    }
    for (int[] column : flag) {
      for (int side : column) {
        if (side != NOBODY) {
          bands[side].points++;
        }
      }
    }
    count(0, bands[0].points > bands[1].points);
    count(1, Math.abs(bands[0].points - bands[1].points));
    count(2, bands[0].fighters.size() + bands[1].fighters.size());
    count(3, bands[0].points);
    count(4, bands[1].points);
  }

  private void layOutTheMoor() {
    for (int x = 0; x < WIDTH; x++) {
      Arrays.fill(flag[x], NOBODY);
      Arrays.fill(ground[x], Ground.HEATH);
      for (int y = 1; y < WIDTH - 1; y++) {
        int roll = die(8);
        ground[x][y] = roll <= 5 ? Ground.HEATH : roll <= 7 ? Ground.WOOD : Ground.CRAG;
      }
    }
    beacons.clear();
    while (beacons.size() < BEACONS) {
      Beacon site = new Beacon(die(WIDTH) - 1, WIDTH / 2);
      if (!beacons.contains(site)) {
        beacons.add(site);
        ground[site.x][site.y] = Ground.HEATH;
      }
    }
  }

  private boolean isFree(int x, int y) {
    if (ground[x][y] == Ground.CRAG) {
      return false;
    }
    for (Warband band : bands) {
      for (Fighter fighter : band.fighters) {
        if (fighter.x == x && fighter.y == y) {
          return false;
        }
      }
    }
    return true;
  }

  /** Brings a fighter on at the home row, and says whether there was room. */
  private boolean muster(int side, Kind kind) {
    int y = side == 0 ? 0 : WIDTH - 1;
    int[] columns = new int[WIDTH];
    int free = 0;
    for (int x = 0; x < WIDTH; x++) {
      if (isFree(x, y)) {
        columns[free++] = x;
      }
    }
    if (free > 0) {
      bands[side].fighters.add(new Fighter(kind, columns[die(free) - 1], y));
    }
    return free > 0;
  }

  private void takeATurn(int side) {
    Warband band = bands[side];
    if (!band.fallen.isEmpty() && die(6) >= 4) {
      int place = die(band.fallen.size()) - 1;
      if (muster(side, band.fallen.get(place))) {
        band.fallen.remove(place);
      }
    }
    for (Fighter fighter : band.fighters) {
      move(side, fighter);
      flag[fighter.x][fighter.y] = side;
      strike(side, fighter);
    }
    for (Beacon beacon : beacons) {
      if (flag[beacon.x][beacon.y] == side) {
        band.points += BEACON_POINTS;
      }
    }
  }

  private void move(int side, Fighter fighter) {
    int pace = fighter.kind.pace;
    int goalX = fighter.x;
    int goalY = fighter.y;
    int top = appeal(side, fighter.kind, goalX, goalY);
    int ties = 1;
    for (int x = Math.max(0, fighter.x - pace); x <= Math.min(WIDTH - 1, fighter.x + pace); x++) {
      for (int y = Math.max(0, fighter.y - pace); y <= Math.min(WIDTH - 1, fighter.y + pace); y++) {
        if (fighter.distanceTo(x, y) > pace || !isFree(x, y)) {
          continue;
        }
        int worth = appeal(side, fighter.kind, x, y);
        if (worth > top) {
          top = worth;
          ties = 0;
        }
        if (worth == top && (++ties == 1 || die(ties) == 1)) {
          goalX = x;
          goalY = y;
        }
      }
    }
    fighter.x = goalX;
    fighter.y = goalY;
  }

  private int appeal(int side, Kind kind, int x, int y) {
    int worth = ground[x][y] == Ground.WOOD ? 1 : 0;
    boolean hasTarget = false;
    for (Fighter enemy : bands[1 - side].fighters) {
      int distance = enemy.distanceTo(x, y);
      hasTarget |= distance <= kind.reach;
      if (distance <= enemy.kind.reach) {
        worth -= CAUTION;
      }
    }
    if (hasTarget) {
      worth += 5;
    }
    int nearest = Integer.MAX_VALUE;
    for (Beacon beacon : beacons) {
      if (flag[beacon.x][beacon.y] != side) {
        nearest = Math.min(nearest, Math.abs(beacon.x - x) + Math.abs(beacon.y - y));
      }
    }
    if (flag[x][y] != side) {
      worth += nearest == 0 ? 8 : 2;
    }
    return nearest == Integer.MAX_VALUE ? worth : worth - nearest;
  }

  private void strike(int side, Fighter fighter) {
    Warband foe = bands[1 - side];
    Fighter target = weakestInReach(fighter, foe);
    if (target == null) {
      return;
    }
    int needed = ground[target.x][target.y] == Ground.WOOD ? 5 : 4;
    for (int i = 0; i < fighter.kind.dice; i++) {
      if (die(6) >= needed) {
        target.health--;
      }
    }
    if (target.health <= 0) {
      foe.fighters.remove(target);
      foe.fallen.add(target.kind);
      bands[side].points += 2;
    }
  }

  private @Nullable Fighter weakestInReach(Fighter fighter, Warband foe) {
    Fighter target = null;
    int ties = 0;
    for (Fighter enemy : foe.fighters) {
      if (fighter.distanceTo(enemy.x, enemy.y) > fighter.kind.reach) {
        continue;
      }
      if (target == null || enemy.health < target.health) {
        target = enemy;
        ties = 1;
      } else if (enemy.health == target.health && die(++ties) == 1) {
        target = enemy;
      }
    }
    return target;
  }
}
