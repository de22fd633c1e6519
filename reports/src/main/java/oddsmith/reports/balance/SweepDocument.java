package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.ExpectationMatrix;
import oddsmith.reports.answer.Shortlist;
import oddsmith.reports.answer.Swings;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.views.ContestText;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** How each report of a scenario follows the settings that a sweep varies. */
public final class SweepDocument {
  private static final int MOST_MOVERS = 5;

  /** Beyond this many cases, the verdicts of the checks are counted but not listed. */
  private static final int MOST_LISTED = 40;

  private final SweepRuns survey;
  private final Swings swings;
  private final Answer answer;
  private final List<Run> runs;
  private final List<Measure> measures;

  private final ExpectationMatrix targets;
  private final Map<String, Exhibit> exhibits = new LinkedHashMap<>();

  private SweepDocument(Setup base, Sweep sweep, boolean all) {
    survey = SweepRuns.of(sweep).attributedTo(base);
    runs = List.copyOf(survey.runs().values());
    measures = base.asked().measures().stream().map(base::measure).toList();
    swings = Swings.of(sweep);
    Focus focus = Focus.of(base, runs);
    answer = Answer.of(sweep, focus);
    targets = new ExpectationMatrix(base, runs);
    List<Report> charted = new ArrayList<>();
    new Shortlist(survey.first(), focus, all)
        .wanted()
        .forEach(topic -> charted.add(topic.report()));
    furthest().forEach(swing -> survey.first().report(reportOf(swing)).ifPresent(charted::add));
    survey.first().reports().stream()
        .filter(charted::contains)
        .forEach(report -> exhibits.put(report.name(), exhibit(report)));
  }

  public static Document of(Setup base, Sweep sweep, String command) {
    return of(base, sweep, command, false);
  }

  /** The same, with a chart of every report if {@code all}. */
  public static Document of(Setup base, Sweep sweep, String command, boolean all) {
    return new SweepDocument(base, sweep, all).document(base.game().outline(), command);
  }

  private List<String> varied() {
    return survey.axes().stream().map(axis -> Labels.inSentence(axis.label())).toList();
  }

  private Exhibit exhibit(Report report) {
    // With one case, a keyed report is charted by its keys alone.
    List<String> by = new ArrayList<>(runs.size() == 1 ? List.of() : varied());
    if (report.keyType() != null && !report.keyLabel().isEmpty()) {
      by.add(0, Labels.inSentence(report.keyLabel()));
    }
    boolean ranked = runs.size() == 1 && report.keyType() instanceof Type.EnumType;
    Exhibit exhibit =
        ViewExhibit.of(
                report.label() + (by.isEmpty() ? "" : ", by " + Spelling.list(by, "and")),
                List.of(DefaultViews.headline(report)),
                ranked ? View.Style.RANKED : View.Style.AUTOMATIC,
                survey)
            .get(0)
            .exhibit();
    Plot chart = exhibit.plot();
    Guides level = ranked ? chart.guides() : ViewExhibit.fairShare(survey.first(), report, runs);
    return exhibit.withPlot(chart.withGuides(level.withTarget(targets.bounds(report))));
  }

  private Document document(Outline outline, String command) {
    List<Finding> movers = movers();
    List<Element> findings =
        new ArrayList<>(answer.onPage(runs, survey.conditions(), survey.attribution()));
    findings.add(
        new Element.Paragraph(
            "“"
                + Labels.title(survey.first())
                + "” was worked out for "
                + Spelling.counted(runs.size(), "case")
                + ", by "
                + Spelling.list(varied(), "and")
                + "."
                + (!movers.isEmpty()
                    ? ""
                    : runs.stream().allMatch(Run::isExact)
                        ? " No figure moves."
                        : " No figure moves by more than luck could explain.")));
    findings.addAll(targets.failures(swings.labels(), this::chartOf));
    List<Element> charts = new ArrayList<>();
    for (Measure measure : measures) {
      charts.add(
          ViewExhibit.of(
                  Labels.quantity(measure, survey.first().reportOf(measure)),
                  List.of(measure),
                  View.Style.AUTOMATIC,
                  survey)
              .get(0)
              .exhibit());
    }
    charts.addAll(exhibits.values());
    int rest = survey.first().reports().size() - exhibits.size();
    if (rest > 0) {
      charts.add(new Element.Paragraph(RunDocument.uncharted(rest)));
    }
    ContestText.addAll(survey, findings, charts);
    findings.addAll(movers);
    List<Section> sections = new ArrayList<>();
    sections.add(new Section(survey.first().scenario(), Labels.title(survey.first()), charts));
    if (runs.size() <= MOST_LISTED) {
      sections.addAll(targets.section("Case", swings.labels()));
    }
    return new Provenance(outline, runs, runs, command)
        .document("Sweep", List.of(), findings, sections);
  }

  private @Nullable Exhibit chartOf(Measure measure) {
    return survey.first().reports().stream()
        .filter(report -> ViewExhibit.shows(DefaultViews.headline(report), measure))
        .findFirst()
        .map(report -> exhibits.get(report.name()))
        .orElse(null);
  }

  /** Of the reports that surely move, the figures that move furthest. */
  private List<Swings.Swing> furthest() {
    Set<String> told = new HashSet<>();
    return swings.sure(swings.of(Metric::allOf)).stream()
        .filter(swing -> told.add(reportOf(swing)))
        .limit(MOST_MOVERS)
        .toList();
  }

  private static String reportOf(Swings.Swing swing) {
    return swing.metric().figure().report().name();
  }

  private List<Finding> movers() {
    return furthest().stream()
        .map(
            swing ->
                new Finding(
                    Finding.Tone.CHANGE,
                    Labels.metric(swing.metric()),
                    "It runs " + swing.ends().named() + ".",
                    swing.metric().kind() == Metric.Kind.SHARE
                        ? null
                        : exhibits.get(reportOf(swing))))
        .toList();
  }
}
