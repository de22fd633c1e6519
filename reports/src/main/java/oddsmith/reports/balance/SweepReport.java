package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.document.Block;
import oddsmith.reports.document.Document;
import oddsmith.reports.document.Exhibit;
import oddsmith.reports.document.Section;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.Display;
import oddsmith.reports.views.Survey;
import oddsmith.reports.views.Wording;

/** How each report of a scenario follows the settings that a sweep varies. */
public final class SweepReport {
  private static final int MOST_FINDINGS = 5;

  private SweepReport() {}

  public static Document of(Outline outline, Sweep sweep, String command) {
    Survey survey = Survey.of(sweep);
    String by =
        " by "
            + Spelling.list(
                sweep.axes().stream().map(axis -> axis.replace('_', ' ')).toList(), "and");
    List<Exhibit> exhibits = new ArrayList<>();
    for (Report report : survey.first().reports()) {
      Display.of(
              report.label() + by,
              List.of(DefaultViews.headline(report)),
              View.Style.AUTOMATIC,
              survey)
          .forEach(display -> exhibits.add(display.exhibit()));
    }
    List<Run> runs = List.copyOf(survey.runs().values());
    List<Block> findings = new ArrayList<>();
    findings.add(
        new Block.Paragraph(
            "The scenario was worked out for "
                + Spelling.counted(runs.size(), "case")
                + ","
                + by
                + "."));
    findings.addAll(Highlights.first(exhibits, MOST_FINDINGS));
    findings.addAll(Provenance.warnings(outline, runs));

    List<Section> sections = new ArrayList<>();
    sections.add(new Section("findings", "Findings", findings));
    sections.add(
        new Section(
            survey.first().scenario(), Wording.title(survey.first()), List.copyOf(exhibits)));
    sections.addAll(Provenance.sections(runs, runs, command));
    return new Document(outline.title(), "Sweep", List.of(), sections);
  }
}
