package oddsmith.reports.printouts;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Selection;

/** The columns of a CSV table that say which trials each row is over, where that isn't all. */
final class KeptColumns {
  private KeptColumns() {}

  /** The rows are counted from 0, below the headings. */
  static List<List<Object>> added(List<List<Object>> rows, IntFunction<Run> ofRow) {
    IntFunction<Optional<Selection>> kept =
        row -> Optional.ofNullable(ofRow.apply(row).answers().kept());
    return PlayedColumn.ofText(
        "kept",
        PlayedColumn.ofText(
            "where", rows, row -> kept.apply(row).map(Selection::condition).orElse("")),
        row ->
            kept.apply(row)
                .filter(one -> !one.share().exact())
                .map(one -> Long.toString(one.trials()))
                .orElse(""));
  }
}
