package oddsmith.hexmap.island;

import java.util.stream.IntStream;
import oddsmith.hexmap.geometry.HexGrid;

/**
 * Places the realms round the edge. Each is a hub and some of its neighbours, and touches no other.
 */
final class RealmPlacer {
  private static final int RAYS = 4;
  private static final int MOST_RAYS = 12;

  /** How many cells of a ray are tried as the hub, from just offshore inwards. */
  private static final int HUBS = 3;

  /**
   * What a realm costs for each cell of new land, each arc of its shape, and a hub off the coast.
   */
  private static final int NEW_LAND = 16;

  private static final int ARC = 6;
  private static final int INLAND_HUB = 3;

  /** More than any shape costs. */
  private static final int UNFIT = 256;

  /** A power of two, and more than the shapes of any one size. */
  private static final int TURNS = 32;

  private static final int BARRED =
      CandidateIsland.LAKE
          | CandidateIsland.INLAND_SITE
          | CandidateIsland.REALM
          | CandidateIsland.BY_REALM
          | CandidateIsland.HARBOUR;

  /** For each count of a hub's neighbours, every ring with that many. The first has fewest arcs. */
  private static final int[][] SHAPES = new int[HexGrid.DIRECTIONS + 1][];

  static {
    for (int cells = 0; cells < SHAPES.length; cells++) {
      int wanted = cells;
      SHAPES[cells] =
          IntStream.rangeClosed(0, HexGrid.FULL_RING)
              .filter(ring -> Integer.bitCount(ring) == wanted)
              .toArray();
    }
  }

  private final CandidateIsland island;
  private final IslandSpec spec;
  private final RandomStream random;
  private final int[] numbers = new int[IslandFeatures.MOST_REALMS];
  private final int[][] cells = new int[IslandFeatures.MOST_REALMS][1 + HexGrid.DIRECTIONS];
  private int bestHub;
  private int bestShape;
  private int leastCost;

  RealmPlacer(CandidateIsland island, IslandSpec spec, RandomStream random) {
    this.island = island;
    this.spec = spec;
    this.random = random;
  }

  boolean place() {
    shuffleNumbers();
    int start = random.below(RayTable.BEARINGS);
    for (int realm = 0; realm < spec.realms; realm++) {
      int width = RayTable.BEARINGS / spec.realms;
      bestHub = 0;
      leastCost = Integer.MAX_VALUE;
      for (int ray = 0; ray < RAYS || (bestHub == 0 && ray < MOST_RAYS); ray++) {
        tryRay(RayTable.cells(start + realm * width + random.below(width)));
      }
      if (bestHub == 0 || !settle(realm) || island.landCount > spec.land) {
        return false;
      }
    }
    return true;
  }

  /**
   * An inside-out Fisher-Yates shuffle. The first realm placed gets the most room, so numbering
   * them in order would favour realm 1.
   */
  private void shuffleNumbers() {
    for (int realm = 0; realm < spec.realms; realm++) {
      int other = random.below(realm + 1);
      numbers[realm] = numbers[other];
      numbers[other] = realm + 1;
    }
  }

  private void tryRay(int[] ray) {
    int offshore = 0;
    while (offshore < ray.length - 1
        && island.is(ray[offshore], CandidateIsland.LAND | CandidateIsland.LAKE)) {
      offshore++;
    }
    for (int at = offshore; at >= 0 && at > offshore - HUBS; at--) {
      if (!island.is(ray[at], BARRED)) {
        tryHub(ray[at]);
      }
    }
  }

  /** Prefers the least new land, then a compact shape, then a hub on the coast. */
  private void tryHub(int hub) {
    int allowed = ~island.ringOf(hub, BARRED) & HexGrid.FULL_RING;
    if (Integer.bitCount(allowed) < spec.realmSize - 1) {
      return;
    }
    int water = ~island.filledRing(hub) & HexGrid.FULL_RING;
    int hubCost = (island.is(hub, CandidateIsland.LAND) ? 0 : NEW_LAND) + random.below(4);
    int[] shapes = SHAPES[spec.realmSize - 1];
    int first = random.below(shapes.length);
    int leastNewLand = Math.max(0, spec.realmSize - 1 - Integer.bitCount(allowed & ~water));
    if (hubCost + NEW_LAND * leastNewLand + ARC * arcs(shapes[0]) < leastCost) {
      tryShapes(hub, hubCost, allowed, first);
    }
  }

