package oddsmith.hexmap.island;

import oddsmith.hexmap.board.Grid;
import oddsmith.hexmap.board.SplitMix;

/** Places the marked sites: outside all realms, and beside no lake or site of the same kind. */
final class Sites {
  private static final int RAYS = 4;
  private static final int NOT_INLAND =
      Sketch.LAKE | Sketch.BY_LAKE | Sketch.INLAND_SITE | Sketch.BY_SITE;

  private final Sketch sketch;
  private final Recipe recipe;
  private final SplitMix random;
  private final int[] coast = new int[Grid.CELLS];

  Sites(Sketch sketch, Recipe recipe, SplitMix random) {
    this.sketch = sketch;
    this.recipe = recipe;
    this.random = random;
  }

  /** Gives each a sector, and in it a cell that needs little new land round it. */
  boolean placeInland() {
    int start = random.below(Rays.BEARINGS);
    for (int site = 0; site < recipe.inlandSites; site++) {
      int width = Rays.BEARINGS / recipe.inlandSites;
      int best = 0;
      int least = Integer.MAX_VALUE;
      for (int ray = 0; ray < RAYS; ray++) {
        int cell = firstFree(Rays.cells(start + site * width + random.below(width)));
        int cost =
            2 * Integer.bitCount(~sketch.filledRing(cell) & Grid.FULL_RING) + random.below(3);
        if (cell != 0 && cost < least) {
          least = cost;
          best = cell;
        }
      }
      if (best == 0) {
        return false;
      }
      sketch.addLand(best);
      sketch.addLandAround(best);
      sketch.mark(best, Sketch.INLAND_SITE);
      sketch.markAround(best, Sketch.BY_SITE);
    }
    return true;
  }

  private int firstFree(int[] ray) {
    for (int cell : ray) {
      if (!sketch.is(cell, NOT_INLAND)) {
        return cell;
      }
    }
    return 0;
  }

  /** Picks among the free coast of the finished island. */
  boolean placeCoastal() {
    int count = 0;
    for (int i = 0; i < sketch.fringe.size(); i++) {
      int cell = sketch.fringe.get(i);
      if (sketch.is(cell, Sketch.LAND)
          && !sketch.is(cell, Sketch.REALM | Sketch.BY_LAKE)
          && sketch.filledRing(cell) != Grid.FULL_RING) {
        coast[count++] = cell;
      }
    }
    int placed = 0;
    while (placed < recipe.coastalSites && count > 0) {
      int drawn = random.below(count);
      int cell = coast[drawn];
      coast[drawn] = coast[--count];
      if (sketch.ringOf(cell, Sketch.COASTAL_SITE) == 0) {
        sketch.mark(cell, Sketch.COASTAL_SITE);
        placed++;
      }
    }
    return placed == recipe.coastalSites;
  }
}
