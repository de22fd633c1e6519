package oddsmith.engine.sheet;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Opens spreadsheets of data. The {@code importer} module offers it as a service. */
public interface DataReader {
  /** A file that is cut into cells once, however many declarations read it. */
  interface DataFile {
    /** How many bytes had to be gone through, which counts towards a pack's limit. */
    int unpackedSize();

    /** The rows under the row that has most of these headings, on that sheet or else on any. */
    DataTable table(@Nullable String sheet, Collection<String> headings);
  }

  /** Errors call the file by this name. */
  DataFile open(byte[] bytes, String name);
}
