package oddsmith.hexmap.geometry;

/**
 * A fixed grid of pointy-top hexes in axial coordinates (see Amit Patel, "Hexagonal Grids"): each
 * row sits half a hex to the right of the one above. A <em>cell</em> is one hex, numbered {@code
 * row * SIDE + column}. A <em>ring</em> is a set of a cell's six neighbours, as a bit for each
 * direction.
 */
public final class HexGrid {
  /** One row fits the bits of an {@code int}. */
  public static final int SIDE = 32;

  public static final int CELLS = SIDE * SIDE;
  public static final int CENTRE = cell(SIDE / 2, SIDE / 2);

  /** Directions count from 0, clockwise from north-east. */
  public static final int DIRECTIONS = 6;

  public static final int FULL_RING = (1 << DIRECTIONS) - 1;

  /** Leaves room to sail round the land, and to look two hexes past it. */
  private static final int MARGIN = 3;

  /** The rows, and the columns, that can hold tiles. */
  public static final int ROOM = SIDE - 2 * MARGIN;

  private static final int[] STEPS = {1 - SIDE, 1, SIDE, SIDE - 1, -1, -SIDE};

  private HexGrid() {}

  public static int cell(int column, int row) {
    return row * SIDE + column;
  }

  public static int column(int cell) {
    return cell & (SIDE - 1);
  }

  public static int row(int cell) {
    return cell >> 5;
  }

  /** How far east of the centre a cell is, in half hexes: its doubled coordinate. */
  public static int east(int cell) {
    return 2 * (column(cell) - SIDE / 2) + south(cell);
  }

  /** How far south of the centre a cell is, in rows. */
  public static int south(int cell) {
    return row(cell) - SIDE / 2;
  }

  /** The squared Euclidean distance from the centre, in half hexes. */
  public static int squaredRadius(int cell) {
    return east(cell) * east(cell) + 3 * south(cell) * south(cell);
  }

  public static int step(int cell, int direction) {
    return cell + STEPS[direction];
  }

  public static int opposite(int direction) {
    return (direction + DIRECTIONS / 2) % DIRECTIONS;
  }

  /** Whether a cell is far enough from the edge of the grid to hold a tile. */
  public static boolean hasRoom(int cell) {
    int column = column(cell);
    int row = row(cell);
    return column >= MARGIN && column < SIDE - MARGIN && row >= MARGIN && row < SIDE - MARGIN;
  }

  /** The fewest steps between two cells. */
  public static int distance(int a, int b) {
    int columns = column(a) - column(b);
    int rows = row(a) - row(b);
    return (Math.abs(columns) + Math.abs(rows) + Math.abs(columns + rows)) / 2;
  }

  /** Adds a cell to the ring of each of its neighbours, in a table with a ring for every cell. */
  public static void addToRings(byte[] rings, int cell) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      rings[cell - STEPS[direction]] |= (byte) (1 << direction);
    }
  }

  /** A ring turned clockwise by one direction. */
  public static int rotated(int ring) {
    return (ring << 1 | ring >> (DIRECTIONS - 1)) & FULL_RING;
  }

  /**
   * Whether a ring is one unbroken arc. Filling a cell whose filled neighbours make such an arc
   * can't cut any water off from the ocean.
   */
  public static boolean isOneArc(int ring) {
    return Integer.bitCount(ring & ~rotated(ring)) == 1;
  }
}
