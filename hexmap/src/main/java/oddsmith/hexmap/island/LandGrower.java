package oddsmith.hexmap.island;

import java.util.Arrays;
import oddsmith.hexmap.geometry.CellSet;
import oddsmith.hexmap.geometry.HexGrid;

/** Fills an island out to its size by region growing, and rejects one that is not connected. */
final class LandGrower {
  /** Tournament size: of this many random cells, the most central and most enclosed is added. */
  private static final int CHOICES = 3;

  private static final int TRIES = 200;

  private static final int[] OUTWARDS = cellsOutwards();

  private final CandidateIsland island;
  private final IslandSpec spec;
  private final RandomStream random;
  private final CellSet water = new CellSet();
  private final CellSet reached = new CellSet();

  LandGrower(CandidateIsland island, IslandSpec spec, RandomStream random) {
    this.island = island;
    this.spec = spec;
    this.random = random;
  }

  private static int[] cellsOutwards() {
    int[] cells = new int[HexGrid.CELLS];
    Arrays.setAll(cells, cell -> HexGrid.squaredRadius(cell) * HexGrid.CELLS + cell);
    Arrays.sort(cells);
    Arrays.setAll(cells, i -> cells[i] % HexGrid.CELLS);
    return cells;
  }

  /** Lays the land that the features won't need at the centre, to push realms out to the coast. */
  boolean layCore() {
    int spare = spec.land - spec.realms * (spec.realmSize + 1) - 4 * spec.inlandSites;
    int wanted = Math.max(1, Math.min(spare, spec.land * 3 / 5));
    for (int i = 0; i < OUTWARDS.length && island.landCount < wanted; i++) {
      island.addLand(OUTWARDS[i]);
    }
    return island.landCount <= spec.land;
  }

  boolean finish() {
    return fillPonds() && island.landCount <= spec.land && isOnePiece() && grow();
  }

  /** Turns enclosed water into land. Fails if any of it is a realm's harbour. */
  private boolean fillPonds() {
    int top = island.top;
    int bottom = island.bottom;
    reached.setRow(top - 1, -1);
    reached.setRow(bottom + 1, -1);
    for (int row = top; row <= bottom; row++) {
      int filled = island.filled.row(row);
      water.setRow(row, ~filled);
      // Water is open where it lies beyond either end of its row.
      reached.setRow(
          row, (Integer.lowestOneBit(filled) - 1) | -(Integer.highestOneBit(filled) << 1));
    }
    reached.flood(water, top, bottom);
    for (int row = top; row <= bottom; row++) {
      for (int pond = water.row(row) & ~reached.row(row); pond != 0; pond &= pond - 1) {
        int cell = HexGrid.cell(Integer.numberOfTrailingZeros(pond), row);
        if (island.is(cell, CandidateIsland.HARBOUR)) {
          return false;
        }
        island.addLand(cell);
      }
    }
    return true;
  }

  private boolean isOnePiece() {
    reached.clear();
    reached.setRow(island.top, Integer.lowestOneBit(island.land.row(island.top)));
    reached.flood(island.land, island.top, island.bottom);
    int missed = 0;
    for (int row = island.top; row <= island.bottom; row++) {
      missed |= island.land.row(row) & ~reached.row(row);
    }
    return missed == 0;
  }

  private boolean grow() {
    while (island.landCount < spec.land) {
      int best = 0;
      int least = Integer.MAX_VALUE;
      int found = 0;
      for (int tries = 0; found < CHOICES && tries < TRIES; tries++) {
        int cell = island.fringe[random.below(island.fringeSize)];
        if (canGrow(cell)) {
          found++;
          int cost = HexGrid.squaredRadius(cell) - 12 * Integer.bitCount(island.filledRing(cell));
          best = cost < least ? cell : best;
          least = Math.min(cost, least);
        }
      }
      if (best == 0) {
        return false;
      }
      island.addLand(best);
    }
    return true;
  }

  private boolean canGrow(int cell) {
    return !island.is(cell, CandidateIsland.LAND | CandidateIsland.LAKE | CandidateIsland.HARBOUR)
        && HexGrid.isOneArc(island.filledRing(cell))
        && HexGrid.hasRoom(cell);
  }
}
