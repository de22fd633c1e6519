package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.Captions;
import oddsmith.reports.views.ContestText;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/** How each report of a scenario follows the settings that a sweep varies. */
public final class SweepDocument {
  private static final int MOST_MOVERS = 5;
  private static final int MOST_NAMED = 6;

  /** Beyond this many cases, the verdicts of the checks are counted but not listed. */
  private static final int MOST_LISTED = 40;

  /** One number at one point of the sweep. */
  private record Point(Metric metric, IntervalEstimate estimate, List<Integer> place) {}

  /** The least and the most that a number comes to. */
  private record Swing(Point low, Point high) {
    double size() {
      return (high.estimate.value() - low.estimate.value())
          / Math.max(low.metric.scale(), high.metric.scale());
    }

    String report() {
      return low.metric.summary().figure().report().name();
    }
  }

  private final SweepRuns survey;
  private final List<Run> runs;
  private final List<Measure> measures;
  private final ResultTable cases;
  private final ExpectationMatrix targets;
  private final Map<String, Exhibit> exhibits = new LinkedHashMap<>();

  private SweepDocument(Setup base, Sweep sweep) {
    survey = SweepRuns.of(sweep).attributedTo(base);
    runs = List.copyOf(survey.runs().values());
    measures = base.asked().measures().stream().map(base::measure).toList();
    cases = new ResultTable("", survey.axes(), Map.of());
    targets = new ExpectationMatrix(base, runs);
    survey.first().reports().forEach(report -> exhibits.put(report.name(), exhibit(report)));
  }

  public static Document of(Setup base, Sweep sweep, String command) {
    return new SweepDocument(base, sweep).document(base.game().outline(), command);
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
    List<Element> findings = new ArrayList<>();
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
    targets.judgements().stream()
        .filter(row -> row.stream().anyMatch(one -> one.tone() == Finding.Tone.FAIL))
        .forEach(row -> findings.add(check(row)));
    List<Element> charts = new ArrayList<>();
    for (Measure measure : measures) {
      charts.add(
          ViewExhibit.of(measure.written(), List.of(measure), View.Style.AUTOMATIC, survey)
              .get(0)
              .exhibit());
    }
    charts.addAll(exhibits.values());
    ContestText.addAll(survey, findings, charts);
    findings.addAll(movers);
    List<Section> sections = new ArrayList<>();
    sections.add(new Section(survey.first().scenario(), Labels.title(survey.first()), charts));
    if (runs.size() <= MOST_LISTED) {
      sections.addAll(
          targets.section("Case", survey.runs().keySet().stream().map(cases::phrase).toList()));
    }
    return new Provenance(outline, runs, runs, command)
        .document("Sweep", List.of(), findings, sections);
  }

  /** Where a check holds and where it doesn't. */
  private Finding check(List<Judgement> row) {
    List<List<Integer>> places = List.copyOf(survey.runs().keySet());
    StringBuilder detail = new StringBuilder(row.get(0).shouldBe() + ".");
    for (Verdict verdict : List.of(Verdict.PASS, Verdict.FAIL, Verdict.UNDECIDED)) {
      List<String> names =
          IntStream.range(0, row.size())
              .filter(i -> row.get(i).result().verdict() == verdict)
              .mapToObj(i -> cases.phrase(places.get(i)))
              .map(name -> "“" + name + "”")
              .toList();
      String lead =
          switch (verdict) {
            case PASS -> " It holds for ";
            case FAIL -> " It fails for ";
            case UNDECIDED -> " It is too close to call for ";
          };
      detail.append(names.isEmpty() ? "" : lead + Labels.some(names, MOST_NAMED) + ".");
    }
    long failed = row.stream().filter(one -> one.tone() == Finding.Tone.FAIL).count();
    return new Finding(
        Finding.Tone.FAIL,
        "“"
            + row.get(0).result().label()
            + "” fails in "
            + failed
            + " of "
            + Spelling.counted(row.size(), "case"),
        detail.toString(),
        chartOf(row.get(0).expectation().measure()));
  }

  private @Nullable Exhibit chartOf(Measure measure) {
    return survey.first().reports().stream()
        .filter(report -> ViewExhibit.shows(DefaultViews.headline(report), measure))
        .findFirst()
        .map(report -> exhibits.get(report.name()))
        .orElse(null);
  }

  /** The reports that surely move, the furthest first. */
  private List<Finding> movers() {
    Map<String, List<Point>> byMetric = new LinkedHashMap<>();
    for (Map.Entry<List<Integer>, Run> each : survey.runs().entrySet()) {
      for (Metric metric : Metric.allOf(each.getValue())) {
        metric
            .estimate()
            .ifPresent(
                estimate ->
                    byMetric
                        .computeIfAbsent(metric.name(), name -> new ArrayList<>())
                        .add(new Point(metric, estimate, each.getKey())));
      }
    }
    int figures = byMetric.size() * runs.size();
    Comparator<Point> byValue = Comparator.comparingDouble(point -> point.estimate().value());
    Set<String> told = new HashSet<>();
    return byMetric.values().stream()
        .map(
            points -> new Swing(Collections.min(points, byValue), Collections.max(points, byValue)))
        .filter(swing -> Captions.differ(swing.high().estimate(), swing.low().estimate(), figures))
        .sorted(
            Comparator.comparing((Swing swing) -> swing.low().metric().kind() == Metric.Kind.SHARE)
                .thenComparingDouble(swing -> -swing.size()))
        .filter(swing -> told.add(swing.report()))
        .limit(MOST_MOVERS)
        .map(
            swing ->
                new Finding(
                    Finding.Tone.CHANGE,
                    Labels.metric(swing.low().metric()),
                    "It runs from " + at(swing.low()) + " to " + at(swing.high()) + ".",
                    swing.low().metric().kind() == Metric.Kind.SHARE
                        ? null
                        : exhibits.get(swing.report())))
        .toList();
  }

  private String at(Point point) {
    return NumberText.marked(point.estimate()) + " for " + cases.prose(point.place());
  }
}
