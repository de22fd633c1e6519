package oddsmith.experiments.regression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Lineup;
import oddsmith.experiments.regression.Baseline.Entry;
import oddsmith.experiments.regression.Baseline.Recording;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Summary;

/** Holds one scenario's run against its baseline: an equivalence test for each figure. */
final class BaselineComparison implements SequentialCheck {
  /** Keeps a drift of just the tolerance from failing on the last bit of a double. */
  private static final double ROUNDING = 1 + 1e-9;

  private final Recording recording;
  private final Margin tolerance;
  private final double alpha;

  BaselineComparison(Recording recording, Margin tolerance, double alpha) {
    this.recording = recording;
    this.tolerance = tolerance;
    this.alpha = alpha;
  }

  /** The failure for a scenario or report that only one of the pack and the baseline has. */
  static CheckResult mismatch(String scenario, String report, String what) {
    return new CheckResult(
        label(scenario, report),
        scenario,
        null,
        "as in the baseline",
        Verdict.FAIL,
        List.of(),
        0,
        what,
        Lineup.NONE);
  }

  private static String label(String scenario, String figure) {
    return ("baseline: " + scenario + " " + figure).strip();
  }

  @Override
  public List<CheckResult> answer(Run run) {
    List<CheckResult> results = new ArrayList<>();
    Map<String, String> unmatched = new LinkedHashMap<>(recording.reports());
    for (Report report : run.reports()) {
      String was = unmatched.remove(report.name());
      String now = GuardedMetrics.kindOf(report);
      if (now.equals(was)) {
        judgeReport(run, report, results);
      } else {
        String what = was == null ? "appeared" : "changed from " + was + " to " + now;
        results.add(mismatch(run.scenario(), report.name(), "the report has " + what));
      }
    }
    for (String name : unmatched.keySet()) {
      results.add(mismatch(run.scenario(), name, "the report has vanished"));
    }
    return results;
  }

  private void judgeReport(Run run, Report report, List<CheckResult> results) {
    Map<String, Summary> summaries = new LinkedHashMap<>();
    for (Summary summary : run.summaries()) {
      if (summary.figure().report().name().equals(report.name())) {
        summaries.put(summary.figure().name(), summary);
      }
    }
    // A key can be missing from either side by luck alone, so it is its share that is compared.
    String prefix = "share(" + report.name() + "[";
    for (String name : recording.figures().keySet()) {
      if (name.startsWith(prefix) && name.endsWith("])")) {
        String key = name.substring(prefix.length(), name.length() - 2);
        Optional<Figure> figure = KeyPatterns.figure(key, report);
        if (figure.isPresent()) {
          summaries.computeIfAbsent(figure.get().name(), unused -> run.unreached(figure.get()));
        } else {
          results.add(
              mismatch(run.scenario(), report.name() + "[" + key + "]", "the key has vanished"));
        }
      }
    }
    summaries.values().forEach(summary -> judgeFigure(run, summary, results));
  }

  private void judgeFigure(Run run, Summary summary, List<CheckResult> results) {
    String prefix = summary.figure().name() + "=";
    Set<String> outcomes = new LinkedHashSet<>();
    if (summary.isEnum()) {
      recording.figures().keySet().stream()
          .filter(n -> n.startsWith(prefix))
          .forEach(outcomes::add);
    }
    boolean allOutcomesKnown =
        !outcomes.isEmpty() && !recording.unguarded().contains(summary.figure().name());
    boolean keyed = summary.figure().keyValue().isPresent();
    for (Metric metric : GuardedMetrics.metricsOf(summary)) {
      outcomes.remove(metric.name());
      Entry entry = recording.figures().get(metric.name());
      if (entry == null
          && metric.kind() == Metric.Kind.SHARE
          && (keyed || summary.isConditional())) {
        entry = implied(keyed ? 0 : 1);
      } else if (entry == null && metric.kind() == Metric.Kind.OUTCOME && allOutcomesKnown) {
        entry = implied(0);
      }
      if (entry != null) {
        results.add(judge(run, metric, entry));
      }
    }
    outcomes.forEach(
        name -> results.add(mismatch(run.scenario(), name, "the outcome has vanished")));
  }

