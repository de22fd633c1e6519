package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Outcome;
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
    @Nullable List<String> unsettled,
    Map<String, Object> settings,
    @Nullable List<String> assumptions,
    Map<String, FigureJson> reports,
    @Nullable List<String> caveats,
    @Nullable String expression) {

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
    Map<String, FigureJson> reports = new LinkedHashMap<>();
    for (Summary summary : run.summaries()) {
      reports.put(summary.figure().name(), figure(summary, expression != null && summary.isInt()));
    }
    return new RunJson(
        new Header(run.pack()),
        run.scenario(),
        Labels.methodName(run),
        run.isExact() ? null : run.trials(),
        run.isExact() ? null : run.seed(),
        run.unresolved() > 0 ? run.unresolved() : null,
        run.rounded() ? true : null,
        JsonParts.unlessEmpty(run.unsettled()),
        JsonParts.settings(run.settings()),
        JsonParts.unlessEmpty(run.assumptions().stream().map(Setting::name).toList()),
        reports,
        JsonParts.unlessEmpty(caveats),
        expression);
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
