package oddsmith.workbench.display;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.View;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.CheckShifts;
import oddsmith.reports.balance.ChangeExhibits;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.drawing.Svg;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.printouts.ComparisonPrintout;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/**
 * A run or a comparison, ready to show. Each figure is already text, as the command line words it,
 * so the page does no arithmetic and no rounding.
 */
public record ResultsMessage(Map<String, Object> facts, List<Exhibit> charts) {
  private static final int MOST_CHARTS = 24;

  public static ResultsMessage of(Run run, Setup setup) {
    SweepRuns survey = SweepRuns.ofOne(run).attributedTo(setup);
    ResultsMessage results = of(run, setup.game(), charts(survey, setup.game(), View::title));
    results.facts.put("answer", Answer.of(run, Focus.of(setup, List.of(run))).text());
    return results;
  }

  /** The run of a dice expression, whose title is the expression. */
  public static ResultsMessage ofDice(Run run, Game game) {
    List<Exhibit> charts = charts(SweepRuns.ofOne(run), game, view -> "The odds of " + run.title());
    return of(run, game, charts).noting(Attribution.ofExpression(run.title()));
  }

  private static ResultsMessage of(Run run, Game game, List<Exhibit> charts) {
    Map<String, Object> facts = facts(run, game);
    List<Map<String, Object>> figures = new ArrayList<>();
    for (Metric metric : Metric.allOf(run)) {
      IntervalEstimate estimate = metric.estimate().orElse(null);
      if (estimate != null) {
        Map<String, Object> figure = named(metric);
        figure.put("value", Numbers.value(estimate));
        figure.put("text", Numbers.withInterval(estimate));
        figures.add(figure);
      }
    }
    facts.put("figures", figures);
    return new ResultsMessage(facts, charts);
  }

  /** Until all the trials wanted are in, a verdict is only the verdict so far. */
  public static ResultsMessage of(
      ComparisonResult comparison, Setup base, Change change, long trialsWanted) {
    ComparisonResult.Variant variant = comparison.variants().get(0);
    Run after = variant.run();
    boolean early = !after.isExact() && after.trials() < trialsWanted;
    Map<String, Object> facts = facts(after, change.setup().game());
    CheckShifts checks = CheckShifts.of(base, early ? List.of() : List.of(change), comparison);
    Focus focus = Focus.of(base, comparison.runs());
    facts.put(
        "answer", Answer.of(comparison, variant, "“" + variant.name() + "”", focus, checks).text());
    facts.put("change", variant.name());
    facts.put("untouched", variant.untouched());
    facts.put("onlyBefore", variant.onlyBefore());
    facts.put("onlyAfter", variant.onlyAfter());
    facts.put(
        "differences",
        variant.differences().stream()
            .filter(ComparisonPrintout::isWorthARow)
            .map(one -> row(one, early))
            .toList());
    facts.put(
        "leaders", ChangeExhibits.leaders(variant).stream().map(one -> row(one, early)).toList());
    // The document rewords the change's name as a file's, which drops its minus signs.
    return new ResultsMessage(
        facts,
        ComparisonDocument.of(base, comparison, "").sections().stream()
            .skip(1)
            .flatMap(section -> section.exhibits().stream())
            .map(chart -> chart.withSubtitle(variant.name()))
            .toList());
  }

  /** With more said under each chart that is downloaded. */
  public ResultsMessage noting(String note) {
    List<Exhibit> noted = new ArrayList<>();
    for (Exhibit exhibit : charts) {
      Plot chart = exhibit.plot();
      noted.add(
          exhibit.withPlot(chart.withAttribution((chart.attribution() + " " + note).strip())));
    }
    return new ResultsMessage(facts, noted);
  }

  private static Map<String, Object> row(Difference difference, boolean early) {
    Map<String, Object> row = named(difference.metric());
    row.put("before", NumberText.compact(difference.before()));
    row.put("after", NumberText.compact(difference.after()));
    row.put("change", NumberText.change(difference));
    row.put("call", difference.verdict().written());
    boolean open = difference.verdict() == Difference.Call.TOO_CLOSE_TO_CALL;
    row.put("verdict", early && open ? "too close to call yet" : Labels.verdict(difference));
    return row;
  }

  private static Map<String, Object> facts(Run run, Game game) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("title", Labels.title(run));
    facts.put("exact", run.isExact());
    facts.put("trials", run.trials());
    facts.put("method", Labels.method(List.of(run)));
    facts.put("assumptions", run.assumptions().stream().map(ResultsMessage::written).toList());
    facts.put("caveats", game.outline().caveatsOf(List.of(run.scenario())));
    return facts;
  }

  private static String written(Setting setting) {
    return Labels.settings(List.of(setting));
  }

  private static Map<String, Object> named(Metric metric) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("name", metric.name());
    row.put("label", Labels.metric(metric));
    boolean share = metric.kind() == Metric.Kind.SHARE;
    row.put("headline", !share && metric.summary().figure().report().keyType() == null);
    row.put("outcome", metric.kind() == Metric.Kind.OUTCOME);
    if (!share && metric.summary().isConditional()) {
      row.put("among", "in " + NumberText.compact(metric.summary().share()) + " of trials");
    }
    return row;
  }

  /** The pack's views that need only this run, then one for each report that they leave out. */
  private static List<Exhibit> charts(SweepRuns survey, Game game, Function<View, String> title) {
    Run run = survey.first();
    List<View> views = new ArrayList<>();
    Set<String> shown = new HashSet<>();
    for (View view : game.outline().views()) {
      if (view.scenario().equals(run.scenario())
          && view.isOfOneRun()
          && view.measures().stream().allMatch(run::canRead)) {
        views.add(view);
        view.measures().forEach(measure -> shown.add(measure.report()));
      }
    }
    for (View view : DefaultViews.ofReports(game.book().scenario(run.scenario()))) {
      if (!view.measures().stream().allMatch(measure -> shown.contains(measure.report()))) {
        views.add(view);
      }
    }
    if (!views.stream().allMatch(view -> isOneNumber(view, run))) {
      views.removeIf(view -> isOneNumber(view, run));
    }
    return views.stream()
        .limit(MOST_CHARTS)
        .flatMap(
            view ->
                ViewExhibit.of(title.apply(view), view.measures(), view.style(), survey).stream())
        .map(ViewExhibit::exhibit)
        .toList();
  }

  /** The headline figures already say all that such a chart would. */
  private static boolean isOneNumber(View view, Run run) {
    return view.measures().size() == 1
        && view.measures().get(0).kind() == Measure.Kind.MEAN
        && run.summary(view.measures().get(0).report()).isPresent();
  }

  /** With the charts drawn to this width. */
  public Map<String, Object> message(int width) {
    Map<String, Object> message = new LinkedHashMap<>(facts);
    message.put("charts", charts.stream().map(chart -> drawn(chart, width)).toList());
    return message;
  }

  static Map<String, Object> drawn(Exhibit exhibit, int width) {
    return Map.of(
        "title", exhibit.title(),
        "lead", exhibit.lead(),
        "svg", Svg.of(exhibit.plot().draw(width), exhibit.description()),
        "headings", exhibit.listing().fullHeadings(),
        "labelColumns", exhibit.listing().labelColumns(),
        "rows", exhibit.listing().rows(),
        "remark", exhibit.listing().remark());
  }
}
