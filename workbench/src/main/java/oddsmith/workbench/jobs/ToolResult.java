package oddsmith.workbench.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import oddsmith.experiments.store.AtomicFile;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.printouts.Format;
import oddsmith.reports.printouts.Printout;
import oddsmith.reports.publish.Publication;
import oddsmith.workbench.display.DocumentMessage;
import oddsmith.workbench.http.HttpError;

/** What a job gives: a document to show, buttons that act on it, and files to download. */
public final class ToolResult implements AutoCloseable {
  /**
   * A button.
   *
   * @param kind {@code set} changes settings, {@code map} plays from a map, {@code add} adds text
   *     to a file of rules, and {@code answer} fills in the form and starts again
   */
  public record Action(String kind, String label, Map<String, String> values) {}

  /**
   * A file that is made when it is asked for. The page saves one that is {@code wanted} at once.
   */
  public record Download(String name, String label, boolean wanted, AtomicFile.Content content) {}

  private final Document document;
  private final CommandWords command;
  private final List<Action> actions = new ArrayList<>();
  private final List<Download> downloads = new ArrayList<>();
  private String picture = "";
  private String commandNote = "";
  private Runnable release = () -> {};

  public ToolResult(Document document, CommandWords command) {
    this.document = document;
    this.command = command;
  }

  /** Shows what the command prints. */
  public static ToolResult of(Printout printout, CommandWords command, ToolJob job) {
    return new ToolResult(noted(printout.document(), job), command).withFigures(printout, job);
  }

  /** Shows what the command's {@code --out} writes, and offers that folder as a zip file. */
  public static ToolResult ofReport(
      Document report, CommandWords command, ToolJob job, boolean wanted) {
    Document document = noted(report, job);
    String name = fileName(job, command.name()) + ".zip";
    return new ToolResult(document, command)
        .offering(new Download(name, "Report to share (zip)", wanted, out -> zip(document, out)));
  }

  private static Document noted(Document document, ToolJob job) {
    if (job.unsavedNote().isEmpty()) {
      return document;
    }
    List<Element> opening = new ArrayList<>(document.opening());
    opening.add(new Element.Paragraph(job.unsavedNote()));
    return new Document(document.title(), document.kind(), opening, document.sections());
  }

  private static void zip(Document document, OutputStream out) throws IOException {
    Map<String, byte[]> files = Publication.of(document);
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
  }

  /** The start of a download's name, such as {@code swim-sweep}. */
  public static String fileName(ToolJob job, String what) {
    return job.setup().scenario() + "-" + what;
  }

  /** Offers the command's CSV. */
  public ToolResult withFigures(Printout printout, ToolJob job) {
    AtomicFile.Content rows = out -> Format.CSV.print(printout, new OutputStreamWriter(out, UTF_8));
    return offering(
        new Download(fileName(job, command.name()) + ".csv", "Figures (CSV)", false, rows));
  }

  public ToolResult offering(Download download) {
    downloads.add(download);
    return this;
  }

  public ToolResult withAction(String kind, String label, Map<String, String> values) {
    actions.add(new Action(kind, label, values));
    return this;
  }

  public ToolResult withPicture(String svg) {
    picture = svg;
    return this;
  }

  /** What must be done before the command will work. */
  public ToolResult withCommandNote(String note) {
    commandNote = note;
    return this;
  }

  /** Something that a download reads, to be let go when the result is forgotten. */
  public ToolResult holding(Runnable letGo) {
    release = letGo;
    return this;
  }

  public Document document() {
    return document;
  }

  /** Holds the lock, so that nothing is let go while a download reads it. */
  synchronized void write(String name, OutputStream out) throws IOException {
    downloads.stream()
        .filter(one -> one.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new HttpError(404, "there is no such download"))
        .content()
        .writeTo(out);
  }

  /** Ready to show, with its charts drawn to the page's width. */
  Map<String, Object> message(ToolJob job) {
    Map<String, Object> message =
        DocumentMessage.of(document, job.request().width(), job.wholeWidth());
    message.put("basis", job.basis());
    message.put("picture", picture);
    message.put("actions", actions);
    message.put(
        "downloads",
        downloads.stream()
            .map(one -> Map.of("name", one.name(), "label", one.label(), "wanted", one.wanted()))
            .toList());
    message.put("command", command.typed());
    message.put(
        "commandNote", (job.request().commandNote(job.packs()) + " " + commandNote).strip());
    return message;
  }

  @Override
  public synchronized void close() {
    release.run();
  }
}
