package oddsmith.importer.layout;

import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.pack.ChartReader;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.GridFile;
import org.jspecify.annotations.Nullable;

/** Lets a pack read a chart from any file of rolls that {@code import} can. */
public final class SheetChartReader implements ChartReader {
  @Override
  public Contents read(byte[] bytes, String name, @Nullable String sheet, @Nullable String column) {
    List<ChartFile> charts =
        ChartFinder.read(bytes, new ImportRequest(name, sheet, column, null, null, true));
    // The charts within a table's rows are left for `sheet` to name.
    List<ChartFile> outer =
        charts.stream().filter(chart -> chart.table().within().isEmpty()).toList();
    List<ChartFile> meant = outer.isEmpty() ? charts : outer;
    requireOne(name, "tables", "sheet", meant.stream().map(chart -> chart.table().title()));
    requireOne(name, "columns", "column", meant.stream().map(ChartFile::column));
    List<FileRow> rows = meant.get(0).entries().stream().map(SheetChartReader::row).toList();
    return new Contents(rows, GridFile.unpackedSize(bytes, name));
  }

  private static void requireOne(String file, String things, String keyword, Stream<String> names) {
    List<String> all = names.distinct().toList();
    if (all.size() > 1) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`%s` has a chart in each of the %s %s"
                      .formatted(
                          file,
                          things,
                          Spelling.list(
                              all.stream().map(name -> "`" + name + "`").toList(), "and")))
              .help("name one after the file, as in `%s \"%s\"`".formatted(keyword, all.get(0))));
    }
  }

  private static FileRow row(ChartFile.Entry entry) {
    Cell value = entry.value();
    return new FileRow(
        entry.ranges(), entry.span(), entry.label().label(), value.text(), value.span());
  }
}
