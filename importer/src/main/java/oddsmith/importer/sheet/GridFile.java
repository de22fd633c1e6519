package oddsmith.importer.sheet;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.TextFiles;
import org.jspecify.annotations.Nullable;

/** Cuts a file into grids. What it holds tells its format, whatever it is called. */
public final class GridFile {
  private static final String ZIP = "504b0304";
  private static final String OLD_OFFICE = "d0cf11e0";

  private GridFile() {}

  /**
   * A grid for each sheet of a workbook, or for each table of a web page or a JSON file, or mostly
   * one for any other text.
   *
   * @param sheet if a workbook has a sheet of this name, the only one to read
   */
  public static List<CellGrid> read(byte[] bytes, String name, @Nullable String sheet) {
    if (isWorkbook(bytes, name)) {
      return Workbook.search(bytes, name, sheet);
    }
    SourceFile file = new SourceFile(name, TextFiles.decode(bytes, name));
    if (JsonTables.areIn(file)) {
      return JsonTables.of(file);
    }
    return HtmlTables.areIn(file) ? HtmlTables.of(file) : TextSections.of(file, false);
  }

  static boolean isWorkbook(byte[] bytes, String name) {
    String start = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
    if (start.equals(OLD_OFFICE)) {
      throw new DiagnosticException(
          Diagnostic.error("`" + name + "` is an old xls workbook, or has a password")
              .help("save it as xlsx or CSV, without a password"));
    }
    return start.equals(ZIP);
  }

  /** The parts of a workbook, by their paths. */
  public static Map<String, byte[]> parts(byte[] bytes, String name) {
    return WorkbookArchive.of(bytes, name).parts();
  }

  /** The path of the part that holds a sheet, which has been read already. */
  public static String partOf(byte[] bytes, String name, String sheet) {
    return Workbook.partOf(bytes, name, sheet);
  }

  /** How much has to be gone through to read the file. */
  public static int unpackedSize(byte[] bytes, String name) {
    return isWorkbook(bytes, name) ? WorkbookArchive.of(bytes, name).unpackedSize() : bytes.length;
  }
}
