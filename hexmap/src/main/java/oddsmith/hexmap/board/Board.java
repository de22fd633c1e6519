package oddsmith.hexmap.board;

import java.util.Arrays;
import oddsmith.engine.library.IntList;
import oddsmith.hexmap.geometry.CellSet;
import oddsmith.hexmap.geometry.HexGrid;

/**
 * The tiles of a map, and their adjacency. A <em>tile</em> is a cell of land or lake; tiles count
 * from 1 in the order that they were laid, and 0 is no tile. Every other cell is ocean, so whoever
 * lays the tiles must leave no water enclosed. Nothing here checks its arguments, and the lists
 * that it returns are live, not copies.
 */
public final class Board {
  public static final int MOST_TILES = 250;
  public static final int MOST_LAKES = 16;

  /** A power of two, so that a tile's steps are found by a shift. */
  private static final int STRIDE = 8;

  private final int[] tileAt = new int[HexGrid.CELLS];
  private final int[] cellOf = new int[MOST_TILES + 1];
  private final int[] steps = new int[(MOST_TILES + 1) * STRIDE];

  /** For each cell, the ring of its neighbours that are tiles, and of those that are land. */
  private final byte[] tileRings = new byte[HexGrid.CELLS];

  private final byte[] landRings = new byte[HexGrid.CELLS];
  private final IntList[] neighbours = lists(MOST_TILES, HexGrid.DIRECTIONS);
  private final IntList[] lakes = lists(MOST_LAKES, MOST_TILES);
  private final IntList coast = new IntList(MOST_TILES);
  private final CellSet land = new CellSet();
  private final CellSet tiles = new CellSet();
  private int tileCount;
  private int lakeCount;
  private int top = HexGrid.SIDE;
  private int bottom;
  private long version = 1;
  private long coastVersion;

  private static IntList[] lists(int count, int capacity) {
    IntList[] lists = new IntList[count + 1];
    Arrays.setAll(lists, unused -> new IntList(capacity));
    return lists;
  }

  public void clear() {
    for (int tile = 1; tile <= tileCount; tile++) {
      tileAt[cellOf[tile]] = 0;
    }
    for (int lake = 1; lake <= lakeCount; lake++) {
      lakes[lake].clear();
    }
    if (tileCount > 0) {
      Arrays.fill(tileRings, (byte) 0);
      Arrays.fill(landRings, (byte) 0);
    }
    land.clear();
    tiles.clear();
    tileCount = 0;
    lakeCount = 0;
    top = HexGrid.SIDE;
    bottom = 0;
    version++;
  }

  /** Lays land on an ocean cell, and gives its tile. */
  public int addLand(int cell) {
    int tile = lay(cell);
    raise(tile);
    return tile;
  }

  /** Lays one tile of a lake on an ocean cell, and gives it. Lakes count from 1. */
  public int addLake(int cell, int lake) {
    int tile = lay(cell);
    lakes[lake].add(tile);
    lakeCount = Math.max(lakeCount, lake);
    return tile;
  }

  private int lay(int cell) {
    int tile = ++tileCount;
    tileAt[cell] = tile;
    cellOf[tile] = cell;
    tiles.add(cell);
    top = Math.min(top, HexGrid.row(cell));
    bottom = Math.max(bottom, HexGrid.row(cell));
    neighbours[tile].clear();
    for (int direction = 0; direction < HexGrid.DIRECTIONS; direction++) {
      steps[tile * STRIDE + direction] = 0;
    }
    for (int rest = landRings[cell]; rest != 0; rest &= rest - 1) {
      int direction = Integer.numberOfTrailingZeros(rest);
      link(tile, direction, tileAt[HexGrid.step(cell, direction)]);
    }
    HexGrid.addToRings(tileRings, cell);
    version++;
    return tile;
  }

  /** Turns a lake tile into land. */
  public void raise(int tile) {
    int cell = cellOf[tile];
    land.add(cell);
    HexGrid.addToRings(landRings, cell);
    for (int rest = tileRings[cell]; rest != 0; rest &= rest - 1) {
      int direction = Integer.numberOfTrailingZeros(rest);
      link(tileAt[HexGrid.step(cell, direction)], HexGrid.opposite(direction), tile);
    }
    if (oceanSides(tile) != 0) {
      version++;
    }
  }

  private void link(int from, int direction, int to) {
    steps[from * STRIDE + direction] = to;
    neighbours[from].add(to);
  }

  public int tileCount() {
    return tileCount;
  }

  public int lakeCount() {
    return lakeCount;
  }

  public int tileAt(int cell) {
    return tileAt[cell];
  }

  public int cellOf(int tile) {
    return cellOf[tile];
  }

  public boolean isLand(int tile) {
    return land.has(cellOf[tile]);
  }

  public boolean isCoastal(int tile) {
    return oceanSides(tile) != 0 && isLand(tile);
  }

  /** The ring of a tile's sides that face the ocean. */
  public int oceanSides(int tile) {
    return ~tileRing(cellOf[tile]) & HexGrid.FULL_RING;
  }

  int tileRing(int cell) {
    return tileRings[cell];
  }

  int landRing(int cell) {
    return landRings[cell];
  }

  /** The land one step away, or 0 where there is water. */
  public int step(int tile, int direction) {
    return steps[tile * STRIDE + direction];
  }

  /** The land next to a tile. */
  public IntList neighbours(int tile) {
    return neighbours[tile];
  }

  /** The tiles that a lake began with, risen or not. */
  public IntList lake(int lake) {
    return lakes[lake];
  }

  public IntList coast() {
    if (coastVersion != version) {
      coastVersion = version;
      coast.clear();
      for (int tile = 1; tile <= tileCount; tile++) {
        if (isCoastal(tile)) {
          coast.add(tile);
        }
      }
    }
    return coast;
  }

  /** The tile nearest to the centroid of all the tiles. */
  public int centre() {
    int east = 0;
    int south = 0;
    for (int tile = 1; tile <= tileCount; tile++) {
      east += HexGrid.east(cellOf[tile]);
      south += HexGrid.south(cellOf[tile]);
    }
    int nearest = 0;
    int least = Integer.MAX_VALUE;
    for (int tile = 1; tile <= tileCount; tile++) {
      int across = HexGrid.east(cellOf[tile]) * tileCount - east;
      int down = HexGrid.south(cellOf[tile]) * tileCount - south;
      int away = across * across + 3 * down * down;
      if (away < least) {
        least = away;
        nearest = tile;
      }
    }
    return nearest;
  }

  /** Changes whenever the coast does, so that what is cached from it can be dropped. */
  long version() {
    return version;
  }

  CellSet landCells() {
    return land;
  }

  CellSet tileCells() {
    return tiles;
  }

  /** The first row that holds a tile. */
  int top() {
    return top;
  }

  /** The last row that holds a tile. */
  int bottom() {
    return bottom;
  }
}
