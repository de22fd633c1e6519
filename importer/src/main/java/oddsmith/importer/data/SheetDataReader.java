package oddsmith.importer.data;

import oddsmith.engine.sheet.DataReader;

/** Lets a pack read its data from CSV, TSV and xlsx files. */
public final class SheetDataReader implements DataReader {
  @Override
  public DataFile open(byte[] bytes, String name) {
    return new Spreadsheet(bytes, name);
  }
}
