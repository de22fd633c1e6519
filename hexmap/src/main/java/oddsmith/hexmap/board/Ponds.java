package oddsmith.hexmap.board;

/** Finds ocean that tiles cut off, which no map may have. */
public final class Ponds {
  private final CellSet water = new CellSet();
  private final CellSet open = new CellSet();

  /** Floods the ocean round these cells, all of which {@link Grid#hasRoom}. */
  public void survey(CellSet tiles) {
    for (int row = 0; row < Grid.SIDE; row++) {
      water.setRow(row, ~tiles.row(row));
    }
    open.clear();
    open.setRow(0, -1);
    open.setRow(Grid.SIDE - 1, -1);
    open.flood(water, 1, Grid.SIDE - 2);
  }

  public boolean has(int cell) {
    return water.has(cell) && !open.has(cell);
  }

  public boolean any() {
    for (int row = 0; row < Grid.SIDE; row++) {
      if (water.row(row) != open.row(row)) {
        return true;
      }
    }
    return false;
  }
}
