package oddsmith.hexmap.island;

import java.util.Arrays;
import oddsmith.engine.library.IntList;
import oddsmith.hexmap.geometry.CellSet;
import oddsmith.hexmap.geometry.HexGrid;

/** One attempt at an island: bit flags for what each cell holds, and for what it is next to. */
final class CandidateIsland {
  static final int LAND = 1;
  static final int LAKE = 1 << 1;
  static final int INLAND_SITE = 1 << 2;
  static final int COASTAL_SITE = 1 << 3;
  static final int REALM = 1 << 4;

  /** Stays ocean, so that a realm keeps its coast. */
  static final int HARBOUR = 1 << 5;

  static final int BY_LAKE = 1 << 6;
  static final int BY_SITE = 1 << 7;
  static final int BY_REALM = 1 << 8;
  static final int CAPITAL = 1 << 9;

  final CellSet land = new CellSet();

  /** Land and lakes. */
  final CellSet filled = new CellSet();

  /** The cells that have come to touch a filled one. Some have since been filled themselves. */
  final int[] fringe = new int[HexGrid.CELLS];

  int fringeSize;

  final IntList lakeCells = new IntList(HexGrid.CELLS);
  int landCount;
  int top;
  int bottom;

  private final short[] marks = new short[HexGrid.CELLS];
  private final byte[] rings = new byte[HexGrid.CELLS];
  private final byte[] numbers = new byte[HexGrid.CELLS];
  private int eastSum;
  private int southSum;

  void clear() {
    Arrays.fill(marks, (short) 0);
    Arrays.fill(rings, (byte) 0);
    land.clear();
    filled.clear();
    fringeSize = 0;
    lakeCells.clear();
    landCount = 0;
    eastSum = 0;
    southSum = 0;
    top = HexGrid.SIDE;
    bottom = 0;
  }

  /** Whether a cell has any of these marks. */
  boolean is(int cell, int anyOf) {
    return (marks[cell] & anyOf) != 0;
  }

  void mark(int cell, int mark) {
    marks[cell] |= (short) mark;
  }

  void markAround(int cell, int mark) {
    for (int direction = 0; direction < HexGrid.DIRECTIONS; direction++) {
      mark(HexGrid.step(cell, direction), mark);
    }
  }

  /** The ring of a cell's neighbours that have any of these marks. */
  int ringOf(int cell, int anyOf) {
    int ring = 0;
    for (int direction = 0; direction < HexGrid.DIRECTIONS; direction++) {
      ring |= -(marks[HexGrid.step(cell, direction)] & anyOf) >>> 31 << direction;
    }
    return ring;
  }

  /** The ring of a cell's neighbours that are land or lake. */
  int filledRing(int cell) {
    return rings[cell];
  }

  /** The lake or realm that a cell is part of. */
  int number(int cell) {
    return numbers[cell];
  }

  void addLand(int cell) {
    if (!is(cell, LAND | LAKE)) {
      mark(cell, LAND);
      land.add(cell);
      landCount++;
      fill(cell);
    }
  }

  void addLandAround(int cell) {
    for (int rest = ~rings[cell] & HexGrid.FULL_RING; rest != 0; rest &= rest - 1) {
      addLand(HexGrid.step(cell, Integer.numberOfTrailingZeros(rest)));
    }
  }

  void addLake(int cell, int lake) {
    mark(cell, LAKE);
    markAround(cell, BY_LAKE);
    numbers[cell] = (byte) lake;
    lakeCells.add(cell);
    fill(cell);
  }

  void addToRealm(int cell, int realm) {
    addLand(cell);
    mark(cell, REALM);
    markAround(cell, BY_REALM);
    numbers[cell] = (byte) realm;
  }

  private void fill(int cell) {
    filled.add(cell);
    eastSum += HexGrid.east(cell);
    southSum += HexGrid.south(cell);
    top = Math.min(top, HexGrid.row(cell));
    bottom = Math.max(bottom, HexGrid.row(cell));
    for (int direction = 0; direction < HexGrid.DIRECTIONS; direction++) {
      int next = HexGrid.step(cell, direction);
      // Every neighbour is written down, and only a new one counted, which takes no branch.
      fringe[fringeSize] = next;
      fringeSize += (rings[next] - 1) >>> 31;
    }
    HexGrid.addToRings(rings, cell);
  }

  int tileCount() {
    return landCount + lakeCells.size();
  }

  /** How far east of the centroid a cell is, in half hexes, times the tile count. */
  int eastOfMiddle(int cell) {
    return HexGrid.east(cell) * tileCount() - eastSum;
  }

  /** How far south of the centroid a cell is, in rows, times the tile count. */
  int southOfMiddle(int cell) {
    return HexGrid.south(cell) * tileCount() - southSum;
  }
}
