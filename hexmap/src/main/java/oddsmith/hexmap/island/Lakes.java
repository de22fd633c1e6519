package oddsmith.hexmap.island;

import oddsmith.hexmap.board.Grid;
import oddsmith.hexmap.board.SplitMix;

/** Places the lakes, apart and ringed by land: the single ones each in a sector of their own. */
final class Lakes {
  /** How far from the middle a lake may end up, as a part of the island's radius. */
  private static final double CENTRAL = 0.75;

  /** How far out lakes are tried. Any further, and most attempts run out of land. */
  private static final double TRIED = 0.66;

  private static final int USUAL_ATTEMPTS = 12;

  /** A tight recipe may need its lakes closer, to share their shores, or wider, to fit at all. */
  private static final double[] OTHERS_TRIED = {0.55, TRIED, CENTRAL};

  /** In squared half hexes: the least that leaves four lakes a choice of cells. */
  private static final int LEAST_REACH = 12;

  private static final int TRIES = 24;

  private final Sketch sketch;
  private final Recipe recipe;
  private final SplitMix random;

  Lakes(Sketch sketch, Recipe recipe, SplitMix random) {
    this.sketch = sketch;
    this.recipe = recipe;
    this.random = random;
  }

  boolean place(int attempt) {
    double part = attempt < USUAL_ATTEMPTS ? TRIED : OTHERS_TRIED[attempt % OTHERS_TRIED.length];
    int reach = Math.max(LEAST_REACH, (int) (recipe.squaredRadius() * part * part));
    for (int lake = 1; lake <= recipe.lakes; lake++) {
      if (!placeSingle(lake, reach)) {
        return false;
      }
    }
    for (int lake = 1; lake <= recipe.doubleLakes; lake++) {
      if (!placeDouble(recipe.lakes + lake, reach)) {
        return false;
      }
    }
    for (int i = 0; i < sketch.lakeCells.size(); i++) {
      sketch.addLandAround(sketch.lakeCells.get(i));
    }
    return true;
  }

  private boolean placeSingle(int lake, int reach) {
    int width = Rays.BEARINGS / recipe.lakes;
    for (int tries = 0; tries < TRIES; tries++) {
      int cell = cellWithin((lake - 1) * width + random.below(width), reach);
      if (isFree(cell)
          && Rays.inSector(Grid.east(cell), Grid.south(cell), lake - 1, recipe.lakes)) {
        sketch.addLake(cell, lake);
        return true;
      }
    }
    return false;
  }

  private boolean placeDouble(int lake, int reach) {
    for (int tries = 0; tries < 2 * TRIES; tries++) {
      int cell = cellWithin(random.below(Rays.BEARINGS), reach);
      int twin = Grid.step(cell, random.below(Grid.DIRECTIONS));
      if (isFree(cell) && isFree(twin) && Grid.remoteness(twin) <= reach) {
        sketch.addLake(cell, lake);
        sketch.addLake(twin, lake);
        return true;
      }
    }
    return false;
  }

  private int cellWithin(int bearing, int reach) {
    int[] ray = Rays.cells(bearing);
    int count = 1;
    while (count < ray.length && Grid.remoteness(ray[count]) <= reach) {
      count++;
    }
    // A disc has more cells towards its rim.
    return ray[Math.max(random.below(count), random.below(count))];
  }

  private boolean isFree(int cell) {
    return !sketch.is(cell, Sketch.LAKE | Sketch.BY_LAKE);
  }

  /** Whether the island has grown so that each lake is still central and in its own sector. */
  boolean areCentred() {
    double limit = recipe.squaredRadius() * CENTRAL * CENTRAL * recipe.tiles() * recipe.tiles();
    for (int i = 0; i < sketch.lakeCells.size(); i++) {
      int east = sketch.eastOfMiddle(sketch.lakeCells.get(i));
      int south = sketch.southOfMiddle(sketch.lakeCells.get(i));
      if (east * east + 3 * south * south > limit
          || (i < recipe.lakes && !Rays.inSector(east, south, i, recipe.lakes))) {
        return false;
      }
    }
    return true;
  }
}
