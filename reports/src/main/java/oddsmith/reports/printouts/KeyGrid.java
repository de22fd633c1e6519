package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** The figures of a report with two keys: the first key down the side, and the second across. */
final class KeyGrid {
  /** With fewer of its cells filled than one in this many, a list reads better. */
  private static final int SPARSE = 4;

  private KeyGrid() {}

  /** Takes the figures of one report that some trial reaches. */
  static boolean suits(List<Summary> figures) {
    Summary any = figures.get(0);
    if (any.figure().keyValues().size() != 2 || any.isEnum()) {
      return false;
    }
    int rows = values(figures, 0).size();
    int columns = values(figures, 1).size();
    return rows > 1 && columns > 1 && rows * columns <= SPARSE * figures.size();
  }

  static void add(DocumentBuilder page, List<Summary> figures) {
    Report report = figures.get(0).figure().report();
    String what = figures.get(0).isInt() ? "Mean" : "Chance";
    boolean conditional = figures.stream().anyMatch(Summary::isConditional);
    boolean sharesByRow =
        figures.stream().map(one -> List.of(key(one, 0), share(one))).distinct().count()
            == values(figures, 0).size();
    page.paragraph(
        what
            + " by "
            + Labels.inSentence(report.keyLabel())
            + (conditional ? ", over the trials that reach each." : "."));
    page.table(grid(figures, one -> Numbers.withInterval(one.mean()), conditional && sharesByRow));
    if (conditional && !sharesByRow) {
      page.paragraph("Reached in:").table(grid(figures, KeyGrid::share, false));
    }
  }

  private static TextTable grid(
      List<Summary> figures, Function<Summary, String> text, boolean withShares) {
    List<Type.Key> keys = figures.get(0).figure().report().keys();
    List<Datum> columns = values(figures, 1);
    TextTable table =
        new TextTable().words(keys.get(0).label()).mayBreakAfterThese().figures("Reached in");
    columns.forEach(column -> table.figures(keys.get(1).phrase(column)));
    for (Datum row : values(figures, 0)) {
      List<String> cells = new ArrayList<>(Collections.nCopies(2 + columns.size(), ""));
      cells.set(0, row.label());
      for (Summary figure : figures) {
        if (key(figure, 0).equals(row)) {
          cells.set(1, withShares ? share(figure) : "");
          cells.set(2 + columns.indexOf(key(figure, 1)), text.apply(figure));
        }
      }
      table.row(cells);
    }
    return table;
  }

  private static String share(Summary figure) {
    return NumberText.compact(figure.share());
  }

  private static Datum key(Summary figure, int place) {
    return figure.figure().keyValues().get(place);
  }

  private static List<Datum> values(List<Summary> figures, int place) {
    return figures.stream()
        .map(one -> key(one, place))
        .distinct()
        .sorted(Comparator.comparingInt(Datum::scalar))
        .toList();
  }
}
