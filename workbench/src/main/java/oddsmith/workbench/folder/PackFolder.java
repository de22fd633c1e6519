package oddsmith.workbench.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import oddsmith.engine.Limits;
import oddsmith.engine.pack.BundledPacks;
import oddsmith.engine.pack.PackFiles;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.store.AtomicFile;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The rules files that the page may see and change. It knows them by their paths within the pack's
 * folder, and a name from the page is only ever looked up among those.
 */
public final class PackFolder {
  static final String VARIANTS = "variants/";
  static final String EXTENSION = ".rules";

  /** A larger file is taken to be unchanged while its size and date are. */
  private static final int MOST_BYTES_COMPARED = 256 << 10;

  /**
   * A file as it is on disk.
   *
   * @param version differs whenever the bytes do
   */
  public record Saved(String text, String version) {}

  /**
   * A file that has just been made.
   *
   * @param user the file that must {@code use} it, where the pack is one file; otherwise empty
   */
  public record NewFile(String name, String user) {}

  private final String source;
  private final Path pack;
  private final Path folder;
  private final boolean bundled;

  /** Each file that a load has read, by the name that errors call it. */
  private final Map<String, Path> used = new ConcurrentHashMap<>();

  /** Takes a file, a folder or the name of a bundled pack. Its rules may be broken. */
  public PackFolder(String source) {
    this.source = source;
    pack = PackLoader.locate(source);
    folder = Files.isDirectory(pack) ? pack : Objects.requireNonNull(pack.getParent());
    bundled = !source.contains("/") && pack.startsWith(BundledPacks.folder());
  }

  /** As it was typed. */
  public String source() {
    return source;
  }

  public boolean isBundled() {
    return bundled;
  }

  public List<String> files() {
    return List.copyOf(paths().keySet());
  }

  /** The overlays, by the names that {@code --with} takes. */
  public List<String> variants() {
    return files().stream()
        .filter(file -> file.startsWith(VARIANTS))
        .map(PackFolder::variantOf)
        .distinct()
        .toList();
  }

  /** The overlay that a file belongs to, or nothing for a file of the pack itself. */
  public static String variantOf(String file) {
    return file.startsWith(VARIANTS)
        ? file.substring(VARIANTS.length()).replaceAll("/.*|\\.rules$", "")
        : "";
  }

  /** The pack's files that a game was loaded from. */
  public List<String> filesOf(Game game) {
    return game.book().pack().layers().stream()
        .flatMap(layer -> layer.files().stream())
        .flatMap(file -> nameOf(file.source()).stream())
        .toList();
  }

  /** The pack's real path, however it was typed. */
  Path location() {
    return pack;
  }

  /**
   * The loader's argument for this overlay: a path, if its name could be taken for a file or a
   * flag.
   */
  String overlayArgument(String name) {
    if (!variants().contains(name)) {
      throw new DiagnosticException(
          Diagnostic.error("there is no overlay `" + name + "`").suggestOrList(name, variants()));
    } else if (!new File(name).exists() && !name.startsWith("-")) {
      return name;
    } else if (bundled) {
      return VARIANTS + name;
    }
    Path file = folder.resolve(VARIANTS + name + EXTENSION);
    return (Files.exists(file) ? file : folder.resolve(VARIANTS + name)).toString();
  }

  /** The page's name for a file that an error or a trace names, if it is one of the pack's. */
  public Optional<String> nameOf(SourceFile file) {
    return Optional.ofNullable(used.get(file.name())).filter(this::isOwnRules).map(this::name);
  }

  /** The files as the page has them: its unsaved texts, by name, in place of those on disk. */
  PackFiles withDrafts(Map<String, String> drafts) {
    return (file, shown) -> {
      used.put(shown, file);
      String draft = isOwnRules(file) ? drafts.get(name(file)) : null;
      return draft == null ? PackFiles.AS_SAVED.read(file, shown) : limited(draft, shown);
    };
  }

  /** Differs whenever a file of the pack is changed, added or removed. */
  public String revision() {
    if (bundled) {
      return "bundled";
    }
    SortedMap<String, Path> watched = paths();
    // A bundled library lies inside the jar, and never changes.
    used.values().stream()
        .filter(file -> file.getFileSystem().equals(FileSystems.getDefault()))
        .forEach(file -> watched.put(isOwnRules(file) ? name(file) : "/" + file, file));
    CRC32C sum = new CRC32C();
    watched.forEach(
        (name, path) -> {
          File file = path.toFile();
          sum.update((name + file.length() + ":" + file.lastModified()).getBytes(UTF_8));
          if (file.isFile() && file.length() <= MOST_BYTES_COMPARED) {
            sum.update(contentsIfReadable(path));
          }
        });
    return Long.toHexString(sum.getValue());
  }

