package oddsmith.engine.pack;

import java.util.List;
import oddsmith.engine.sheet.ChartFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Block;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Range;

/** Gives a chart the rows of its file. Each result is left as text, until its type is known. */
final class ChartRows {
  private ChartRows() {}

  static Declaration.Chart filled(Declaration.Chart chart, ChartFile file) {
    List<Row> rows = file.entries().stream().map(ChartRows::row).toList();
    return new Declaration.Chart(
        chart.name(),
        chart.parameters(),
        chart.result(),
        chart.title(),
        chart.dice(),
        rows,
        chart.source());
  }

  private static Row row(ChartFile.Entry entry) {
    Span span = entry.value().span();
    Statement result =
        new Statement.Evaluate(new Expression.Text(entry.value().text(), span), span);
    List<Row.Head> heads = entry.ranges().stream().map(range -> head(range, entry.span())).toList();
    return new Row(heads, entry.label().text(), new Block(List.of(result), span), entry.span());
  }

  private static Row.Head head(Range range, Span span) {
    return new Row.Head(
        range.low() == Integer.MIN_VALUE ? null : new Expression.Literal(range.low(), span),
        range.high() == Integer.MAX_VALUE ? null : new Expression.Literal(range.high(), span),
        range.size() == 1,
        span);
  }
}
