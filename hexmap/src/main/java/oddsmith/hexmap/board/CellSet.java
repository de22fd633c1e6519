package oddsmith.hexmap.board;

import java.util.Arrays;

/** A set of cells, with a word of bits for each row, so that a flood spreads a row at a time. */
public final class CellSet {
  private final int[] rows = new int[Grid.SIDE];

  public void clear() {
    Arrays.fill(rows, 0);
  }

  public void add(int cell) {
    rows[Grid.row(cell)] |= 1 << Grid.column(cell);
  }

  public boolean has(int cell) {
    return (rows[Grid.row(cell)] >>> Grid.column(cell) & 1) != 0;
  }

  public int row(int row) {
    return rows[row];
  }

  public void setRow(int row, int columns) {
    rows[row] = columns;
  }

  /** The columns of a row that are in the set or next to it. */
  public int touching(int row) {
    return spread(rows[row - 1], rows[row], rows[row + 1]);
  }

  /** The columns of a row that are, or are next to, those given for it and the rows either side. */
  public static int spread(int above, int here, int below) {
    return above | above >>> 1 | here | here << 1 | here >>> 1 | below | below << 1;
  }

  /** Grows as far as it can through the cells of {@code within}, between two rows. */
  public void flood(CellSet within, int top, int bottom) {
    int grown;
    do {
      grown = 0;
      for (int row = top; row <= bottom; row++) {
        grown |= floodRow(within, row);
      }
      for (int row = bottom; row >= top; row--) {
        grown |= floodRow(within, row);
      }
    } while (grown != 0);
  }

  private int floodRow(CellSet within, int row) {
    int fresh = touching(row) & within.rows[row] & ~rows[row];
    rows[row] |= fresh;
    return fresh;
  }
}
