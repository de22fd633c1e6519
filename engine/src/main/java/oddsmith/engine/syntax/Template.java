package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Span;

/** Text with values in it. There is one more piece of text than there are values. */
public record Template(List<String> pieces, List<Expression> values, Span span) {}
