package oddsmith.engine.pack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.Typeset;

/** Opens packs and overlays by the names that users give them. */
public final class PackLoader {
  private final List<Path> alsoReadable;
  private final PackFiles contents;

  /** A loader whose packs can read only their own folders. */
  public PackLoader() {
    this(List.of());
  }

  /** A loader whose packs may also read what lies in these folders. */
  public PackLoader(List<Path> alsoReadable) {
    this(alsoReadable, PackFiles.AS_SAVED);
  }

  public PackLoader(List<Path> alsoReadable, PackFiles contents) {
    this.contents = contents;
    this.alsoReadable =
        alsoReadable.stream().map(folder -> PackRoot.real(folder, folder.toString())).toList();
  }

  /** The real path of a file, a folder, or else the bundled pack of that name. */
  public static Path locate(String name) {
    Path path = pathOf(name);
    if (Files.exists(path) && !(isBundledName(name) && holdsNoRules(path))) {
      return PackRoot.real(path, name);
    } else if (isBundledName(name)) {
      return PackRoot.real(BundledPacks.folder().resolve(name), name);
    } else {
      throw new DiagnosticException(
          Diagnostic.error("there is no file, folder or bundled pack `" + name + "`")
              .suggest(name, neighbours(path, name))
              .note("the bundled packs are " + Spelling.list(BundledPacks.names(), "and")));
    }
  }

  /** Loads a file, a folder, or else the bundled pack of that name. */
  public ParsedPack load(String name) {
    Path real = locate(name);
    PackRoot root = PackRoot.of(real, name);
    ParsedPack empty = ParsedPack.empty(PackRoot.stem(PackRoot.nameOf(real)), root);
    return ImportResolver.ofPath(empty, real, root, alsoReadable, contents, false);
  }

  /** Rules that aren't saved yet, as they would load from a file in this folder. */
  public static ParsedPack ofDraft(String text, Path folder) {
    PackRoot root = new PackRoot(PackRoot.real(folder, folder.toString()), "");
    return ImportResolver.ofDraft(new SourceFile("declarations", text), root);
  }

  /** Adds an overlay: a file or folder, or else one of the pack's {@link #variants}. */
  public ParsedPack overlay(ParsedPack pack, String name) {
    Path path = pathOf(name);
    if (Files.exists(path)) {
      return ImportResolver.ofPath(
          pack, PackRoot.real(path, name), PackRoot.of(path, name), alsoReadable, contents, true);
    }
    PackRoot root = pack.root();
    String bare =
        Typeset.composed(
            name.startsWith(PackRoot.VARIANTS + "/")
                ? name.substring(PackRoot.VARIANTS.length() + 1)
                : name);
    if (root != null && !bare.contains("/") && variants(pack).contains(PackRoot.stem(bare))) {
      Path variant =
          root.entries(root.folder().resolve(PackRoot.VARIANTS)).stream()
              .filter(entry -> PackRoot.stem(PackRoot.nameOf(entry)).equals(PackRoot.stem(bare)))
              .filter(
                  entry ->
                      Files.isDirectory(entry) || entry.toString().endsWith(PackRoot.EXTENSION))
              .findFirst()
              .orElseThrow();
      return ImportResolver.ofPath(pack, variant, root, alsoReadable, contents, true);
    }
    throw new DiagnosticException(
        Diagnostic.error("there is no overlay `" + name + "`").suggestOrList(name, variants(pack)));
  }

  /** The names of the overlays in the pack's {@code variants} folder. */
  public List<String> variants(ParsedPack pack) {
    PackRoot root = pack.root();
    if (root == null) {
      return List.of();
    }
    Path folder = root.folder().resolve(PackRoot.VARIANTS);
    if (Files.isSymbolicLink(folder)) {
      ReadSandbox sandbox = new ReadSandbox(alsoReadable);
      sandbox.allow(root.folder());
      sandbox.real(folder, root.show(folder));
    }
    return root.namesIn(folder);
  }

  private static boolean isBundledName(String name) {
    return !name.contains("/") && !name.contains(".") && BundledPacks.names().contains(name);
  }

  /** A report written to a folder named after a bundled pack mustn't hide that pack. */
  private static boolean holdsNoRules(Path path) {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> files = Files.walk(path)) {
      return files.noneMatch(file -> file.toString().endsWith(PackRoot.EXTENSION));
    } catch (IOException | UncheckedIOException e) {
      return false;
    }
  }

  private static List<String> neighbours(Path path, String typed) {
    List<String> names = new ArrayList<>(BundledPacks.names());
    if (Files.exists(pathOf(typed + PackRoot.EXTENSION))) {
      names.add(typed + PackRoot.EXTENSION);
    }
    Path parent = path.toAbsolutePath().getParent();
    if (parent != null && Files.isDirectory(parent) && Files.isReadable(parent)) {
      String prefix = typed.substring(0, typed.lastIndexOf('/') + 1);
      new PackRoot(parent, prefix)
          .entries(parent)
          .forEach(entry -> names.add(prefix + entry.getFileName()));
    }
    return names;
  }

  private static Path pathOf(String name) {
    try {
      if (name.isBlank()) {
        throw new DiagnosticException("the name of the pack or overlay is empty");
      }
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new DiagnosticException("`" + name + "` can't be a file's name on this system");
    }
  }
}
