package oddsmith.experiments.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files whose names start with a digest, under a size cap, which processes share with no locks. As
 * in ccache, the digest picks a subfolder, and a write drops what was used longest ago from that
 * one alone. Whatever the disk refuses is passed over.
 */
final class CacheFolder {
  private static final int SUBFOLDERS = 64;

  /** A file counts as at least this, which also bounds how many there are. */
  private static final int SMALLEST_CHARGE = 16 << 10;

  /** Nothing else is ever deleted, in case the folder is a user's own. */
  private static final Pattern OURS = Pattern.compile("[0-9a-f]{64}\\..*");

  private final Path root;
  private final long subfolderBytes;

  private record Held(File file, long charge, long used) {}

  CacheFolder(Path folder, long mostBytes) {
    root = folder.resolve("results");
    subfolderBytes = mostBytes / SUBFOLDERS;
  }

  List<String> namesStarting(String digest) {
    return namesIn(subfolder(digest)).filter(name -> name.startsWith(digest)).toList();
  }

  byte @Nullable [] read(String name) {
    File file = subfolder(name).resolve(name).toFile();
    try {
      if (!file.isFile() || file.length() > subfolderBytes) {
        return null;
      }
      file.setLastModified(System.currentTimeMillis());
      return Files.readAllBytes(file.toPath());
    } catch (IOException e) {
      return null;
    }
  }

  /** Others see all of it or none. A crash may leave it cut short, for its reader to find. */
  void write(String name, byte[] bytes) {
    if (bytes.length > subfolderBytes / 2) {
      return;
    }
    Path subfolder = subfolder(name);
    Path draft = null;
    try {
      makeRoom(Files.createDirectories(subfolder), Math.max(SMALLEST_CHARGE, bytes.length));
      draft = Files.createTempFile(subfolder, name + ".", ".draft");
      Files.move(
          Files.write(draft, bytes), subfolder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (draft != null) {
        draft.toFile().delete();
      }
    }
  }

  void delete(String name) {
    subfolder(name).resolve(name).toFile().delete();
  }

  private void makeRoom(Path subfolder, long needed) {
    List<Held> latestFirst =
        namesIn(subfolder)
            .map(name -> subfolder.resolve(name).toFile())
            .map(
                file ->
                    new Held(file, Math.max(SMALLEST_CHARGE, file.length()), file.lastModified()))
            .sorted(Comparator.comparingLong(Held::used).reversed())
            .toList();
    long room = subfolderBytes - needed;
    for (Held held : latestFirst) {
      room -= held.charge();
      if (room < 0) {
        held.file().delete();
      }
    }
  }

  private static Stream<String> namesIn(Path subfolder) {
    String[] names = subfolder.toFile().list();
    return names == null ? Stream.empty() : Stream.of(names).filter(OURS.asMatchPredicate());
  }

  private Path subfolder(String name) {
    return root.resolve(Integer.toString(HexFormat.fromHexDigits(name, 0, 2) % SUBFOLDERS));
  }
}
