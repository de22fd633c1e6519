package oddsmith.hexmap.island;

import java.util.Arrays;
import oddsmith.hexmap.board.Grid;

/** Straight walks out from the centre of the sheet, on bearings that run clockwise from north. */
final class Rays {
  static final int BEARINGS = 256;

  private static final double[] EAST = new double[BEARINGS];
  private static final double[] SOUTH = new double[BEARINGS];
  private static final int[][] CELLS = new int[BEARINGS][];

  static {
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
      double angle = 2 * Math.PI * bearing / BEARINGS;
      EAST[bearing] = StrictMath.sin(angle);
      SOUTH[bearing] = -StrictMath.cos(angle);
      CELLS[bearing] = walk(EAST[bearing], SOUTH[bearing]);
    }
  }

  private Rays() {}

  /** The cells on a bearing, nearest first. Each has room for tiles all round it. */
  static int[] cells(int bearing) {
    return CELLS[bearing & (BEARINGS - 1)];
  }

  /** Whether an offset, in half hexes and rows, lies clearly inside one of some equal sectors. */
  static boolean inSector(int east, int south, int sector, int sectors) {
    return sectors == 1
        || (clockwiseOf(sector * BEARINGS / sectors, east, south) > 1e-6
            && clockwiseOf((sector + 1) * BEARINGS / sectors, east, south) < -1e-6);
  }

  private static double clockwiseOf(int bearing, int east, int south) {
    return EAST[bearing % BEARINGS] * south * Math.sqrt(3) - SOUTH[bearing % BEARINGS] * east;
  }

  private static int[] walk(double east, double south) {
    int[] cells = new int[Grid.SIDE];
    int count = 0;
    int cell = Grid.CENTRE;
    while (hasRoomAround(cell)) {
      cells[count++] = cell;
      cell = nextOnLine(cell, east, south);
    }
    return Arrays.copyOf(cells, count);
  }

  /** Of the neighbours that lead outwards, the one nearest to the line. */
  private static int nextOnLine(int cell, double east, double south) {
    int best = cell;
    double least = Double.MAX_VALUE;
    for (int direction = 0; direction < Grid.DIRECTIONS; direction++) {
      int next = Grid.step(cell, direction);
      double aside = Math.abs(east * Grid.south(next) * Math.sqrt(3) - south * Grid.east(next));
      if (along(next, east, south) > along(cell, east, south) + 0.9 && aside < least) {
        least = aside;
        best = next;
      }
    }
    return best;
  }

  private static double along(int cell, double east, double south) {
    return east * Grid.east(cell) + south * Grid.south(cell) * Math.sqrt(3);
  }

  private static boolean hasRoomAround(int cell) {
    // Two opposite corners of the ring reach its first and last row and column.
    return Grid.hasRoom(Grid.step(cell, 0)) && Grid.hasRoom(Grid.step(cell, 3));
  }
}
