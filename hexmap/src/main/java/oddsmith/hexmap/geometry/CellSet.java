package oddsmith.hexmap.geometry;

import java.util.Arrays;

/**
 * A bitboard: a set of cells with an {@code int} for each row, so that a whole row grows at once.
 */
public final class CellSet {
  private final int[] rows = new int[HexGrid.SIDE];

  public void clear() {
    Arrays.fill(rows, 0);
  }

  public void add(int cell) {
    rows[HexGrid.row(cell)] |= 1 << HexGrid.column(cell);
  }

  public boolean has(int cell) {
    return (rows[HexGrid.row(cell)] >>> HexGrid.column(cell) & 1) != 0;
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

  /** Whether a cell is in the set or next to it. */
  public boolean touches(int cell) {
    return (touching(HexGrid.row(cell)) >>> HexGrid.column(cell) & 1) != 0;
  }

  /**
   * Grows by one step between two rows, and drops the {@code barred} cells. Says whether it grew.
   */
  public boolean dilate(CellSet barred, int top, int bottom) {
    int grown = 0;
    int above = rows[top - 1];
    int here = rows[top];
    for (int row = top; row <= bottom; row++) {
      int below = rows[row + 1];
      int reached = spread(above, here, below) & ~barred.rows[row];
      rows[row] = reached;
      grown |= reached & ~here;
      above = here;
      here = below;
    }
    return grown != 0;
  }

  /** One row of a dilation: the columns that are in, or next to, these cells of three rows. */
  private static int spread(int above, int here, int below) {
    return above | above >>> 1 | here | here << 1 | here >>> 1 | below | below << 1;
  }

  /** Flood fill: grows through the cells of {@code within}, between two rows. */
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
