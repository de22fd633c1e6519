package oddsmith.engine.syntax;

import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * The spreadsheet that an enum, a table or a value is read from, as written after {@code from}.
 *
 * @param by the heading over the rows' names
 * @param times what each number is multiplied by
 * @param distinct whether an enum's column may repeat a member
 * @param otherwise the value of a blank cell or a missing row
 */
public record SheetSource(
    Name file,
    @Nullable String sheet,
    @Nullable Name column,
    @Nullable Name by,
    int times,
    boolean distinct,
    @Nullable Expression otherwise,
    Span span) {}