  /** Tries the shapes in turn from the {@code first}. The earliest wins a tie. */
  private void tryShapes(int hub, int hubCost, int allowed, int first) {
    int water = ~island.filledRing(hub) & HexGrid.FULL_RING;
    int seaward = 0;
    for (int direction = 0; direction < HexGrid.DIRECTIONS; direction++) {
      int beyond = outerSides(direction) & ~island.filledRing(HexGrid.step(hub, direction));
      seaward |= any(beyond) << direction;
    }
    int[] shapes = SHAPES[spec.realmSize - 1];
    // Each shape's cost and turn are packed in one number, so that the least takes no branches.
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < shapes.length; i++) {
      int shape = shapes[i];
      int cost =
          NEW_LAND * Integer.bitCount(shape & water)
              + ARC * arcs(shape)
              + INLAND_HUB * (1 - any(water & ~shape));
      int unfit = any(shape & ~allowed) | (1 - any((water & ~shape) | (shape & seaward)));
      least = Math.min(least, (unfit * UNFIT + cost) * TURNS + ((i - first) & (TURNS - 1)));
    }
    int cost = least / TURNS;
    if (cost < UNFIT && hubCost + cost < leastCost) {
      leastCost = hubCost + cost;
      bestHub = hub;
      bestShape = shapes[(least + first) & (TURNS - 1)];
    }
  }

  private static int arcs(int ring) {
    return Integer.bitCount(ring & ~HexGrid.rotated(ring));
  }

  /** 1 if a ring has any cells, and otherwise 0. */
  private static int any(int ring) {
    return -ring >>> 31;
  }

  /** The three sides of a hub's neighbour that face away from the hub. */
  private static int outerSides(int direction) {
    int previous = direction == 0 ? HexGrid.DIRECTIONS - 1 : direction - 1;
    return 1 << previous | 1 << direction | HexGrid.rotated(1 << direction);
  }

  /** Lays the best shape found, and keeps the outermost water beside it as its harbour. */
  private boolean settle(int realm) {
    int count = 0;
    cells[realm][count++] = bestHub;
    for (int rest = bestShape; rest != 0; rest &= rest - 1) {
      cells[realm][count++] = HexGrid.step(bestHub, Integer.numberOfTrailingZeros(rest));
    }
    for (int i = 0; i < count; i++) {
      island.addToRealm(cells[realm][i], numbers[realm]);
    }
    int harbour = HexGrid.CENTRE;
    for (int i = 0; i < count; i++) {
      int cell = cells[realm][i];
      for (int rest = ~island.filledRing(cell) & HexGrid.FULL_RING; rest != 0; rest &= rest - 1) {
        int water = HexGrid.step(cell, Integer.numberOfTrailingZeros(rest));
        harbour = HexGrid.squaredRadius(water) > HexGrid.squaredRadius(harbour) ? water : harbour;
      }
    }
    island.mark(harbour, CandidateIsland.HARBOUR);
    return harbour != HexGrid.CENTRE;
  }

  /**
   * A capital is the coastal cell that touches most of its realm; reservoir sampling breaks ties.
   */
  void chooseCapitals() {
    for (int realm = 0; realm < spec.realms; realm++) {
      int capital = 0;
      int most = -1;
      int tied = 0;
      for (int i = 0; i < spec.realmSize; i++) {
        int cell = cells[realm][i];
        int touched = Integer.bitCount(island.ringOf(cell, CandidateIsland.REALM));
        if (island.filledRing(cell) != HexGrid.FULL_RING && touched >= most) {
          tied = touched > most ? 1 : tied + 1;
          most = touched;
          capital = random.below(tied) == 0 ? cell : capital;
        }
      }
      island.mark(capital, CandidateIsland.CAPITAL);
    }
  }
}
