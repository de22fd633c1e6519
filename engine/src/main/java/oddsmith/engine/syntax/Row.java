package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A row of a chart, table or match.
 *
 * @param heads empty for {@code else}
 * @param label may be empty
 * @param span the heads
 * @param source the file that it was read from, if any
 * @param layer 0, or which of a chart's extensions it is from. A higher layer's row wins
 */
public record Row(
    List<Head> heads,
    String label,
    StatementBlock body,
    Span span,
    @Nullable ChartSource source,
    int layer,
    Words words) {
  public Row(List<Head> heads, String label, StatementBlock body, Span span) {
    this(heads, label, body, span, null, 0, Words.NONE);
  }

  public Row inLayer(int other) {
    return new Row(heads, label, body, span, source, other, words);
  }

  Row saying(Words other) {
    return new Row(heads, label, body, span, source, layer, other);
  }

  /** A value, or a range of them. A missing end is open; a single value is both ends. */
  public record Head(
      @Nullable Expression low, @Nullable Expression high, boolean single, Span span) {}
}
