package oddsmith.cli.options;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.store.AtomicFile;
import oddsmith.experiments.tuning.TunedSheet;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;

/** Writes a tuned copy of a sheet. Nothing marks a copy as one, so it replaces no file at all. */
final class SheetSaver {
  private final TunedSheet sheet;

  /** Refuses now, before a long search, what couldn't or mustn't be written after it. */
  SheetSaver(Path file, TuningProblem problem) {
    this.sheet = new TunedSheet(problem);
    if (isWorkbook(file.toString()) != isWorkbook(sheet.file())) {
      throw new DiagnosticException(
          "a copy of `"
              + sheet.file()
              + "` is the same kind of file, so it can't be `"
              + file
              + "`");
    }
    requireNew(file);
    AtomicFile.requireWritable(file);
  }

  static boolean isSheet(Path file) {
    return file.toString().matches("(?is).*\\.(?:csv|tsv|xlsx)");
  }

  private static boolean isWorkbook(String name) {
    return name.matches("(?is).*\\.xlsx");
  }

  private static void requireNew(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new DiagnosticException(
          Diagnostic.error("`" + file + "` is there already, and `tune` never replaces a sheet")
              .help("give the copy a new name"));
    }
  }

  void write(Path file, Way winner, Terminal terminal) {
    byte[] bytes = sheet.of(winner);
    AtomicFile.write(file, out -> out.write(bytes), () -> requireNew(file));
    terminal.tell(
        Printable.of("Wrote " + file + ", a copy of " + sheet.file() + " with the new values")
            + "\n");
    List<String> leftOut = sheet.leftOut(winner);
    if (!leftOut.isEmpty()) {
      terminal.tell(
          "note: the copy doesn't hold what was set for " + Spelling.list(leftOut, "and") + "\n");
    }
    if (isWorkbook(sheet.file())) {
      terminal.tell(
          "note: any formula keeps its old result until the copy is recalculated and saved\n");
    }
  }
}