  static byte[] contentsIfReadable(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException goneOrForbidden) {
      return new byte[0];
    }
  }

  public Saved read(String name) {
    byte[] bytes = PackFiles.AS_SAVED.read(path(name), name);
    return new Saved(
        new SourceFile(name, TextFiles.decode(bytes, name)).text(), DigestUtils.sha256Hex(bytes));
  }

  /** Every file as the page has it, by name, but for any that can't be read. */
  public SortedMap<String, SourceFile> texts(Map<String, String> drafts) {
    SortedMap<String, SourceFile> texts = new TreeMap<>();
    for (Map.Entry<String, Path> file : paths().entrySet()) {
      String name = file.getKey();
      try {
        texts.put(name, TextFiles.of(PackFiles.AS_SAVED.read(file.getValue(), name), name));
      } catch (DiagnosticException unreadable) {
        // Running the pack says why.
      }
    }
    drafts.forEach((name, text) -> texts.put(name, new SourceFile(name, text)));
    return texts;
  }

  /** Replaces the file if it is still at this version. Its line ends stay as they were. */
  public synchronized Saved save(String name, String text, String version) {
    requireWritable();
    Path file = path(name);
    boolean windows = TextFiles.decode(PackFiles.AS_SAVED.read(file, name), name).contains("\r\n");
    String lines = new SourceFile(name, text).text();
    byte[] bytes = limited(windows ? lines.replace("\n", "\r\n") : lines, name);
    AtomicFile.write(
        file,
        out -> out.write(bytes),
        () -> {
          if (!read(name).version().equals(version)) {
            throw new DiagnosticException(
                "`" + name + "` was changed on disk meanwhile, so it wasn't saved");
          }
        });
    return new Saved(lines, DigestUtils.sha256Hex(bytes));
  }

  /** Writes a new overlay, never over another, and gives its file's name. */
  public synchronized String addVariant(String name, String text) {
    requirePlainName(name);
    String taken = "there is already an overlay `" + name + "`: choose another name";
    if (variants().contains(name)) {
      throw new DiagnosticException(taken);
    }
    return name(create(VARIANTS + name + EXTENSION, text, taken));
  }

  /** Makes an empty file, and any folders in its name. */
  public synchronized NewFile addFile(String typed) {
    String bare = typed.replaceFirst("\\.rules$", "");
    List.of(bare.split("/", -1)).forEach(PackFolder::requirePlainName);
    String name = bare + EXTENSION;
    Path file = create(name, "", "there is already a file `" + name + "`: choose another name");
    if (pack.equals(folder) || name.startsWith(VARIANTS)) {
      return new NewFile(name, "");
    }
    used.put(file.toString(), file);
    return new NewFile(name, name(pack));
  }

  private Path create(String name, String text, String ifTaken) {
    requireWritable();
    Path made = folder.resolve(name);
    for (Path up = made.getParent(); up != null && !up.equals(folder); up = up.getParent()) {
      if (Files.isSymbolicLink(up)) {
        throw new DiagnosticException(
            "`" + name(up) + "` is a link, and the workbench writes only inside the pack");
      }
    }
    byte[] bytes = limited(text, name);
    AtomicFile.write(
        made,
        out -> out.write(bytes),
        () -> {
          if (Files.exists(made, LinkOption.NOFOLLOW_LINKS)) {
            throw new DiagnosticException(ifTaken);
          }
        });
    return made;
  }

  static void requirePlainName(String name) {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_-]{0,59}")) {
      throw new DiagnosticException(
          Diagnostic.error("`" + name + "` can't be the name")
              .help("use up to 60 letters, digits and dashes, such as `calm-seas`"));
    }
  }

  private void requireWritable() {
    if (bundled) {
      throw new DiagnosticException(
          "`" + source + "` is a bundled pack, so it is read-only until copied");
    }
  }

  private static byte[] limited(String text, String name) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > Limits.FILE_BYTES) {
      String limit = Spelling.number(Limits.FILE_BYTES);
      throw new DiagnosticException(
          "`" + name + "` is larger than the limit of " + limit + " bytes");
    }
    return bytes;
  }

  private Path path(String name) {
    Path file = paths().get(name);
    if (file == null) {
      throw new DiagnosticException("the pack has no file `" + name + "`");
    }
    return file;
  }

  private boolean isOwnRules(Path file) {
    return file.startsWith(folder) && file.toString().endsWith(EXTENSION);
  }

  private String name(Path file) {
    return folder.relativize(file).toString().replace('\\', '/');
  }

  /** A pack of one file owns only that, what it uses and its overlays: not its neighbours. */
  private SortedMap<String, Path> paths() {
    SortedMap<String, Path> paths = new TreeMap<>();
    if (pack.equals(folder)) {
      gather(folder, paths);
    } else {
      gather(folder.resolve(VARIANTS), paths);
      used.values().stream().filter(this::isOwnRules).forEach(file -> paths.put(name(file), file));
      paths.put(name(pack), pack);
      paths.values().removeIf(file -> !isPlainFile(file));
    }
    return paths;
  }

  private static boolean isPlainFile(Path file) {
    try {
      return Files.isRegularFile(file) && file.toRealPath().equals(file);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Links aren't followed, so nothing found lies outside the folder. */
  private void gather(Path top, SortedMap<String, Path> paths) {
    try {
      Files.walkFileTree(
          top,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes unused) {
              boolean skipped = !inner.equals(top) && isHidden(inner);
              return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes kind) {
              if (kind.isRegularFile() && isOwnRules(file) && !isHidden(file)) {
                paths.put(name(file), file);
              }
              boolean full = paths.size() > Limits.FILES_IN_A_PACK;
              return full ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException goneOrForbidden) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new DiagnosticException("can't read the folder of `" + source + "`: " + e.getMessage());
    }
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }
}
