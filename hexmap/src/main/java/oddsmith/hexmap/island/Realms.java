package oddsmith.hexmap.island;

import java.util.stream.IntStream;
import oddsmith.hexmap.board.Board;
import oddsmith.hexmap.board.Grid;
import oddsmith.hexmap.board.SplitMix;

/**
 * Places the realms round the edge. Each is a hub and some of its neighbours, and touches no other.
 */
final class Realms {
  private static final int RAYS = 4;
  private static final int MOST_RAYS = 12;

  /** How many cells of a ray are tried as the hub, from just offshore inwards. */
  private static final int HUBS = 3;

  private static final int BARRED =
      Sketch.LAKE | Sketch.INLAND_SITE | Sketch.REALM | Sketch.BY_REALM | Sketch.HARBOUR;

  /** The rings with each number of cells. */
  private static final int[][] SHAPES = new int[Grid.DIRECTIONS + 1][];

  static {
    for (int cells = 0; cells < SHAPES.length; cells++) {
      int wanted = cells;
      SHAPES[cells] =
          IntStream.rangeClosed(0, Grid.FULL_RING)
              .filter(ring -> Integer.bitCount(ring) == wanted)
              .toArray();
    }
  }

  private final Sketch sketch;
  private final Recipe recipe;
  private final SplitMix random;
  private final int[] numbers = new int[Board.MOST_REALMS];
  private final int[][] cells = new int[Board.MOST_REALMS][1 + Grid.DIRECTIONS];
  private int bestHub;
  private int bestShape;
  private int leastCost;

  Realms(Sketch sketch, Recipe recipe, SplitMix random) {
    this.sketch = sketch;
    this.recipe = recipe;
    this.random = random;
  }

  boolean place() {
    shuffleNumbers();
    int start = random.below(Rays.BEARINGS);
    for (int realm = 0; realm < recipe.realms; realm++) {
      int width = Rays.BEARINGS / recipe.realms;
      bestHub = 0;
      leastCost = Integer.MAX_VALUE;
      for (int ray = 0; ray < RAYS || (bestHub == 0 && ray < MOST_RAYS); ray++) {
        tryRay(Rays.cells(start + realm * width + random.below(width)));
      }
      if (bestHub == 0 || !settle(realm) || sketch.landCount > recipe.land) {
        return false;
      }
    }
    return true;
  }

  /** The first realm placed gets the most room, so a realm's number mustn't tell when it was. */
  private void shuffleNumbers() {
    for (int realm = 0; realm < recipe.realms; realm++) {
      int other = random.below(realm + 1);
      numbers[realm] = numbers[other];
      numbers[other] = realm + 1;
    }
  }

  private void tryRay(int[] ray) {
    int offshore = 0;
    while (offshore < ray.length - 1 && sketch.is(ray[offshore], Sketch.LAND | Sketch.LAKE)) {
      offshore++;
    }
    for (int at = offshore; at >= 0 && at > offshore - HUBS; at--) {
      if (!sketch.is(ray[at], BARRED)) {
        tryHub(ray[at]);
      }
    }
  }

  /** Prefers the least new land, then a compact shape, then a hub on the coast. */
  private void tryHub(int hub) {
    int allowed = ~sketch.ringOf(hub, BARRED) & Grid.FULL_RING;
    if (Integer.bitCount(allowed) < recipe.realmSize - 1) {
      return;
    }
    int water = ~sketch.filledRing(hub) & Grid.FULL_RING;
    int seaward = 0;
    for (int direction = 0; direction < Grid.DIRECTIONS; direction++) {
      int beyond = outerSides(direction) & ~sketch.filledRing(Grid.step(hub, direction));
      seaward |= -beyond >>> 31 << direction;
    }
    int hubCost = (sketch.is(hub, Sketch.LAND) ? 0 : 16) + random.below(4);
    int[] shapes = SHAPES[recipe.realmSize - 1];
    int first = random.below(shapes.length);
    for (int i = first; i < first + shapes.length; i++) {
      int shape = shapes[i < shapes.length ? i : i - shapes.length];
      if ((shape & ~allowed) != 0) {
        continue;
      }
      boolean coastalHub = (water & ~shape) != 0;
      int cost =
          hubCost
              + 16 * Integer.bitCount(shape & water)
              + 6 * Integer.bitCount(shape & ~Grid.turned(shape))
              + (coastalHub ? 0 : 3);
      if (cost < leastCost && (coastalHub || (shape & seaward) != 0)) {
        leastCost = cost;
        bestHub = hub;
        bestShape = shape;
      }
    }
  }

  /** The three sides of a hub's neighbour that face away from the hub. */
  private static int outerSides(int direction) {
    int previous = direction == 0 ? Grid.DIRECTIONS - 1 : direction - 1;
    return 1 << previous | 1 << direction | Grid.turned(1 << direction);
  }

  /** Lays the best shape found, and keeps the outermost water beside it as its harbour. */
  private boolean settle(int realm) {
    int count = 0;
    cells[realm][count++] = bestHub;
    for (int rest = bestShape; rest != 0; rest &= rest - 1) {
      cells[realm][count++] = Grid.step(bestHub, Integer.numberOfTrailingZeros(rest));
    }
    for (int i = 0; i < count; i++) {
      sketch.addToRealm(cells[realm][i], numbers[realm]);
    }
    int harbour = Grid.CENTRE;
    for (int i = 0; i < count; i++) {
      int cell = cells[realm][i];
      for (int rest = ~sketch.filledRing(cell) & Grid.FULL_RING; rest != 0; rest &= rest - 1) {
        int water = Grid.step(cell, Integer.numberOfTrailingZeros(rest));
        harbour = Grid.remoteness(water) > Grid.remoteness(harbour) ? water : harbour;
      }
    }
    sketch.mark(harbour, Sketch.HARBOUR);
    return harbour != Grid.CENTRE;
  }

  /** A capital is the coastal cell that touches most of its realm. */
  void chooseCapitals() {
    for (int realm = 0; realm < recipe.realms; realm++) {
      int capital = 0;
      int most = -1;
      int tied = 0;
      for (int i = 0; i < recipe.realmSize; i++) {
        int cell = cells[realm][i];
        int touched = Integer.bitCount(sketch.ringOf(cell, Sketch.REALM));
        if (sketch.filledRing(cell) != Grid.FULL_RING && touched >= most) {
          tied = touched > most ? 1 : tied + 1;
          most = touched;
          capital = random.below(tied) == 0 ? cell : capital;
        }
      }
      sketch.mark(capital, Sketch.CAPITAL);
    }
  }
}
