package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A rule, chart, piece of state or type, as someone who writes an overlay needs to know it.
 *
 * @param parts the parameters, fields or members, as they are declared: {@code seat: int}
 * @param type what it gives or holds; empty for nothing
 * @param chart null unless it is one
 * @param comment the lines of comment just above it; may be empty
 */
public record Definition(
    String keyword,
    String name,
    List<String> parts,
    String type,
    @Nullable Chart chart,
    String comment,
    Span span) {}
