package oddsmith.engine.pack;

import java.util.List;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.pack.ChartReader.FileRow;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.ChartSource;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.syntax.Words;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** Gives a chart the rows of its file. Each result is left as text, until its type is known. */
final class ChartRows {
  private ChartRows() {}

  static Declaration.Chart filled(Declaration.Chart chart, List<FileRow> file) {
    List<Row> rows = file.stream().map(entry -> row(entry, chart.source())).toList();
    return new Declaration.Chart(
        chart.name(),
        chart.parameters(),
        chart.result(),
        chart.title(),
        chart.on(),
        rows,
        chart.source());
  }

  /** A hash of the rows, blind to how the file was saved. */
  static long fingerprint(List<FileRow> file) {
    long hash = 0;
    for (FileRow row : file) {
      hash =
          SplitMix64.fold(
              hash, SplitMix64.hash(row.rolls() + "\n" + row.label() + "\n" + row.value()));
    }
    return hash;
  }

  private static Row row(FileRow entry, @Nullable ChartSource source) {
    Span span = entry.valueSpan();
    Statement result = new Statement.Evaluate(new Expression.Text(entry.value(), span), span);
    List<Row.Head> heads =
        entry.rolls().stream().map(range -> head(range, entry.rollsSpan())).toList();
    return new Row(
        heads,
        entry.label(),
        new StatementBlock(List.of(result), span),
        entry.rollsSpan(),
        source,
        0,
        Words.NONE);
  }

  private static Row.Head head(Range range, Span span) {
    return new Row.Head(
        range.low() == Integer.MIN_VALUE ? null : new Expression.Literal(range.low(), span),
        range.high() == Integer.MAX_VALUE ? null : new Expression.Literal(range.high(), span),
        range.size() == 1,
        span);
  }
}
