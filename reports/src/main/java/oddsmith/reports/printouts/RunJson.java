package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Range;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Selection;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Outcome;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.printouts.JsonParts.Interval;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** A run, as the JSON of several commands holds it. A component that is null has no key. */
record RunJson(
    Header header,
    String scenario,
    String method,
    @Nullable Long trials,
    @Nullable Long seed,
    @Nullable Double unresolved,
    @Nullable Boolean rounded,
    @Nullable WhereJson where,
    @Nullable List<String> unsettled,
    Map<String, Object> settings,
    @Nullable List<String> assumptions,
    @Nullable Map<String, MeasureJson> measures,
    Map<String, FigureJson> reports,
    @Nullable ByJson by,
    @Nullable List<String> caveats,
    @Nullable String expression) {

  /** The trials are those kept, and the interval is that of their share. */
  record WhereJson(String condition, @Nullable Long trials, double share, Interval ofShare) {}

  /** The trials are those of its rarest term, where that isn't all that were kept. */
  record MeasureJson(
      double value, Interval interval, @Nullable Long trials, @Nullable String remark) {}

  record ByJson(String report, List<GroupJson> groups) {}

  /** It has a value, or a range, or neither if its trials don't report the figure. */
  record GroupJson(
      @Nullable Object value,
      @Nullable Integer from,
      @Nullable Integer to,
      WhereJson where,
      @Nullable Map<String, MeasureJson> measures,
      Map<String, FigureJson> reports) {}

  record FigureJson(
      double share,
      @Nullable Double shareLow,
      @Nullable Double shareHigh,
      @Nullable String shareFraction,
      @Nullable Double mean,
      @Nullable Interval ofMean,
      @Nullable Double sd,
      @Nullable Map<String, Long> percentiles,
      List<OutcomeJson> distribution) {}

  record OutcomeJson(
      Object value,
      double chance,
      Interval ofChance,
      @Nullable Double atLeast,
      @Nullable Double atMost) {}

  static RunJson of(Run run) {
    return of(run, List.of(), null);
  }

  /** With an expression, each outcome also has its chances of at least and at most. */
  static RunJson of(Run run, List<String> caveats, @Nullable String expression) {
    Selection kept = run.answers().kept();
    List<Group> groups = run.answers().groups();
    return new RunJson(
        new Header(run.pack()),
        run.scenario(),
        Labels.methodName(run),
        run.isExact() ? null : run.trials(),
        run.isExact() ? null : run.seed(),
        run.unresolved() > 0 ? run.unresolved() : null,
        run.rounded() ? true : null,
        kept == null ? null : where(kept),
        JsonParts.unlessEmpty(run.unsettled()),
        JsonParts.settings(run.settings()),
        JsonParts.unlessEmpty(run.assumptions().stream().map(Setting::name).toList()),
        measures(run),
        figures(run, expression != null),
        groups.isEmpty()
            ? null
            : new ByJson(groups.get(0).by().name(), groups.stream().map(RunJson::group).toList()),
        JsonParts.unlessEmpty(caveats),
        expression);
  }

  private static WhereJson where(Selection kept) {
    return new WhereJson(
        kept.condition(),
        kept.share().exact() ? null : kept.trials(),
        kept.share().value(),
        new Interval(kept.share()));
  }

  private static GroupJson group(Group group) {
    Range values = group.values();
    Range several = values != null && values.size() > 1 ? values : null;
    return new GroupJson(
        values == null || several != null ? null : group.by().outcome(values.low()).plain(),
        several == null ? null : several.low(),
        several == null ? null : several.high(),
        where(group.selection()),
        measures(group.run()),
        figures(group.run(), false));
  }

  private static @Nullable Map<String, MeasureJson> measures(Run run) {
    Map<String, MeasureJson> measures = new LinkedHashMap<>();
    for (Reading one : run.answers().listed()) {
      measures.put(
          one.name(),
          new MeasureJson(
              one.hasValue() ? one.estimate().value() : Double.NaN,
              one.hasValue()
                  ? new Interval(one.estimate())
                  : new Interval(Double.NaN, Double.NaN, null),
              run.isExact()
                  ? null
                  : one.rarest().map(rarest -> rarest.totalWeight().longValueExact()).orElse(null),
              one.remark().isEmpty() ? null : one.remark()));
    }
    return run.answers().asked().measures().isEmpty() ? null : measures;
  }

  private static Map<String, FigureJson> figures(Run run, boolean cumulative) {
    Map<String, FigureJson> figures = new LinkedHashMap<>();
    for (Summary summary : run.answers().keptNothing() ? List.<Summary>of() : run.summaries()) {
      figures.put(summary.figure().name(), figure(summary, cumulative && summary.isInt()));
    }
    return figures;
  }

  private static FigureJson figure(Summary summary, boolean cumulative) {
    List<OutcomeJson> outcomes = new ArrayList<>();
    for (Outcome one : summary.distribution()) {
      outcomes.add(
          new OutcomeJson(
              one.value().plain(),
              one.chance().value(),
              new Interval(one.chance()),
              cumulative ? one.atLeast().value() : null,
              cumulative ? one.atMost().value() : null));
    }
    Interval share = summary.isConditional() ? new Interval(summary.share()) : null;
    IntervalEstimate mean = summary.hasMean() ? summary.mean() : null;
    return new FigureJson(
        summary.share().value(),
        share == null ? null : share.low(),
        share == null ? null : share.high(),
        share == null ? null : share.fraction(),
        mean == null ? null : mean.value(),
        mean == null ? null : new Interval(mean),
        mean == null ? null : summary.sd().value(),
        summary.reached() && summary.isInt() ? percentiles(summary) : null,
        outcomes);
  }

  private static Map<String, Long> percentiles(Summary summary) {
    Map<String, Long> percentiles = new LinkedHashMap<>();
    for (int percent : DistributionTable.PERCENTILES) {
      percentiles.put(Integer.toString(percent), (long) summary.percentile(percent).value());
    }
    return percentiles;
  }
}
