package oddsmith.cli.options;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.TextFiles;
import oddsmith.experiments.tuning.TunedOverlay;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.reports.publish.OutputKind;
import oddsmith.reports.tuning.TuningText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets {@code tune} write its winner as an overlay, or as a copy of a spreadsheet. */
public final class SaveOption {
  static final String NAME = "--save";

  @Option(
      names = NAME,
      paramLabel = "FILE",
      order = 59,
      description =
          "Also write the winner: to FILE.rules as an overlay, to load with --with, or to a new"
              + " .csv, .tsv or .xlsx file as a copy of the sheet that its values came from.")
  @Nullable Path file;

  private @Nullable SheetSaver sheet;

  /** Refuses now, before a long search, what couldn't or mustn't be written after it. */
  public void prepare(TuningProblem problem, String pack) {
    if (file == null) {
      return;
    }
    if (SheetSaver.isSheet(file)) {
      sheet = new SheetSaver(file, problem);
      return;
    }
    TunedOverlay.requireSavable(problem);
    Path folder = PackLoader.locate(pack);
    Path place = real(file.toAbsolutePath().normalize());
    if (Files.isDirectory(folder)
        && place.startsWith(folder)
        && !place.startsWith(folder.resolve("variants"))) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`" + file + "` would be read as part of the pack, which would then not load")
              .help("save it in the pack's `variants` folder, or outside the pack"));
    }
    OutputKind.OVERLAY.requireRoom(file);
    if (Files.isRegularFile(file)
        && isLoaded(TextFiles.read(file, file.toString()).text(), problem)) {
      throw new DiagnosticException(
          Diagnostic.error("`" + file + "` is among the rules being tuned, so it won't be replaced")
              .help("give the new overlay another name, and load it after that one"));
    }
  }

  private static boolean isLoaded(String text, TuningProblem problem) {
    return !text.isEmpty()
        && problem.game().book().pack().layers().stream()
            .flatMap(layer -> layer.files().stream())
            .anyMatch(one -> one.source().text().equals(text));
  }

  /** With links followed, as far as it exists. */
  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(parent.relativize(path));
    }
  }

  /**
   * The command is the line that finds this winner again. One that is unconfirmed replaces nothing.
   * A sheet has no room to say that it is, so its name does.
   */
  public void write(Tuning tuning, String command, Terminal terminal) {
    if (file == null) {
      return;
    }
    boolean stopped = tuning.account().interrupted();
    if (sheet != null) {
      sheet.write(stopped ? unconfirmed(file) : file, tuning.winner(), terminal);
    } else {
      Path place = stopped && Files.exists(file) ? unconfirmed(file) : file;
      List<String> notes = List.of(new TuningText(tuning).headline(), "From: " + command);
      String text =
          TunedOverlay.of(
              tuning.problem(), tuning.winner(), notes.stream().map(Printable::of).toList());
      boolean replaces = Files.isRegularFile(place) && place.toFile().length() > 0;
      OutputKind.OVERLAY.write(place, text.getBytes(StandardCharsets.UTF_8));
      terminal.tell(
          "Wrote "
              + Printable.of(place.toString())
              + (stopped ? ", marked as unconfirmed" : "")
              + (replaces ? ", in place of an earlier result of tune" : "")
              + "\n");
    }
  }

  /** A name beside this one that is free. */
  private static Path unconfirmed(Path file) {
    String name = String.valueOf(file.getFileName());
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> "-unconfirmed" + (number == 1 ? "" : "-" + number))
        .map(mark -> file.resolveSibling(name.replaceFirst("(?=\\.[^.]*$)|$", mark)))
        .filter(place -> !Files.exists(place, LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }
}
