package oddsmith.workbench.folder;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.starter.NewPack;

/** The open pack and a cache of its last few loads, so that moving a control parses nothing. */
public final class PackCache {
  private static final int LOADS_KEPT = 4;

  private record LoadKey(
      String source,
      String revision,
      Map<String, String> drafts,
      List<String> overlays,
      StartingMap map) {}

  private final List<Path> alsoReadable;
  private final Path workingFolder;
  private final Path draftRoot;
  private final LruCache<LoadKey, Game> loads = new LruCache<>(LOADS_KEPT);
  private volatile PackFolder folder;

  /** A copy of a bundled pack goes in the working folder. */
  public PackCache(String source, List<Path> alsoReadable, Path workingFolder, Path draftRoot) {
    this.alsoReadable = List.copyOf(alsoReadable);
    this.workingFolder = workingFolder;
    this.draftRoot = draftRoot;
    folder = new PackFolder(source);
  }

  public PackFolder folder() {
    return folder;
  }

  public DraftStore drafts() {
    return new DraftStore(draftRoot, folder.location());
  }

  public Path workingFolder() {
    return workingFolder.toAbsolutePath();
  }

  /** The pack as it is on disk now, but for the unsaved texts, under some of its overlays. */
  public Game game(Map<String, String> drafts, List<String> overlays) {
    PackFolder pack = folder;
    return loads.get(
        new LoadKey(pack.source(), pack.revision(), drafts, overlays, StartingMap.NONE),
        () ->
            Game.load(
                pack.source(),
                overlays.stream().map(pack::overlayArgument).toList(),
                alsoReadable,
                pack.withDrafts(drafts)));
  }

  /** The same, played from a map. */
  public Game game(Map<String, String> drafts, List<String> overlays, StartingMap map) {
    PackFolder pack = folder;
    LoadKey key = new LoadKey(pack.source(), pack.revision(), drafts, overlays, map);
    return loads.get(key, () -> map.under(game(drafts, overlays)));
  }

  /** The same files, read but not checked, so that they may have errors. */
  public ParsedPack parsed(Map<String, String> drafts, List<String> overlays) {
    PackFolder pack = folder;
    PackLoader loader = new PackLoader(alsoReadable, pack.withDrafts(drafts));
    ParsedPack parsed = loader.load(pack.source());
    for (String overlay : overlays) {
      parsed = loader.overlay(parsed, pack.overlayArgument(overlay));
    }
    return parsed;
  }

  /** Copies the bundled pack to a new folder, and works on the copy from now on. */
  public synchronized void copyTo(String name) {
    if (!folder.isBundled()) {
      throw new DiagnosticException("only a bundled pack needs copying");
    }
    PackFolder.requirePlainName(name);
    Path copy = workingFolder.resolve(name);
    if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
      throw new DiagnosticException("`" + name + "` is already there: choose another name");
    }
    NewPack.copyOf(folder.source()).writeTo(copy);
    folder = new PackFolder(copy.toString());
  }
}
