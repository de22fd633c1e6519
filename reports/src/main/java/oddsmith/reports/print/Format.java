package oddsmith.reports.print;

import java.io.IOException;
import java.io.Writer;
import oddsmith.experiments.files.Json;

/** The choices of {@code --format}. */
public enum Format {
  TEXT,
  JSON,
  CSV,
  MARKDOWN;

  public void print(Printout printout, Writer out) throws IOException {
    switch (this) {
      case TEXT -> out.write(TextLayout.of(printout.page()));
      case MARKDOWN -> out.write(MarkdownLayout.of(printout.page()));
      case CSV -> Csv.write(printout.rows(), out);
      case JSON -> Json.write(printout.json(), out);
    }
    out.flush();
  }
}
