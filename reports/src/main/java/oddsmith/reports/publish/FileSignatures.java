package oddsmith.reports.publish;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import oddsmith.engine.Limits;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.store.StoredFile;
import oddsmith.experiments.tuning.TunedOverlay;
import oddsmith.reports.board.BoardRenderer;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;
import org.apache.pdfbox.pdmodel.PDPage;

/**
 * Recognises, by their content, the files that any release of Oddsmith wrote. The patterns here
 * describe files that users already have, so they aren't shared with the code that writes.
 */
final class FileSignatures {
  private static final int HEAD_BYTES = 1 << 16;
  private static final String XML = "<\\?xml version=\"1.0\" encoding=\"UTF-8\"\\?>\\R";

  private static final Pattern JUNIT =
      Pattern.compile(
          XML
              + "<testsuite name=\"[^\"]*\" tests=\"\\d+\" failures=\"\\d+\" errors=\"0\""
              + " skipped=\"\\d+\"( time=\"[\\d.]+\")?>");

  private static final Pattern ROWS_HEADING =
      Pattern.compile("(\u00ef\u00bb\u00bf)?trial(,([-\\w\\x80-\\xff,\\[\\]]| \\(\\d+\\))++)?");
  private static final Pattern ROW = Pattern.compile("\\d+(,[-\\w\\x80-\\xff,]*+)?");

  private FileSignatures() {}

  static boolean isStored(Path file, String kind) {
    try {
      new StoredFile(file, kind);
      return true;
    } catch (DiagnosticException somethingElse) {
      return false;
    }
  }

  static boolean isJunit(Path file) throws IOException {
    return JUNIT.matcher(head(file)).lookingAt();
  }

  /**
   * One that a spreadsheet has saved has other line ends, decimals or capitals, and is the user's.
   */
  static boolean isRows(Path file) throws IOException {
    String[] lines = head(file).split("\n", -1);
    return ROWS_HEADING.matcher(lines[0]).matches()
        && Arrays.stream(lines, 1, Math.max(1, lines.length - 1))
            .allMatch(
                line ->
                    ROW.matcher(line).matches()
                        && !line.contains(",TRUE")
                        && !line.contains(",FALSE"))
        && (lines.length > 1 || Files.size(file) > HEAD_BYTES);
  }

  /** One that has been through another program, or has notes on it, is the user's own. */
  static boolean isHandout(Path file) throws IOException {
    if (!head(file).startsWith("%PDF-")) {
      return false;
    }
    try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
      for (PDPage page : pdf.getPages()) {
        if (!page.getAnnotations().isEmpty()) {
          return false;
        }
      }
      PDDocumentInformation about = pdf.getDocumentInformation();
      return String.valueOf(about.getCreator()).startsWith("Oddsmith ")
          && about.getProducer() == null;
    } catch (IOException damagedOrLocked) {
      return false;
    }
  }

  static boolean isTunedOverlay(Path file) throws IOException {
    return Files.size(file) <= Limits.FILE_BYTES
        && TunedOverlay.isUnedited(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
  }

  static boolean isMapPicture(Path file) throws IOException {
    for (BoardRenderer renderer : BoardRenderer.installed()) {
      if (renderer.drew(file)) {
        return true;
      }
    }
    return false;
  }

  /** The start of a file, with a letter for each byte. */
  private static String head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
  }
}
