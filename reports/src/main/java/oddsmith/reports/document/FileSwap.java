package oddsmith.reports.document;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.engine.source.BadInput;
import org.jspecify.annotations.Nullable;

/**
 * Changes many files of a folder together. New contents wait in a hidden folder until all are
 * written. Ctrl-C before the commit changes nothing, and during it waits for the last move.
 */
final class FileSwap implements AutoCloseable {
  /** A file to put in place, or with no draft, to remove. */
  private record Step(Path target, @Nullable Path draft) {}

  private final Path folder;
  private final Thread onExit = new Thread(this::discard, "oddsmith-swap");
  private final List<Step> steps = new ArrayList<>();
  private @Nullable Path drafts;
  private boolean discarded;

  FileSwap(Path folder) {
    this.folder = folder;
    try {
      Runtime.getRuntime().addShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      discarded = true;
    }
  }

  synchronized void replace(String name, byte[] contents) {
    requireOpen();
    try {
      if (drafts == null) {
        drafts = Files.createTempDirectory(folder, ".oddsmith-");
      }
      Path draft = drafts.resolve(Integer.toString(steps.size()));
      steps.add(new Step(folder.resolve(name), draft));
      Files.write(draft, contents);
    } catch (IOException e) {
      throw refusal(folder.resolve(name), e);
    }
  }

  synchronized void remove(String name) {
    steps.add(new Step(folder.resolve(name), null));
  }

  /** Takes the steps in the order given. */
  synchronized void commit() {
    requireOpen();
    for (Step step : steps) {
      try {
        if (step.draft() == null) {
          Files.deleteIfExists(step.target());
        } else {
          Files.move(step.draft(), step.target(), StandardCopyOption.ATOMIC_MOVE);
        }
      } catch (IOException e) {
        throw refusal(step.target(), e);
      }
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private synchronized void discard() {
    discarded = true;
    Stream.concat(steps.stream().map(Step::draft), Stream.ofNullable(drafts))
        .filter(Objects::nonNull)
        .filter(left -> !left.toFile().delete() && Files.exists(left))
        .forEach(left -> System.err.println("warning: can't remove `" + left + "`"));
  }

  private void requireOpen() {
    if (discarded) {
      throw new BadInput("interrupted before `" + folder + "` was changed");
    }
  }

  private static BadInput refusal(Path file, IOException e) {
    String why = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
    return new BadInput(
        "can't write `" + file + "`: " + Objects.requireNonNullElse(why, "permission denied"));
  }
}
