package oddsmith.engine.pack;

import java.nio.file.Path;
import oddsmith.engine.Limits;
import oddsmith.engine.source.TextFiles;

/** Where a loader gets the contents of a pack's files. An editor can put unsaved text here. */
@FunctionalInterface
public interface PackFiles {
  PackFiles AS_SAVED = (file, shown) -> TextFiles.bytes(file, shown, Limits.FILE_BYTES);

  /** The bytes of a file, given its real path and the name that errors call it by. */
  byte[] read(Path file, String shown);
}
