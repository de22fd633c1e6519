package oddsmith.cli.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.importer.data.DataDeclarations;
import org.jspecify.annotations.Nullable;

/** What {@code import --data} does: declares a sheet's columns, for rules that lie near it. */
final class DataImport {
  private DataImport() {}

  static List<String> lines(
      byte[] bytes, String file, @Nullable String sheet, @Nullable Path out, Terminal terminal) {
    Path data = Path.of(file).toAbsolutePath().normalize();
    Path folder =
        Objects.requireNonNull((out == null ? data : out.toAbsolutePath().normalize()).getParent());
    if (!data.startsWith(folder)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`" + out + "` couldn't read `" + file + "`, which is outside its folder")
              .help("move the sheet into the pack first: it stays the master copy"));
    }
    String path = folder.relativize(data).toString().replace('\\', '/');
    DataDeclarations declarations = new DataDeclarations(bytes, file, path, sheet);
    List<String> lines = declarations.lines();
    Rulebook.of(PackLoader.ofDraft(String.join("\n", lines), folder))
        .outline()
        .warnings()
        .forEach(warning -> terminal.tell(warning.render()));
    declarations.notes().forEach(note -> terminal.tell("note: " + Printable.of(note) + "\n"));
    return lines;
  }
}
