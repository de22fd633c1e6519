package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.Pivot;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/**
 * A small picture of a few figures, which is drawn in characters or as a chart.
 *
 * @param quantity what the figures are: "Chance"
 */
public record Sketch(String title, String quantity, List<Row> rows, Guides guides) {
  static final int MOST_ROWS = 16;
  private static final int LONGEST_BAR = 24;
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  /** The characters on each side of zero in a picture of changes. */
  private static final int HALF_TRACK = 12;

  private static final String UNSURE =
      "Each line spans what these trials can't rule out, and is wider than a 95% interval.";

  /** A figure, or a change in one. */
  public record Row(String label, IntervalEstimate value, @Nullable Difference change) {
    public Row(String label, IntervalEstimate value) {
      this(label, value, null);
    }

    Row(String label, Difference change) {
      this(label, change.change(), change);
    }

    /** A row for each number of a family, named by its key or outcome. */
    public static List<Row> of(List<Metric> family) {
      return family.stream()
          .map(one -> new Row(Labels.part(one), one.estimate().orElseThrow()))
          .toList();
    }

    /**
     * A change is drawn with the bounds of its verdict, so the picture claims no more than that.
     */
    private IntervalEstimate drawn() {
      return change == null || Double.isInfinite(change.mostPossible()) ? value : change.bounds();
    }
  }

  /** Of too many rows it keeps the lowest, the highest, and others evenly spaced. */
  static Sketch of(String title, List<Row> rows, Guides guides) {
    Row any = rows.get(0);
    String quantity =
        any.change() != null ? "Change" : any.value().unit() == Unit.CHANCE ? "Chance" : "Value";
    if (rows.size() <= MOST_ROWS) {
      return new Sketch(title, quantity, rows, guides);
    }
    Extremes ends = Extremes.of(rows);
    Set<Integer> kept = new TreeSet<>(List.of(rows.indexOf(ends.low()), rows.indexOf(ends.high())));
    int steps = MOST_ROWS - 3;
    IntStream.rangeClosed(0, steps).forEach(step -> kept.add(step * (rows.size() - 1) / steps));
    return new Sketch(
        title + some(kept.size(), rows.size()),
        quantity,
        kept.stream().map(rows::get).toList(),
        guides);
  }

  static String some(int shown, int all) {
    return shown == all ? "" : " (" + shown + " of " + Spelling.number(all) + ")";
  }

  /** The figures of a page's chart, if it has any. */
  public static Optional<Sketch> of(Exhibit exhibit) {
    ResultTable data = exhibit.data();
    List<Row> rows = new ArrayList<>();
    data.cells().forEach((place, value) -> rows.add(new Row(data.phrase(place), value)));
    return rows.isEmpty() ? Optional.empty() : Optional.of(of(exhibit.title(), rows, Guides.NONE));
  }

  /** A bar in eighths of a character. */
  public static String bar(double value, double tallest) {
    int eighths = (int) Math.round(value / tallest * LONGEST_BAR * 8);
    return ("█".repeat(eighths / 8) + EIGHTHS.charAt(eighths % 8)).strip();
  }

  private boolean isOfChanges() {
    return rows.get(0).change() != null;
  }

  private boolean isUnsure() {
    return isOfChanges() && rows.stream().anyMatch(row -> !row.value().exact());
  }

  /** As a table with a bar, or a mark beside zero, in each row. */
  public Element inText() {
    boolean signed = isOfChanges() || rows.stream().anyMatch(row -> row.value().value() < 0);
    double reach =
        rows.stream()
            .flatMapToDouble(
                row ->
                    signed
                        ? DoubleStream.of(
                            row.drawn().low(), row.drawn().value(), row.drawn().high())
                        : DoubleStream.of(row.value().value()))
            .map(Math::abs)
            .filter(Double::isFinite)
            .reduce(Double.MIN_NORMAL, Math::max);
    TextTable table = new TextTable().words("").figures(quantity).words("", "Verdict");
    for (Row row : rows) {
      Difference change = row.change();
      table.row(
          row.label(),
          change == null ? NumberText.compact(row.value()) : NumberText.change(change),
          signed ? track(row.drawn(), reach) : bar(row.value().value(), reach),
          change == null ? "" : change.verdict().written());
    }
    return new Element.Table(title, table.remarking(isUnsure() ? UNSURE : ""), false);
  }

  private static String track(IntervalEstimate figure, double reach) {
    char[] track = "·".repeat(2 * HALF_TRACK + 1).toCharArray();
    Arrays.fill(track, place(figure.low(), reach), place(figure.high(), reach) + 1, '─');
    track[HALF_TRACK] = track[HALF_TRACK] == '─' ? '┼' : '│';
    track[place(figure.value(), reach)] = '●';
    return new String(track);
  }

  /** Only zero itself is drawn at zero, so a line crosses it just where its interval does. */
  private static int place(double value, double reach) {
    long steps = Math.max(1, Math.round(Math.min(1, Math.abs(value) / reach) * HALF_TRACK));
    return HALF_TRACK + (int) (Math.signum(value) * (double) steps);
  }

  Exhibit exhibit(List<Run> runs, String subtitle, String attribution) {
    ResultTable data = table(Row::value);
    Plot.Kind kind = guides.level() == null ? Plot.Kind.BARS : Plot.Kind.DOTS;
    return new Exhibit(
        title,
        subtitle,
        "",
        isUnsure() ? UNSURE : "",
        new Plot(kind, table(Row::drawn), guides, attribution),
        isOfChanges() ? changes(data.isExact()) : Pivot.of(data),
        data,
        runs);
  }

  private ResultTable table(Function<Row, IntervalEstimate> figure) {
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    rows.forEach(row -> cells.put(List.of(cells.size()), figure.apply(row)));
    List<Factor.Level> levels =
        rows.stream().map(row -> Factor.Level.of(row.label(), row.label())).toList();
    return new ResultTable(
        rows.get(0).value().unit() == Unit.POINTS ? "Change, in percentage points" : quantity,
        List.of(new Factor("figure", "", Factor.Role.MEASURE, levels)),
        cells);
  }

  private TextTable changes(boolean exact) {
    TextTable table =
        new TextTable().words("Figure", "Verdict").figures("Before", "After", "Change");
    for (Row row : rows) {
      Difference one = Objects.requireNonNull(row.change());
      table.row(
          row.label(),
          Labels.opening(one.verdict().written()),
          NumberText.cell(one.before(), exact),
          NumberText.cell(one.after(), exact),
          NumberText.signed(one.change(), exact));
    }
    return table;
  }
}
