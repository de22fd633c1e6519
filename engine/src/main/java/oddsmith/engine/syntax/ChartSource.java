package oddsmith.engine.syntax;

import org.jspecify.annotations.Nullable;

/**
 * The file that a chart's rows are read from, with the sheet and the column of results if named.
 */
public record ChartSource(Name file, @Nullable String sheet, @Nullable String column) {}
