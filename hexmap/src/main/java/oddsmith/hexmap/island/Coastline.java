package oddsmith.hexmap.island;

import java.util.Arrays;
import oddsmith.hexmap.board.CellSet;
import oddsmith.hexmap.board.Grid;
import oddsmith.hexmap.board.SplitMix;

/** Rounds off the land that the features needed into one island of the right size. */
final class Coastline {
  /** Each new cell is the snuggest and most central of this many. */
  private static final int CHOICES = 3;

  private static final int TRIES = 200;

  private static final int[] OUTWARDS = cellsOutwards();

  private final Sketch sketch;
  private final Recipe recipe;
  private final SplitMix random;
  private final CellSet water = new CellSet();
  private final CellSet reached = new CellSet();

  Coastline(Sketch sketch, Recipe recipe, SplitMix random) {
    this.sketch = sketch;
    this.recipe = recipe;
    this.random = random;
  }

  private static int[] cellsOutwards() {
    int[] cells = new int[Grid.CELLS];
    Arrays.setAll(cells, cell -> Grid.remoteness(cell) * Grid.CELLS + cell);
    Arrays.sort(cells);
    Arrays.setAll(cells, i -> cells[i] % Grid.CELLS);
    return cells;
  }

  /** Fills the middle with land that the features can spare, so that realms end up at the edge. */
  boolean layCore() {
    int spare = recipe.land - recipe.realms * (recipe.realmSize + 1) - 4 * recipe.inlandSites;
    int wanted = Math.max(1, Math.min(spare, recipe.land * 3 / 5));
    for (int i = 0; i < OUTWARDS.length && sketch.landCount < wanted; i++) {
      sketch.addLand(OUTWARDS[i]);
    }
    return sketch.landCount <= recipe.land;
  }

  boolean finish() {
    return fillPonds() && sketch.landCount <= recipe.land && isOnePiece() && grow();
  }

  /** Fails if a realm's harbour turns out to be a pond. */
  private boolean fillPonds() {
    int top = sketch.top;
    int bottom = sketch.bottom;
    reached.setRow(top - 1, -1);
    reached.setRow(bottom + 1, -1);
    for (int row = top; row <= bottom; row++) {
      int filled = sketch.filled.row(row);
      water.setRow(row, ~filled);
      // Water is open where it lies beyond either end of its row.
      reached.setRow(
          row, (Integer.lowestOneBit(filled) - 1) | -(Integer.highestOneBit(filled) << 1));
    }
    reached.flood(water, top, bottom);
    for (int row = top; row <= bottom; row++) {
      for (int pond = water.row(row) & ~reached.row(row); pond != 0; pond &= pond - 1) {
        int cell = Grid.cell(Integer.numberOfTrailingZeros(pond), row);
        if (sketch.is(cell, Sketch.HARBOUR)) {
          return false;
        }
        sketch.addLand(cell);
      }
    }
    return true;
  }

  private boolean isOnePiece() {
    reached.clear();
    reached.setRow(sketch.top, Integer.lowestOneBit(sketch.land.row(sketch.top)));
    reached.flood(sketch.land, sketch.top, sketch.bottom);
    int missed = 0;
    for (int row = sketch.top; row <= sketch.bottom; row++) {
      missed |= sketch.land.row(row) & ~reached.row(row);
    }
    return missed == 0;
  }

  private boolean grow() {
    while (sketch.landCount < recipe.land) {
      int best = 0;
      int least = Integer.MAX_VALUE;
      int found = 0;
      for (int tries = 0; found < CHOICES && tries < TRIES; tries++) {
        int cell = sketch.fringe.get(random.below(sketch.fringe.size()));
        if (canGrow(cell)) {
          found++;
          int cost = Grid.remoteness(cell) - 12 * Integer.bitCount(sketch.filledRing(cell));
          best = cost < least ? cell : best;
          least = Math.min(cost, least);
        }
      }
      if (best == 0) {
        return false;
      }
      sketch.addLand(best);
    }
    return true;
  }

  private boolean canGrow(int cell) {
    return !sketch.is(cell, Sketch.LAND | Sketch.LAKE | Sketch.HARBOUR)
        && Grid.isOneArc(sketch.filledRing(cell))
        && Grid.hasRoom(cell);
  }
}
