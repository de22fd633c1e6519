package oddsmith.hexmap.board;

import oddsmith.engine.library.IntList;
import oddsmith.hexmap.geometry.CellSet;
import oddsmith.hexmap.geometry.HexGrid;

/**
 * Shortest routes between coastal tiles, counted in the ocean hexes crossed. Each port has a
 * breadth-first search on a bitboard, which runs only as deep as a query needs and is cached until
 * the coast changes.
 */
public final class SeaRoutes {
  private final Board board;
  private final Survey[] surveys = new Survey[Board.MOST_TILES + 1];
  private final Search[] horizons = new Search[Board.MOST_TILES + 1];
  private final Search outward = new Search();
  private final Search homeward = new Search();
  private final Search midway = new Search();

  /** A breadth-first search that can be resumed. */
  private static class Search {
    /** The water within {@link #depth} hexes. */
    final CellSet water = new CellSet();

    int depth;
    long version;
  }

  /** A search that also writes down how far each tile is, which costs more than the search. */
  private static final class Survey extends Search {
    final CellSet measured = new CellSet();

    /** For each tile measured, the hexes crossed to reach it. */
    final short[] crossed = new short[Board.MOST_TILES + 1];
  }

  public SeaRoutes(Board board) {
    this.board = board;
    for (int tile = 1; tile < surveys.length; tile++) {
      surveys[tile] = new Survey();
      horizons[tile] = new Search();
    }
  }

  public int distance(int from, int to) {
    Survey survey = surveys[from];
    if (survey.version != board.version()) {
      reach(survey, from, 1);
      survey.measured.clear();
      measure(survey);
      survey.crossed[from] = 0;
    }
    while (!survey.measured.has(board.cellOf(to))) {
      searchOn(survey);
      measure(survey);
    }
    return survey.crossed[to];
  }

  /** Writes down the distance of the land that has just come within reach. */
  private void measure(Survey survey) {
    for (int row = board.top(); row <= board.bottom(); row++) {
      int shore = survey.water.touching(row) & board.landCells().row(row);
      for (int rest = shore & ~survey.measured.row(row); rest != 0; rest &= rest - 1) {
        int tile = board.tileAt(HexGrid.cell(Integer.numberOfTrailingZeros(rest), row));
        survey.crossed[tile] = (short) survey.depth;
      }
      survey.measured.setRow(row, shore);
    }
  }

  /** A port keeps the water within the first range asked of it. Any other range is measured. */
  public boolean isWithin(int from, int to, int hexes) {
    Search horizon = horizons[from];
    if (horizon.version != board.version()) {
      reach(horizon, from, Math.min(hexes, HexGrid.SIDE));
    }
    return horizon.depth == hexes
        ? horizon.water.touches(board.cellOf(to))
        : distance(from, to) <= hexes;
  }

  /** Fills {@code nearest} with the coastal tiles nearest to the middle of a shortest route. */
  public void halfway(int from, int to, IntList nearest) {
    reach(outward, from, 1);
    while (!outward.water.touches(board.cellOf(to))) {
      searchOn(outward);
    }
    int length = outward.depth;
    midway.water.clear();
    markHexOfRoute(from, to, (length + 1) / 2, length);
    if (length % 2 == 0) {
      markHexOfRoute(from, to, length / 2 + 1, length);
    }
    nearest.clear();
    IntList coast = board.coast();
    while (true) {
      for (int i = 0; i < coast.size(); i++) {
        if (midway.water.touches(board.cellOf(coast.get(i)))) {
          nearest.add(coast.get(i));
        }
      }
      if (nearest.size() > 0) {
        return;
      }
      searchOn(midway);
    }
  }

  /** Marks the {@code nth} hex of every shortest route: where searches from both ends meet. */
  private void markHexOfRoute(int from, int to, int nth, int length) {
    reach(outward, from, nth);
    reach(homeward, to, length + 1 - nth);
    for (int row = board.top() - 1; row <= board.bottom() + 1; row++) {
      int both = outward.water.row(row) & homeward.water.row(row);
      midway.water.setRow(row, midway.water.row(row) | both);
    }
  }

  /** Starts a search again, and takes it to a depth of at least 1. */
  private void reach(Search search, int port, int depth) {
    search.version = board.version();
    search.depth = 0;
    search.water.clear();
    // The port is no water, so the first level drops it and keeps the ocean beside it.
    search.water.add(board.cellOf(port));
    do {
      expand(search);
    } while (search.depth < depth);
  }

  /** Expands a search that has yet to find its goal. */
  private void searchOn(Search search) {
    if (!expand(search)) {
      throw new IllegalStateException("the map has water that is cut off from the ocean");
    }
  }

  /** Says whether the new level has any water. No shortest route strays two rows past the land. */
  private boolean expand(Search search) {
    search.depth++;
    return search.water.dilate(board.tileCells(), board.top() - 1, board.bottom() + 1);
  }
}
