package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.View;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.FairShare;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Labels;

/**
 * An exhibit, with what a report needs to know to draw findings from it.
 *
 * @param fairShare where its keys compete for one prize, what each would get if all were alike
 */
public record ViewExhibit(
    Exhibit exhibit, List<Measure> measures, List<Run> runs, OptionalDouble fairShare) {

  /** Fair shares that differ by less than this fraction are drawn as one line. */
  private static final double ALIKE = 0.01;

  /** A view gives one display for each group of its measures that can share a scale. */
  public static List<ViewExhibit> of(
      String title, List<Measure> measures, View.Style style, SweepRuns sweep) {
    List<FigureGroup> groups = FigureGroup.of(sweep, measures);
    return groups.stream()
        .map(
            figures ->
                of(
                    groups.size() == 1
                        ? title
                        : title
                            + " – "
                            + Labels.inSentence(
                                figures.quantity(
                                    figures.isDistribution() ? "" : figures.statistic())),
                    figures,
                    style,
                    sweep))
        .toList();
  }

  private static ViewExhibit of(
      String title, FigureGroup figures, View.Style style, SweepRuns sweep) {
    boolean race = isRace(figures);
    Plot chart =
        figures.isDistribution()
            ? DistributionPlots.chart(figures, style)
            : PlotChoice.of(
                figures.readings(),
                race && style == View.Style.AUTOMATIC ? View.Style.RANKED : style);
    if (chart.kind() == Plot.Kind.DOTS
        && !figures.isDistribution()
        && chart.table().rank() == 1
        && !chart.table().cells().isEmpty()
        && figures.find(Factor.Role.MEASURE) < 0
        && !figures.factors().isEmpty()
        && sweep.first().answers().kept() == null
        && !figures.measures().get(0).isCompound()) {
      chart =
          new Plot(
              chart.kind(),
              chart.table(),
              Guides.NONE.withLevel(
                  pooled(figures), race ? shareLabel(pooled(figures)) : "Average of all"));
    }
    ResultTable data = chart.table().squeezed();
    String reading = "";
    if (figures.reached().isEmpty() && data.cells().isEmpty()) {
      reading =
          sweep.runs().values().stream().allMatch(Run::isExact)
              ? "No trial can reach this report."
              : "No trial reached this report.";
    } else if (chart.kind() == Plot.Kind.HISTOGRAM) {
      reading = Captions.spread(figures.reached().get(0));
      data = DistributionPlots.everyValue(figures.reached().get(0), chart.table().quantity());
    } else if (figures.isDistribution()) {
      reading =
          figures.factors().isEmpty() && chart.kind() != Plot.Kind.RANGES
              ? Captions.extremes(data)
              : Captions.averages(figures);
    } else if (chart.kind() != Plot.Kind.STACKED) {
      reading =
          figures.find(Factor.Role.MEASURE) < 0
              ? Captions.extremes(data)
              : Captions.ofOneMeasure(figures.readings());
    }
    List<Run> runs = List.copyOf(sweep.runs().values());
    TextTable listing = Pivot.of(chart.kind() == Plot.Kind.HISTOGRAM ? chart.table() : data);
    Exhibit exhibit =
        new Exhibit(
            title,
            sweep.conditions(),
            reading,
            Captions.condition(figures),
            chart.withAttribution(sweep.attribution()),
            listing,
            data,
            runs);
    return new ViewExhibit(
        exhibit,
        figures.measures(),
        runs,
        race ? OptionalDouble.of(pooled(figures)) : OptionalDouble.empty());
  }

  /** A line at the fair share, if the report's keys compete for one prize alike in all the runs. */
  public static Guides fairShare(Run run, Report report, List<Run> others) {
    List<Double> shares = new ArrayList<>();
    for (Run one : Stream.concat(Stream.of(run), others.stream()).toList()) {
      shares.add(FairShare.of(one, report.name()).orElse(Double.NaN));
    }
    double share = shares.get(0);
    return shares.stream().allMatch(other -> Math.abs(other - share) <= ALIKE * share)
        ? Guides.NONE.withLevel(share, shareLabel(share))
        : Guides.NONE;
  }

  private static String shareLabel(double share) {
    long rivals = Math.round(1 / share);
    return Math.abs(rivals * share - 1) < 1e-6 ? "Fair share: 1 in " + rivals : "Fair share";
  }

  private static boolean isRace(FigureGroup figures) {
    boolean yesOrNo =
        figures.report().type().equals(Type.BOOL)
            && !figures.measures().get(0).isCompound()
            && figures.measures().get(0).kind() != Measure.Kind.SHARE;
    if (!yesOrNo
        || figures.isDistribution()
        || figures.factors().size() != 1
        || figures.find(Factor.Role.KEY) < 0
        || figures.readings().unit() != IntervalEstimate.Unit.CHANCE) {
      return false;
    }
    return FairShare.isOnePrize(total(figures));
  }

  /** The sum over the keys, in an average trial. */
  private static double total(FigureGroup figures) {
    return figures.cells().values().stream()
        .mapToDouble(
            cell ->
                cell.summary().share().value()
                    * cell.estimate().map(IntervalEstimate::value).orElse(0.0))
        .sum();
  }

  /** What every figure would be if all were alike. */
  private static double pooled(FigureGroup figures) {
    if (figures.measures().get(0).kind() == Measure.Kind.SHARE) {
      return figures.readings().cells().values().stream()
          .mapToDouble(IntervalEstimate::value)
          .average()
          .orElse(0);
    }
    return total(figures)
        / figures.reached().stream().mapToDouble(figure -> figure.share().value()).sum();
  }

  /** Whether the figure that an expect judges on this run can be read off this display. */
  public boolean shows(Expectation expectation, Run run) {
    return runs.stream()
            .anyMatch(
                own ->
                    own.settings().equals(run.settings()) && own.scenario().equals(run.scenario()))
        && measures.stream().anyMatch(measure -> shows(measure, expectation.measure()));
  }

  /** Whether a chart of one measure shows another. One of averages doesn't show a chance. */
  public static boolean shows(Measure charted, Measure wanted) {
    boolean sameReading =
        switch (charted.kind()) {
          case DISTRIBUTION -> wanted.kind() != Measure.Kind.SHARE;
          case CHANCE -> withoutKeys(charted).equals(withoutKeys(wanted));
          default -> charted.kind() == wanted.kind();
        };
    return sameReading
        && charted.report().equals(wanted.report())
        && KeyPatterns.includes(charted.key(), wanted.key());
  }

  private static String withoutKeys(Measure measure) {
    return measure.written().replaceAll("\\s|\\[.*?]", "");
  }

  /** As {@link #shows}, and the display has no other measure than the expect's. */
  public boolean measuresOnly(Expectation expectation, Run run) {
    return measures.size() == 1
        && measures
            .get(0)
            .written()
            .replace(" ", "")
            .equals(expectation.measure().written().replace(" ", ""))
        && shows(expectation, run);
  }

  /** With the expect's bounds shaded, if they apply to every figure of the chart. */
  public ViewExhibit against(Expectation expectation, Run run) {
    if (runs.size() > 1 || !measuresOnly(expectation, run)) {
      return this;
    }
    Plot chart = exhibit.plot();
    Guides guides = chart.guides().withTarget(Guides.expecting(expectation));
    return new ViewExhibit(exhibit.withPlot(chart.withGuides(guides)), measures, runs, fairShare);
  }
}
