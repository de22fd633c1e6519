package oddsmith.reports.publish;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RowSpool;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.wording.Labels;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Every trial of a run as a row: its number, and then a cell for each figure. */
public final class TrialRows {
  private static final int CHUNK = 1 << 16;

  private final String scenario;
  private final RowSpool spool;
  private final List<Figure> figures;
  private final List<String> headings;

  /** The rows of a run whose trials went to the spool. */
  public TrialRows(Run run, RowSpool spool) {
    scenario = run.scenario();
    this.spool = spool;
    figures = run.summaries().stream().map(Summary::figure).toList();
    headings =
        Labels.distinct(
            Stream.concat(Stream.of("trial"), figures.stream().map(Figure::name)).toList());
  }

  /** Writes them as CSV in UTF-8. */
  public void writeTo(OutputStream out) throws IOException {
    List<List<String>> words =
        figures.stream().map(figure -> wordsOf(figure).stream().map(Csv::cell).toList()).toList();
    StringBuilder text =
        new StringBuilder(
            headings.stream().map(Csv::cell).collect(Collectors.joining(",", "", "\n")));
    // Excel needs the mark for any letter beyond ASCII, and plainer readers trip on it.
    if (!StandardCharsets.US_ASCII.newEncoder().canEncode(text.toString() + words)) {
      text.insert(0, Csv.BYTE_ORDER_MARK);
    }
    spool.replay(
        figures,
        (trial, cells) -> {
          text.append(trial);
          for (int column = 0; column < cells.length; column++) {
            text.append(',');
            if (cells[column] != PlayedTrials.ABSENT && words.get(column).isEmpty()) {
              text.append((int) cells[column]);
            } else if (cells[column] != PlayedTrials.ABSENT) {
              text.append(words.get(column).get((int) cells[column]));
            }
          }
          if (text.append('\n').length() >= CHUNK) {
            drain(text, out);
          }
        });
    drain(text, out);
  }

  private static void drain(StringBuilder text, OutputStream out) throws IOException {
    out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    text.setLength(0);
  }

  /** A word for each value of a bool or an enum; none for a number. */
  private static List<String> wordsOf(Figure figure) {
    Type type = figure.report().type();
    return type instanceof Type.EnumType members
        ? members.names()
        : type.equals(Type.BOOL) ? List.of("false", "true") : List.of();
  }

  /**
   * The same as a table. Numbers are longs, since Tablesaw takes the least int for a missing one.
   */
  public Table table() {
    LongColumn trials = LongColumn.create(headings.get(0));
    Table table = Table.create(scenario, trials);
    for (Figure figure : figures) {
      String heading = headings.get(table.columnCount());
      Type type = figure.report().type();
      table.addColumns(
          type.equals(Type.INT)
              ? LongColumn.create(heading)
              : type.equals(Type.BOOL)
                  ? BooleanColumn.create(heading)
                  : StringColumn.create(heading));
    }
    List<List<String>> words = figures.stream().map(TrialRows::wordsOf).toList();
    try {
      spool.replay(
          figures,
          (trial, cells) -> {
            trials.append(trial);
            for (int column = 0; column < cells.length; column++) {
              append(table.column(1 + column), cells[column], words.get(column));
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }

  private static void append(Column<?> column, long cell, List<String> words) {
    if (cell == PlayedTrials.ABSENT) {
      column.appendMissing();
    } else if (column instanceof LongColumn numbers) {
      numbers.append(cell);
    } else if (column instanceof BooleanColumn truths) {
      truths.append(cell != 0);
    } else {
      ((StringColumn) column).append(words.get((int) cell));
    }
  }
}
