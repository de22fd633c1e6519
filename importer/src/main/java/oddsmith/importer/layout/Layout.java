package oddsmith.importer.layout;

import java.util.List;
import oddsmith.importer.sheet.CellGrid;

/** One of the ways that a table says how likely each of its rows is. */
sealed interface Layout permits TwoRollLayout, WeightedLayout, ListLayout, RollLayout {
  /** The first that the table has the looks of. Only reading it finds its faults. */
  static Layout of(CellGrid grid, ImportRequest request) {
    return WeightedLayout.of(grid, request)
        .or(() -> ListLayout.of(grid, request))
        .or(() -> TwoRollLayout.of(grid, request))
        .orElseGet(() -> new RollLayout(grid, request));
  }

  /** Its one chart, or one for each of its columns. */
  List<ChartDraft> read();
}