  /** The share of a figure that the baseline's trials all reached, or none did. */
  private Entry implied(double share) {
    double error = recording.trials() == 0 ? 0 : BaselineRecorder.UNSEEN / recording.trials();
    return new Entry(
        share,
        Math.max(0, share - error),
        Math.min(1, share + error),
        Math.max(tolerance.given() ? tolerance.ofChance() : 0, 4 * error),
        null);
  }

  private CheckResult judge(Run run, Metric metric, Entry entry) {
    Unit unit = metric.unit();
    IntervalEstimate was =
        recording.trials() == 0
            ? IntervalEstimate.solved(unit, entry.value())
            : IntervalEstimate.sampled(unit, entry.value(), entry.low(), entry.high());
    String test =
        "within "
            + Numbers.plain(entry.tolerance(), unit == Unit.CHANCE ? Unit.POINTS : unit)
            + " of "
            + Numbers.value(was);
    Optional<IntervalEstimate> bounds = GuardedMetrics.bounds(run, metric, alpha);
    Verdict verdict = run.isExact() ? Verdict.FAIL : Verdict.UNDECIDED;
    List<Finding> findings = List.of();
    String remark = "no trial reaches it now";
    if (bounds.isPresent()) {
      verdict = verdict(bounds.get(), entry);
      findings =
          List.of(
              new Finding(
                  metric.summary().figure(),
                  metric.estimate().orElseThrow(),
                  bounds.get(),
                  verdict));
      remark = verdict == Verdict.UNDECIDED ? "too near the tolerance to tell" : "";
    }
    return new CheckResult(
        label(run.scenario(), metric.name()),
        run.scenario(),
        null,
        test,
        verdict,
        findings,
        run.trials(),
        remark,
        Lineup.NONE);
  }

  private static Verdict verdict(IntervalEstimate now, Entry was) {
    if (was.tolerance() == 0
        && now.unit() == Unit.CHANCE
        && (was.value() == 0 || was.value() == 1)) {
      // No trials could prove that it is still impossible, or certain, but one can disprove it.
      return now.value() == was.value() ? Verdict.PASS : Verdict.FAIL;
    }
    double allowed = was.tolerance() * ROUNDING;
    if (now.low() - was.high() > allowed || was.low() - now.high() > allowed) {
      return Verdict.FAIL;
    }
    boolean near = now.high() - was.low() <= allowed && was.high() - now.low() <= allowed;
    return near ? Verdict.PASS : Verdict.UNDECIDED;
  }

  /** The figures that this run reached, or the baseline did, but whose values it doesn't hold. */
  @Override
  public List<String> unguarded(Run run) {
    Set<String> names = new LinkedHashSet<>(recording.unguarded());
    for (Summary summary : run.summaries()) {
      if (summary.reached()
          && recording.reports().containsKey(summary.figure().report().name())
          && Metric.valuesOf(summary).stream()
              .noneMatch(one -> recording.figures().containsKey(one.name()))) {
        names.add(summary.figure().name());
      }
    }
    return names.stream().map(name -> run.scenario() + " " + name).toList();
  }

  /** One failure settles a scenario, but a mean's only counts after a million trials. */
  @Override
  public boolean wantsMoreTrials(Run run, List<CheckResult> soFar) {
    boolean open = false;
    boolean failed = false;
    for (CheckResult result : soFar) {
      boolean measured = result.deciding().isPresent();
      boolean amount = measured && result.deciding().get().estimate().unit() == Unit.AMOUNT;
      if (result.verdict() == Verdict.FAIL && amount && run.trials() < PrecisionRule.PATIENCE) {
        return true;
      }
      failed |= result.verdict() == Verdict.FAIL;
      open |= result.verdict() == Verdict.UNDECIDED;
    }
    return open && !(failed && run.trials() >= PrecisionRule.PATIENCE);
  }
}
