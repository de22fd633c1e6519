package oddsmith.workbench.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.TextFiles;

/**
 * The map files in the pack's folder and in the one where the workbench was started. A name from
 * the page is only ever looked up among these.
 */
public final class MapFiles {
  private static final int MOST_LISTED = 200;

  private final SortedMap<String, Path> byName = new TreeMap<>();

  private MapFiles() {}

  public static MapFiles of(PackCache packs) {
    MapFiles maps = new MapFiles();
    Path here = packs.workingFolder().normalize();
    maps.gather(here, here);
    if (!packs.folder().isBundled()) {
      Path pack = packs.folder().location();
      maps.gather(Files.isDirectory(pack) ? pack : pack.resolveSibling(""), here);
    }
    return maps;
  }

  /** Each is named as a command typed in the working folder would name it. */
  private void gather(Path folder, Path here) {
    try (Stream<Path> files = Files.list(folder)) {
      files
          .filter(file -> file.toString().endsWith(".map"))
          .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
          .limit(MOST_LISTED)
          .forEach(
              file ->
                  byName.put(
                      (file.startsWith(here) ? here.relativize(file) : file).toString(), file));
    } catch (IOException | UncheckedIOException goneOrForbidden) {
      // Then it has no maps to offer.
    }
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  public StartingMap read(String name) {
    Path file = byName.get(name);
    if (file == null) {
      throw new DiagnosticException("there is no map `" + name + "` to choose");
    }
    return new StartingMap(name, TextFiles.read(file, name).text());
  }

  /** Whether a command that names this map would read the same text. */
  public boolean holds(StartingMap map) {
    try {
      return read(map.name()).equals(map);
    } catch (DiagnosticException notThere) {
      return false;
    }
  }
}
