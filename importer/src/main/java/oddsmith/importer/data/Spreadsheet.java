package oddsmith.importer.data;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import oddsmith.engine.sheet.DataReader;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.DataSheet;
import oddsmith.importer.sheet.GridFile;
import org.jspecify.annotations.Nullable;

/** One file, with the tables that have been found in it. */
final class Spreadsheet implements DataReader.DataFile {
  private record Place(CellGrid grid, int row) {}

  private final byte[] bytes;
  private final String name;
  private final Map<Optional<String>, List<CellGrid>> grids = new HashMap<>();
  private final Map<Place, NamedRows> tables = new HashMap<>();

  Spreadsheet(byte[] bytes, String name) {
    this.bytes = bytes;
    this.name = name;
  }

  @Override
  public int unpackedSize() {
    return GridFile.unpackedSize(bytes, name);
  }

  @Override
  public NamedRows table(@Nullable String sheet, Collection<String> headings) {
    Set<String> keys = headings.stream().map(DataSheet::key).collect(Collectors.toSet());
    return table(
        sheet,
        text -> headings.contains(text) || NamedRows.keysOf(text).stream().anyMatch(keys::contains),
        "`sheet \"NAME\"` after the file");
  }

  NamedRows table(@Nullable String sheet, Predicate<String> isKnown, String howToName) {
    List<CellGrid> all =
        grids.computeIfAbsent(
            Optional.ofNullable(sheet), unused -> DataSheet.grids(bytes, name, sheet));
    DataSheet.Header header = DataSheet.header(all, name, isKnown, howToName);
    // In an army list, a Count is likelier a vampire than a tally.
    Predicate<String> maySum = word -> !word.equalsIgnoreCase("count");
    return tables.computeIfAbsent(
        new Place(header.grid(), header.row()),
        unused -> new NamedRows(DataSheet.under(header, true, maySum), header.grid(), bytes));
  }
}
