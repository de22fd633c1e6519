package oddsmith.experiments.store;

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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.SymbolicLinks;

/**
 * Writes files beside their targets and then moves them into place, so a reader sees the old ones
 * or the new ones and never a part or a mixture. A failure or Ctrl-C leaves the old files whole and
 * nothing else behind.
 */
public final class AtomicFile {
  private static final Drafts DRAFTS = new Drafts();
  private static final Renamer SYSTEM =
      (from, to) -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);

  /** Lets a test stand in for a system that won't move an open file. */
  @FunctionalInterface
  interface Renamer {
    void rename(Path from, Path to) throws IOException;
  }

  /** One move, made for the file that the user knows as {@code target}. */
  private record Renaming(Path target, Path from, Path to) {}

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

  /**
   * Writes a file, making its folder if need be. Every failure to write is a {@link
   * DiagnosticException}.
   */
  public static void write(Path target, Content content) {
    write(target, content, () -> {});
  }

  /** The same, with a last check just before the move, which throws to leave the old file be. */
  public static void write(Path target, Content content, Runnable lastCheck) {
    if (isDevice(target)) {
      try {
        fill(target, content, StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new DiagnosticException(refusal(target, e));
      }
    } else {
      replace(Map.of(target, content), List.of(), lastCheck, SYSTEM);
    }
  }

  /**
   * Writes some files and removes others: all of that, or none. The first file is the last of the
   * old to go and the first of the new to come, so it can be a list of the rest.
   */
  public static void writeAll(Map<Path, byte[]> files, Collection<Path> removed) {
    writeAll(files, removed, SYSTEM);
  }

  static void writeAll(Map<Path, byte[]> files, Collection<Path> removed, Renamer renamer) {
    Map<Path, Content> contents = new LinkedHashMap<>();
    files.forEach((target, bytes) -> contents.put(target, out -> out.write(bytes)));
    replace(contents, removed, () -> {}, renamer);
  }

  /** Lets through writes that answer a Ctrl-C. The caller must keep the process alive for them. */
  public static void despiteStop(Runnable writing) {
    synchronized (DRAFTS) {
      boolean stopping = DRAFTS.stopping;
      DRAFTS.stopping = false;
      try {
        writing.run();
      } finally {
        DRAFTS.stopping = stopping;
      }
    }
  }

  /** Refuses now, before a long run, a target that couldn't be written after it. */
  public static void requireWritable(Path target) {
    requireWritable(target, SYSTEM);
  }

  static void requireWritable(Path target, Renamer renamer) {
    if (isDevice(target)) {
      return;
    }
    try {
      Path real = place(target);
      DRAFTS.discard(DRAFTS.create(real));
      if (Files.exists(real)) {
        // A move to its own name changes nothing, but Windows refuses it for an open file.
        renameAll(List.of(new Renaming(target, real, real)), renamer);
      }
    } catch (IOException e) {
      throw new DiagnosticException(refusal(target, e));
    }
  }

  private static void replace(
      Map<Path, Content> files, Collection<Path> removed, Runnable lastCheck, Renamer renamer) {
    // One move replaces a lone file. Of several, all the old must step aside before any new comes,
    // since only then is it known that they can all be replaced.
    boolean alone = files.size() == 1 && removed.isEmpty();
    List<Renaming> arrivals = new ArrayList<>();
    try {
      files.forEach((target, content) -> arrivals.add(draft(target, content, alone)));
      lastCheck.run();
      Deque<Renaming> departures = new ArrayDeque<>();
      if (!alone) {
        arrivals.forEach(arrival -> stepAside(arrival.target(), arrival.to(), departures));
        removed.forEach(target -> stepAside(target, target, departures));
      }
      commit(departures, arrivals, renamer);
    } finally {
      arrivals.forEach(arrival -> DRAFTS.discard(arrival.from()));
    }
  }

  /** Waiting for the disk is slow, so only a lone file does: a report can be made again. */
  private static Renaming draft(Path target, Content content, boolean waitForDisk) {
    try {
      Path real = place(target);
      Path draft = DRAFTS.create(real);
      try {
        fill(draft, content, StandardOpenOption.WRITE);
        if (waitForDisk) {
          try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            channel.force(false);
          }
        }
        PosixFileAttributeView old = Files.getFileAttributeView(real, PosixFileAttributeView.class);
        if (old != null && Files.exists(real)) {
          Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
      } catch (IOException | RuntimeException | Error e) {
        DRAFTS.discard(draft);
        throw e;
      }
      return new Renaming(target, draft, real);
    } catch (IOException e) {
      throw new DiagnosticException(refusal(target, e));
    }
  }

  private static void fill(Path file, Content content, StandardOpenOption how) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, how))) {
      content.writeTo(out);
    }
  }

  private static void stepAside(Path target, Path real, Deque<Renaming> departures) {
    if (Files.exists(real)) {
      departures.push(new Renaming(target, real, DRAFTS.freeName(real)));
    }
  }

  private static void commit(
      Collection<Renaming> departures, List<Renaming> arrivals, Renamer renamer) {
    List<Renaming> all = new ArrayList<>(departures);
    all.addAll(arrivals);
    // Ctrl-C waits for this lock.
    synchronized (DRAFTS) {
      if (DRAFTS.stopping) {
        throw new DiagnosticException("interrupted before any file was changed");
      }
      renameAll(all, renamer);
      departures.forEach(departure -> DRAFTS.discard(departure.to()));
    }
  }

  /** Makes the moves in order. If one fails, those before it are taken back. */
  private static void renameAll(List<Renaming> moves, Renamer renamer) {
    Deque<Renaming> made = new ArrayDeque<>();
    for (Renaming move : moves) {
      try {
        renamer.rename(move.from(), move.to());
        made.push(move);
      } catch (IOException e) {
        throw new DiagnosticException(
            takeBack(made, renamer, refusal(move.target(), e))
                .help("if another program has it open, close it there and try again"));
      }
    }
  }

  /** Gives the refusal, with a note for each file that couldn't be put back. */
  private static Diagnostic takeBack(Deque<Renaming> made, Renamer renamer, Diagnostic refusal) {
    Diagnostic told = refusal;
    for (Renaming move : made) {
      try {
        renamer.rename(move.to(), move.from());
      } catch (IOException e) {
        told = told.note("`" + move.to() + "` couldn't be moved back to `" + move.from() + "`");
      }
    }
    return told;
  }

  /** A device or pipe, which is written to and never replaced. */
  private static boolean isDevice(Path target) {
    return SymbolicLinks.isStream(target)
        || (Files.exists(target)
            && !Files.isRegularFile(target)
            && !Files.isDirectory(target)
            && !SymbolicLinks.leadsAway(target));
  }

  /** Where the file really goes: a link within its own folder is followed, not replaced. */
  private static Path place(Path target) throws IOException {
    if (Files.isDirectory(target)) {
      throw new FileSystemException(null, null, "it is a folder");
    }
    if (SymbolicLinks.leadsAway(target)) {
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

  private static Diagnostic refusal(Path target, IOException e) {
    String why = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
    if (e instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (e instanceof FileAlreadyExistsException inTheWay) {
      why = "`" + inTheWay.getFile() + "` is a file, not a folder";
    } else if (why == null) {
      why = "its folder can't be made or written to";
    }
    return Diagnostic.error("can't write `" + target + "`: " + why);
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
      Path draft = Files.createFile(freeName(target));
      open.add(draft);
      return draft;
    }

    synchronized Path freeName(Path beside) {
      Path name;
      do {
        name =
            beside.resolveSibling(
                ".oddsmith-" + ProcessHandle.current().pid() + "-" + made++ + ".tmp");
      } while (Files.exists(name));
      return name;
    }

    synchronized void discard(Path draft) {
      open.remove(draft);
      if (!draft.toFile().delete() && Files.exists(draft)) {
        System.err.println(Printable.of("warning: can't remove `" + draft + "`"));
      }
    }

    private synchronized void stop() {
      stopping = true;
      List.copyOf(open).forEach(this::discard);
    }
  }
}
