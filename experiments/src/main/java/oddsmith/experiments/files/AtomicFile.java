package oddsmith.experiments.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Links;
import oddsmith.engine.source.Printable;

/**
 * Writes a file beside its target and then moves it into place, so a reader sees the old file or
 * the new one and never a part. A failure or Ctrl-C leaves the old file whole and nothing else
 * behind.
 */
public final class AtomicFile {
  private static final Drafts DRAFTS = new Drafts();
  private static final Pattern USERS_OWN = Pattern.compile("(?i)\\.(rules|map|csv|tsv|xlsx)$");

  /** What goes in a file. */
  @FunctionalInterface
  public interface Content {
    /** Writes it all. Closing the stream is allowed and not needed. */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes text as UTF-8. */
  public static void write(Path target, String text) {
    write(target, text.getBytes(StandardCharsets.UTF_8));
  }

  public static void write(Path target, byte[] bytes) {
    write(target, out -> out.write(bytes));
  }

  /** Writes a file, making its folder if need be. Every failure to write is a {@link BadInput}. */
  public static void write(Path target, Content content) {
    write(target, content, () -> {});
  }

  /** The same, with a last check just before the move, which throws to leave the old file be. */
  public static void write(Path target, Content content, Runnable lastCheck) {
    try {
      if (isDevice(target)) {
        try (OutputStream out =
            new BufferedOutputStream(Files.newOutputStream(target, StandardOpenOption.APPEND))) {
          content.writeTo(out);
        }
        return;
      }
      Path real = place(target);
      Path draft = DRAFTS.create(real);
      try {
        try (OutputStream out =
            new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.WRITE))) {
          content.writeTo(out);
        }
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          channel.force(false);
        }
        PosixFileAttributeView old = Files.getFileAttributeView(real, PosixFileAttributeView.class);
        if (old != null && Files.exists(real)) {
          Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        lastCheck.run();
        Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        DRAFTS.discard(draft);
      }
    } catch (IOException e) {
      throw refusal(target, e);
    }
  }

  /** Refuses now, before a long run, a target that couldn't be written after it. */
  public static void requireWritable(Path target) {
    // A slip such as `--out game.rules` must not cost the user their work.
    if (Files.isRegularFile(target) && USERS_OWN.matcher(target.toString()).find()) {
      throw new BadInput(
          Diagnostic.error("`" + target + "` may be your own work, so it won't be replaced")
              .help("give the results another name"));
    }
    try {
      if (!isDevice(target)) {
        DRAFTS.discard(DRAFTS.create(place(target)));
      }
    } catch (IOException e) {
      throw refusal(target, e);
    }
  }

  /** A device or pipe, which is written to and never replaced. */
  private static boolean isDevice(Path target) {
    return Links.isStream(target)
        || (Files.exists(target)
            && !Files.isRegularFile(target)
            && !Files.isDirectory(target)
            && !Links.leadsAway(target));
  }

  /** Where the file really goes: a link within its own folder is followed, not replaced. */
  private static Path place(Path target) throws IOException {
    if (Files.isDirectory(target)) {
      throw new FileSystemException(null, null, "it is a folder");
    }
    if (Links.leadsAway(target)) {
      throw new FileSystemException(
          null, null, "it is a link that leads out of its folder; name the file itself");
    }
    Path real = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
    if (Files.exists(real) && !Files.isWritable(real)) {
      throw new FileSystemException(null, null, "it is read-only");
    }
    Path folder = Objects.requireNonNull(real.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return real;
  }

  private static BadInput refusal(Path target, IOException e) {
    String why = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
    if (e instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (e instanceof FileAlreadyExistsException inTheWay) {
      why = "`" + inTheWay.getFile() + "` is a file, not a folder";
    } else if (why == null) {
      why = "its folder can't be made or written to";
    }
    return new BadInput("can't write `" + target + "`: " + why);
  }

  /** The unfinished files, which are removed if the process is told to stop. */
  private static final class Drafts {
    private final Set<Path> open = new HashSet<>();
    private long made;
    private boolean stopping;

    Drafts() {
      Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "oddsmith-drafts"));
    }

    synchronized Path create(Path target) throws IOException {
      if (stopping) {
        throw new IOException("interrupted");
      }
      Path draft;
      do {
        draft =
            target.resolveSibling(
                ".oddsmith-" + ProcessHandle.current().pid() + "-" + made++ + ".tmp");
      } while (Files.exists(draft));
      open.add(Files.createFile(draft));
      return draft;
    }

    synchronized void discard(Path draft) throws IOException {
      open.remove(draft);
      Files.deleteIfExists(draft);
    }

    private synchronized void stop() {
      stopping = true;
      for (Path draft : open) {
        if (!draft.toFile().delete() && Files.exists(draft)) {
          System.err.println(Printable.of("warning: can't remove `" + draft + "`"));
        }
      }
    }
  }
}
