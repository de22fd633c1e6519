package oddsmith.reports.balance;

import java.util.List;
import oddsmith.experiments.robustness.Robustness;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.robustness.RobustnessCharts;
import oddsmith.reports.robustness.RobustnessText;

/** The checks under mixes of rulings and guesses, as a report: the verdicts, then a chart each. */
public final class RobustnessDocument {
  private RobustnessDocument() {}

  /** The command is the line that makes this document again. */
  public static Document of(Robustness found, String command) {
    RobustnessText text = new RobustnessText(found);
    RobustnessCharts charts = new RobustnessCharts(found);
    List<Element> each =
        found.checks().stream()
            .filter(one -> !one.swings().isEmpty())
            .<Element>map(charts::of)
            .toList();
    return new Provenance(
            found.setup().game().outline(), List.of(found.usual()), found.runs(), command)
        .document(
            "Rulings and guesses together",
            List.of(),
            List.of(
                new Element.Paragraph(text.answer()),
                new Element.Table("", text.verdicts(), false),
                new Element.Paragraph((text.method() + " " + text.refusals()).strip())),
            List.of(new Section("checks", "Check by check", each)));
  }
}
