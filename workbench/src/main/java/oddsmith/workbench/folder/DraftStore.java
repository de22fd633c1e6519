package oddsmith.workbench.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.store.AtomicFile;

/**
 * One pack's unsaved edits and last settings, kept on disk as an editor keeps swap files. The
 * browser's own storage won't do: it goes by port, which changes at each start and may be another
 * program's next.
 */
public final class DraftStore {
  private static final String EXTENSION = ".properties";
  private static final String CHOICES = "choices.txt";

  /**
   * The unsaved text of one file.
   *
   * @param version of the file on disk when the edit began
   */
  public record UnsavedFile(String name, String version, String text) {}

  private final Path pack;
  private final Path folder;

  DraftStore(Path root, Path pack) {
    this.pack = pack;
    folder = root.resolve(key(pack.toString()));
  }

  /** Outside the pack, so that unfinished text is never committed or shared along with it. */
  public static Path defaultRoot() {
    String state = System.getenv("XDG_STATE_HOME");
    return state == null || state.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".local", "state", "oddsmith", "drafts")
        : Path.of(state, "oddsmith", "drafts");
  }

  /** A hash, so that no name from the page becomes part of a path. */
  private static String key(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }

  public void keep(UnsavedFile draft) {
    Properties fields = new Properties();
    fields.setProperty("pack", pack.toString());
    fields.setProperty("file", draft.name());
    fields.setProperty("version", draft.version());
    fields.setProperty("text", draft.text());
    makeFolder();
    AtomicFile.write(path(draft.name()), out -> fields.store(out, "Unsaved edits"));
  }

  /** Keeps what follows the {@code #} in the page's address. */
  public void keepChoices(String address) {
    makeFolder();
    AtomicFile.write(folder.resolve(CHOICES), address);
  }

  public String choices() {
    return new String(PackFolder.contentsIfReadable(folder.resolve(CHOICES)), UTF_8);
  }

  private void makeFolder() {
    try {
      PosixFileAttributeView access =
          Files.getFileAttributeView(Files.createDirectories(folder), PosixFileAttributeView.class);
      if (access != null) {
        access.setPermissions(PosixFilePermissions.fromString("rwx------"));
      }
    } catch (IOException e) {
      throw new DiagnosticException("can't make the folder `" + folder + "`");
    }
  }

  public void discard(String file) {
    try {
      if (Files.exists(path(file))) {
        Files.deleteIfExists(path(file));
      }
    } catch (IOException e) {
      throw new DiagnosticException("can't remove `" + path(file) + "`");
    }
  }

  public List<UnsavedFile> all() {
    return files().stream().flatMap(file -> read(file).stream()).toList();
  }

  /** Differs whenever a draft is changed, added or removed. */
  public String revision() {
    return key(
        files().stream()
            .map(file -> Arrays.hashCode(PackFolder.contentsIfReadable(file)))
            .toList()
            .toString());
  }

  private Path path(String file) {
    return folder.resolve(key(file) + EXTENSION);
  }

  private List<Path> files() {
    File[] found = folder.toFile().listFiles((unused, name) -> name.endsWith(EXTENSION));
    return found == null ? List.of() : Arrays.stream(found).map(File::toPath).sorted().toList();
  }

  private static Optional<UnsavedFile> read(Path path) {
    Properties fields = new Properties();
    try (InputStream in = Files.newInputStream(path)) {
      fields.load(in);
    } catch (NoSuchFileException discardedMeanwhile) {
      return Optional.empty();
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(path);
    }
    String file = fields.getProperty("file");
    String version = fields.getProperty("version");
    String text = fields.getProperty("text");
    if (file == null || version == null || text == null) {
      throw unreadable(path);
    }
    return Optional.of(new UnsavedFile(file, version, text));
  }

  private static DiagnosticException unreadable(Path path) {
    return new DiagnosticException(
        Diagnostic.error("the unsaved edits in `" + path + "` can't be read")
            .help("copy what you need from that file, and delete it"));
  }
}
