package oddsmith.hexmap.board;

import java.util.Arrays;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.library.IntList;
import oddsmith.hexmap.geometry.CellSet;
import oddsmith.hexmap.geometry.HexGrid;

/** The ocean cells where land can be added: beside the coast, and closing off no water. */
public final class Shallows {
  private final Board board;
  private final long[] ranked = new long[HexGrid.CELLS];

  public Shallows(Board board) {
    this.board = board;
  }

  public boolean has(int cell) {
    return HexGrid.hasRoom(cell)
        && board.tileAt(cell) == 0
        && HexGrid.isOneArc(board.tileRing(cell));
  }

  /**
   * Shuffles them by sorting on a hash of the cell and the word. Two maps that differ a little then
   * get nearly the same list, so both sides of a comparison keep common random numbers.
   */
  public void list(long word, IntList cells) {
    int count = 0;
    CellSet tiles = board.tileCells();
    for (int row = board.top() - 1; row <= board.bottom() + 1; row++) {
      for (int rest = tiles.touching(row) & ~tiles.row(row); rest != 0; rest &= rest - 1) {
        int cell = HexGrid.cell(Integer.numberOfTrailingZeros(rest), row);
        if (has(cell)) {
          insert(
              (SplitMix64.mix(word + cell * SplitMix64.GOLDEN) & -HexGrid.CELLS) | cell, count++);
        }
      }
    }
    cells.clear();
    for (int i = 0; i < count; i++) {
      cells.add((int) (ranked[i] & (HexGrid.CELLS - 1)));
    }
  }

  /** An insertion sort, because {@link Arrays#sort} may allocate. */
  private void insert(long rank, int count) {
    int at = count;
    for (; at > 0 && ranked[at - 1] > rank; at--) {
      ranked[at] = ranked[at - 1];
    }
    ranked[at] = rank;
  }

  /** Fills {@code tiles} with the land beside a cell. */
  public void shore(int cell, IntList tiles) {
    tiles.clear();
    for (int rest = board.landRing(cell); rest != 0; rest &= rest - 1) {
      tiles.add(board.tileAt(HexGrid.step(cell, Integer.numberOfTrailingZeros(rest))));
    }
  }
}
