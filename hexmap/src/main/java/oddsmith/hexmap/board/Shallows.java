package oddsmith.hexmap.board;

import java.util.Arrays;
import oddsmith.engine.library.IntList;

/** The ocean cells where land can be added: beside the coast, and closing off no water. */
public final class Shallows {
  private final Board board;
  private final long[] ranked = new long[Grid.CELLS];

  public Shallows(Board board) {
    this.board = board;
  }

  public boolean has(int cell) {
    if (!Grid.hasRoom(cell) || board.tileAt(cell) != 0) {
      return false;
    }
    int ring = 0;
    for (int direction = 0; direction < Grid.DIRECTIONS; direction++) {
      ring |= board.tileAt(Grid.step(cell, direction)) != 0 ? 1 << direction : 0;
    }
    return Grid.isOneArc(ring);
  }

  /**
   * Lists them in a random order. A cell's rank depends only on the cell and the word, so two maps
   * that differ a little get nearly the same list, which keeps a comparison in step.
   */
  public void list(long word, IntList cells) {
    int count = 0;
    CellSet tiles = board.tileCells();
    for (int row = board.top() - 1; row <= board.bottom() + 1; row++) {
      for (int rest = tiles.touching(row) & ~tiles.row(row); rest != 0; rest &= rest - 1) {
        int cell = Grid.cell(Integer.numberOfTrailingZeros(rest), row);
        if (has(cell)) {
          insert((SplitMix.wordAt(word, cell) & -Grid.CELLS) | cell, count++);
        }
      }
    }
    cells.clear();
    for (int i = 0; i < count; i++) {
      cells.add((int) (ranked[i] & (Grid.CELLS - 1)));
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
    for (int direction = 0; direction < Grid.DIRECTIONS; direction++) {
      int next = Grid.step(cell, direction);
      if (board.landCells().has(next)) {
        tiles.add(board.tileAt(next));
      }
    }
  }
}
