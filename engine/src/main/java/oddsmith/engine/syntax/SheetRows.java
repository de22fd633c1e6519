package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.sheet.DataTable;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link SheetSource} turned out to hold.
 *
 * @param members for each row, the member that it is about
 * @param column the values; null where each row is a record
 */
public record SheetRows(DataTable table, List<Name> members, DataTable.@Nullable Column column) {}
