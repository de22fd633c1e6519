package oddsmith.hexmap.island;

import oddsmith.hexmap.geometry.HexGrid;

/** Places the marked sites: outside all realms, and beside no lake or site of the same kind. */
final class SitePlacer {
  private static final int RAYS = 4;
  private static final int NOT_INLAND =
      CandidateIsland.LAKE
          | CandidateIsland.BY_LAKE
          | CandidateIsland.INLAND_SITE
          | CandidateIsland.BY_SITE;

  private final CandidateIsland island;
  private final IslandSpec spec;
  private final RandomStream random;
  private final int[] coast = new int[HexGrid.CELLS];

  SitePlacer(CandidateIsland island, IslandSpec spec, RandomStream random) {
    this.island = island;
    this.spec = spec;
    this.random = random;
  }

  /** Gives each a sector, and in it a cell that needs little new land round it. */
  boolean placeInland() {
    int start = random.below(RayTable.BEARINGS);
    for (int site = 0; site < spec.inlandSites; site++) {
      int width = RayTable.BEARINGS / spec.inlandSites;
      int best = 0;
      int least = Integer.MAX_VALUE;
      for (int ray = 0; ray < RAYS; ray++) {
        int cell = firstFree(RayTable.cells(start + site * width + random.below(width)));
        int cost =
            2 * Integer.bitCount(~island.filledRing(cell) & HexGrid.FULL_RING) + random.below(3);
        if (cell != 0 && cost < least) {
          least = cost;
          best = cell;
        }
      }
      if (best == 0) {
        return false;
      }
      island.addLand(best);
      island.addLandAround(best);
      island.mark(best, CandidateIsland.INLAND_SITE);
      island.markAround(best, CandidateIsland.BY_SITE);
    }
    return true;
  }

  private int firstFree(int[] ray) {
    for (int cell : ray) {
      if (!island.is(cell, NOT_INLAND)) {
        return cell;
      }
    }
    return 0;
  }

  /** Samples the free coast without replacement, skipping cells beside an earlier site. */
  boolean placeCoastal() {
    int count = 0;
    for (int i = 0; i < island.fringeSize; i++) {
      int cell = island.fringe[i];
      if (island.is(cell, CandidateIsland.LAND)
          && !island.is(cell, CandidateIsland.REALM | CandidateIsland.BY_LAKE)
          && island.filledRing(cell) != HexGrid.FULL_RING) {
        coast[count++] = cell;
      }
    }
    int placed = 0;
    while (placed < spec.coastalSites && count > 0) {
      int drawn = random.below(count);
      int cell = coast[drawn];
      coast[drawn] = coast[--count];
      if (island.ringOf(cell, CandidateIsland.COASTAL_SITE) == 0) {
        island.mark(cell, CandidateIsland.COASTAL_SITE);
        placed++;
      }
    }
    return placed == spec.coastalSites;
  }
}
