package oddsmith.importer.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.DataSheet;

/** A sheet with a row for each unit or card. */
final class NamedRows implements DataTable {
  private final List<Cell> headings;
  private final StrayRows rows;
  private final CellGrid grid;
  private final byte[] bytes;
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, Optional<Column>> found = new ConcurrentHashMap<>();
  private final long fingerprint;

  NamedRows(DataSheet sheet, CellGrid grid, byte[] bytes) {
    this.headings = sheet.headings();
    this.rows = StrayRows.removedFrom(sheet);
    this.grid = grid;
    this.bytes = bytes;
    if (rows.kept().isEmpty()) {
      Span line = headings.get(0).line();
      throw new DiagnosticException(
          line, "`" + line.file().name() + "` has no rows under its headings");
    }
    long hash = 0;
    for (int place = 0; place < headings.size(); place++) {
      int at = place;
      String heading = headings.get(place).text();
      SheetColumn column =
          new SheetColumn(heading, place, rows.kept().stream().map(row -> row.get(at)).toList());
      columns.add(column);
      // A sum, so that the order of the columns doesn't count.
      hash += heading.isEmpty() ? 0 : SplitMix64.mix(column.fingerprint());
    }
    fingerprint = hash;
  }

  /** What a heading answers to: all of it, or what comes before a unit in brackets. */
  static List<String> keysOf(String heading) {
    int bracket = Math.max(heading.indexOf('('), heading.indexOf('['));
    return Stream.of(heading, heading.substring(0, Math.max(0, bracket)))
        .map(DataSheet::key)
        .filter(key -> !key.isEmpty())
        .toList();
  }

  @Override
  public Span headings() {
    return headings.get(0).line();
  }

  @Override
  public int height() {
    return rows.kept().size();
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Optional<Column> find(String heading) {
    return found.computeIfAbsent(heading, this::search);
  }

  private Optional<Column> search(String heading) {
    String key = DataSheet.key(heading);
    // As written, then in any spacing, then without a unit.
    for (int looseness = 0; looseness < 3; looseness++) {
      int index = looseness - 1;
      int[] places =
          IntStream.range(0, headings.size())
              .filter(
                  place ->
                      index < 0
                          ? headings.get(place).text().equalsIgnoreCase(heading)
                          : keysOf(headings.get(place).text()).indexOf(key) == index)
              .toArray();
      if (places.length > 1) {
        Span second = headings.get(places[1]).span();
        throw new DiagnosticException(
            Diagnostic.error(
                    second,
                    "row %s has two headings that could be `%s`".formatted(second.line(), heading))
                .see(headings.get(places[0]).span(), "the first is here")
                .help("rename one of them"));
      } else if (places.length == 1) {
        return Optional.of(columns.get(places[0]));
      }
    }
    return Optional.empty();
  }

  @Override
  public List<Diagnostic> doubts() {
    return rows.doubts();
  }

  @Override
  public long fingerprint() {
    return fingerprint;
  }

  @Override
  public byte[] copyWith(List<Edit> edits) {
    List<SheetCopy.Change> changes = new ArrayList<>();
    for (Edit edit : edits) {
      SheetColumn column = (SheetColumn) edit.column();
      changes.add(
          new SheetCopy.Change(column, edit.row(), column.span(edit.row()).line(), edit.number()));
    }
    return SheetCopy.of(bytes, headings().file().name(), grid, changes);
  }
}
