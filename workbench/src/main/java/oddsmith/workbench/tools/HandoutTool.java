package oddsmith.workbench.tools;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.reports.drawing.Svg;
import oddsmith.reports.handout.Handout;
import oddsmith.reports.model.Document;
import oddsmith.reports.render.pdf.Paper;
import oddsmith.reports.wording.Labels;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code handout}. */
final class HandoutTool implements Tool {
  private static final String FILE = "handout.pdf";

  @Override
  public Card card() {
    return new Card(
        "handout",
        Toolbox.DOWNLOAD,
        "The players' handout",
        "A PDF to print: each chart with its odds, look-up grids and strategy cards.",
        "Make the handout");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<ToolField.Item> papers =
        List.of(new ToolField.Item("a4", "A4"), new ToolField.Item("letter", "Letter"));
    return List.of(ToolField.menu("paper", "Paper", papers));
  }

  @Override
  public ToolResult run(ToolJob job) {
    Settings settings = job.setup().settings();
    Paper paper = Paper.named(job.required("paper", "choose the paper"));
    Handout handout = Handout.of(job.game(), settings, job.cases(), paper);
    byte[] pdf = handout.pdf();
    Document page =
        Document.untitled()
            .paragraph(
                "The handout has " + Spelling.counted(handout.pages().size(), "page") + ".",
                handout.lacking().isEmpty()
                    ? ""
                    : "Its font lacks "
                        + Spelling.list(handout.lacking(), "and")
                        + ", so a mark stands in for each.",
                job.unsavedNote())
            .bullets(
                "What it couldn't put into words",
                handout.gaps().stream().map(HandoutTool::inWords).toList())
            .build();
    CommandWords command =
        job.flagged(CommandWords.of("handout", job.game(), null, settings), "paper")
            .sampled(job.trials(), job.seed());
    return new ToolResult(page, command.and("--out", FILE))
        .withPicture(Svg.of(handout.pages().get(0), "The handout's first page"))
        .offering(new ToolResult.Download(FILE, "Handout (PDF)", true, out -> out.write(pdf)));
  }

  /** The warning with its line, and then what to do about it. */
  private static String inWords(Diagnostic gap) {
    Span span = gap.span();
    String place = span == null ? "" : " (line " + span.line() + " of " + span.file().name() + ")";
    return Stream.concat(Stream.of(gap.message() + place), gap.help().stream())
        .map(line -> Labels.sentence(Labels.opening(line)))
        .collect(Collectors.joining(" "));
  }
}
