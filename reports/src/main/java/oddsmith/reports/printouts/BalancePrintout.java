package oddsmith.reports.printouts;

import java.util.List;
import oddsmith.engine.source.Spelling;
import oddsmith.reports.answer.Sketch;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Finding;

/**
 * What {@code report} prints once it has written its page: the answer, and the findings.
 *
 * @param all whether to list the findings that call for no decision too
 */
public record BalancePrintout(Document page, WrittenPrintout written, boolean all)
    implements Printout {
  @Override
  public Document document() {
    List<Element> first = page.sections().get(0).elements();
    DocumentBuilder printout = Document.untitled().add(first.get(0));
    page.leadExhibit().flatMap(Sketch::of).ifPresent(picture -> printout.add(picture.inText()));
    List<Finding> findings =
        first.stream().filter(Finding.class::isInstance).map(Finding.class::cast).toList();
    List<Finding> listed =
        findings.stream().filter(one -> all || one.tone().callsForDecision()).toList();
    int rest = findings.size() - listed.size();
    String answer = String.join(" ", ((Element.Paragraph) first.get(0)).lines());
    printout.paragraph(
        listed.stream()
            .filter(one -> all || !answer.contains(one.headline()))
            .map(
                one -> one.tone().label() + ": " + one.headline() + (all ? " " + one.detail() : ""))
            .toArray(String[]::new));
    printout.paragraph(
        rest == 0
            ? ""
            : "Left out: "
                + Spelling.counted(rest, "lesser finding")
                + ", which the page has. Add --all to see everything.");
    written.document().opening().forEach(printout::add);
    return printout.build();
  }

  @Override
  public Iterable<List<Object>> rows() {
    return written.rows();
  }

  @Override
  public Record json() {
    return written.json();
  }
}
