package oddsmith.reports.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SymbolicLinks;
import oddsmith.experiments.store.AtomicFile;

/**
 * The kinds of lone file that commands write. Each replaces only an earlier one of its kind, known
 * by what it holds and not by its name, so a slip such as {@code --out notes.md} costs nothing.
 */
public enum OutputKind {
  BASELINE("a baseline, or is a damaged one", file -> FileSignatures.isStored(file, "baseline")),
  SHARD("a shard, or is a damaged one", file -> FileSignatures.isStored(file, "shard")),
  JUNIT("a JUnit file as `check` wrote it", FileSignatures::isJunit),
  ROWS("a file of trials as `--rows` wrote it", FileSignatures::isRows),
  HANDOUT("a handout as `handout` wrote it", FileSignatures::isHandout),
  OVERLAY("an overlay as `tune` wrote it", FileSignatures::isTunedOverlay),
  MAP_PICTURE("a picture as `map` drew it", FileSignatures::isMapPicture);

  @FunctionalInterface
  private interface Recogniser {
    boolean knows(Path file) throws IOException;
  }

  private final String described;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a function with no state.
  private final Recogniser recogniser;

  OutputKind(String described, Recogniser recogniser) {
    this.described = described;
    this.recogniser = recogniser;
  }

  /** Refuses now, before a long run, a target that mustn't or couldn't be written after it. */
  public void requireRoom(Path target) {
    AtomicFile.requireWritable(target);
    requireOwn(target);
  }

  /** Writes the file, unless something else has taken its place during the run. */
  public void write(Path target, byte[] bytes) {
    write(target, out -> out.write(bytes));
  }

  /** The same for one that is too large to hold. */
  public void write(Path target, AtomicFile.Content content) {
    AtomicFile.write(target, content, () -> requireOwn(target));
  }

  private void requireOwn(Path target) {
    try {
      // An empty file has nothing to lose, and scripts make one to reserve a name.
      if (Files.isRegularFile(target)
          && !SymbolicLinks.isStream(target)
          && Files.size(target) > 0
          && !recogniser.knows(target)) {
        throw new DiagnosticException(
            Diagnostic.error("`" + target + "` is not " + described + ", so it won't be replaced")
                .help("give the output another name, or move or delete that file"));
      }
    } catch (IOException e) {
      throw new DiagnosticException(
          "can't read `" + target + "` to see what it is, so it won't be replaced");
    }
  }
}
