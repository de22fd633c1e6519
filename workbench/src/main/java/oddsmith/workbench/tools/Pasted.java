package oddsmith.workbench.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Supplier;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;

/** The fields of a table that is pasted or uploaded, which no editor of the page can point into. */
final class Pasted {
  private static final String SOURCE = "source";
  private static final int LONGEST_QUOTE = 80;

  private Pasted() {}

  static List<ToolField> fields(String label, String example, String hint) {
    List<ToolField.Item> sources =
        List.of(new ToolField.Item("text", "Pasted text"), new ToolField.Item("file", "A file"));
    return List.of(
        ToolField.menu(SOURCE, "Read", sources),
        ToolField.lines("text", label).example(example).hint(hint).onlyIf(SOURCE, "text"),
        ToolField.file("file", label)
            .hint("CSV, TSV, xlsx or text. " + hint)
            .onlyIf(SOURCE, "file"));
  }

  /** The file, or else the text under this name. */
  static ToolJob.Upload read(ToolJob job, String name, String complaint) {
    return job.upload("file")
        .orElseGet(() -> new ToolJob.Upload(name, job.required("text", complaint).getBytes(UTF_8)));
  }

  /** Does the work, and has each of its errors quote the line that it is about. */
  static <T> T quotingLines(Supplier<T> work) {
    try {
      return work.get();
    } catch (DiagnosticException failure) {
      throw new DiagnosticException(failure.diagnostics().stream().map(Pasted::quoted).toList());
    }
  }

  static Diagnostic quoted(Diagnostic problem) {
    Span span = problem.span();
    if (span == null || span.file().name().endsWith(".rules")) {
      return problem;
    }
    String line = span.file().line(span.line()).text().strip().replace('`', '\'');
    return problem.note(
        "line "
            + span.line()
            + " reads `"
            + (line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "…" : line)
            + "`");
  }
}
