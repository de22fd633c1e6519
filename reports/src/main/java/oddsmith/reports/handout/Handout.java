package oddsmith.reports.handout;

import java.util.List;
import oddsmith.engine.Version;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Pdf;
import oddsmith.reports.model.Document;
import oddsmith.reports.render.pdf.Paper;
import oddsmith.reports.render.pdf.PdfRenderer;
import oddsmith.reports.views.Attribution;

/**
 * The pages that players run the game from.
 *
 * @param gaps what it couldn't put into words, for the designer
 */
public record Handout(String title, List<Drawing> pages, List<Diagnostic> gaps) {
  /** Works out the odds of the pack's charts and look-up grids, and lays them out. */
  public static Handout of(Game game, Settings settings, CaseRunner runs, Paper paper) {
    String title = game.outline().title();
    HandoutDocument writer = new HandoutDocument(game, settings, runs);
    Document document = writer.write();
    String footer =
        "Oddsmith " + Version.NUMBER + " · rules " + Attribution.shortHash(game) + " · " + title;
    return new Handout(title, PdfRenderer.pages(document, paper, footer), writer.gaps());
  }

  /** The characters of the pack's text that the font lacks. */
  public List<String> lacking() {
    return Pdf.lacking(pages);
  }

  public byte[] pdf() {
    return Pdf.of(title + ": the odds", pages);
  }
}
