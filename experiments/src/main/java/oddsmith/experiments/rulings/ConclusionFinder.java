package oddsmith.experiments.rulings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.DeepStack;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.ExpectationCheck;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.ConfidenceSequence;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Summary;

/** Draws three kinds of conclusion: expectations, who leads and trails, and what stays put. */
final class ConclusionFinder {
  private final Runner runner;
  private final Setup base;
  private final ComparisonResult comparison;
  private final RunOptions options;
  private final List<Conclusion> conclusions = new ArrayList<>();
  private final List<String> notTried = new ArrayList<>();
  private final double alpha;

  ConclusionFinder(Runner runner, Setup base, ComparisonResult comparison, RunOptions options) {
    this.runner = runner;
    this.base = base;
    this.comparison = comparison;
    this.options = options;
    List<Expectation> expectations = new ArrayList<>(base.game().outline().expectations());
    expectations.removeIf(
        one ->
            !one.scenario().equals(base.scenario())
                || !(base.reports().isEmpty()
                    || one.measure().isCompound()
                    || base.reports().contains(one.measure().report())));
    int claims = expectations.size() + comparison.base().reports().size();
    alpha =
        ComparisonResult.FALSE_ALARMS / Math.max(1, claims) / (comparison.variants().size() + 1);
    if (!comparison.variants().isEmpty()) {
      expectations.forEach(this::weigh);
      for (Report report : comparison.base().reports()) {
        weighExtreme(report, 1, "highest");
        weighExtreme(report, -1, "lowest");
        weighSteadiness(report);
      }
    }
  }

  List<Conclusion> all() {
    return List.copyOf(conclusions);
  }

  List<String> notTried() {
    return List.copyOf(notTried);
  }

  private void weigh(Expectation expectation) {
    Setup own = base.with(expectation.settings()).needing(List.of(expectation.measure()));
    Program program = own.program();
    Function<Variant, Run> runOf = Variant::run;
    Run first = comparison.base();
    if (!values(program.settings()).equals(values(first.settings()))
        || !first.canRead(expectation.measure())) {
      Optional<Run> exact =
          DeepStack.call(() -> Runner.solve(own, program, RunOptions.automatic(1)));
      if (exact.isEmpty()) {
        notTried.add(expectation.label());
        return;
      }
      first = exact.get();
      runOf =
          variant ->
              runner.run(
                  own.with(Settings.parse(variant.name())).with(expectation.settings()),
                  RunOptions.automatic(options.seed()));
    }
    ExpectationCheck expect = new ExpectationCheck(expectation, alpha);
    Verdict usual = expect.judge(first).verdict();
    Function<Variant, Run> runs = runOf;
    Verdict claimed = usual == Verdict.FAIL ? Verdict.FAIL : Verdict.PASS;
    conclude(
        "\"" + expectation.label() + "\" " + (claimed == Verdict.PASS ? "passes" : "fails"),
        usual == Verdict.UNDECIDED,
        variant -> {
          Verdict verdict = expect.judge(runs.apply(variant)).verdict();
          return verdict == Verdict.UNDECIDED ? verdict : truth(verdict == claimed);
        });
  }

  private static List<String> values(List<Setting> settings) {
    return settings.stream().map(setting -> setting.value().written()).toList();
  }

  private void weighExtreme(Report report, int direction, String word) {
    Map<String, IntervalEstimate> means = means(comparison.base(), report);
    for (String figure : means.keySet()) {
      if (means.size() > 1 && leads(figure, means, direction) == Verdict.PASS) {
        conclude(
            "\"" + report.label() + "\" is " + word + " for " + key(figure),
            false,
            variant -> leads(figure, means(variant.run(), report), direction));
      }
    }
  }

  private String key(String name) {
    return comparison.base().summary(name).orElseThrow().figure().keyInWords();
  }

  private Map<String, IntervalEstimate> means(Run run, Report report) {
    Measure mean = new Measure(Measure.Kind.MEAN, report.name(), null, value -> true, "");
    Map<String, IntervalEstimate> means = new LinkedHashMap<>();
    for (Summary summary : run.summaries(mean)) {
      if (summary.hasMean()) {
        double part = alpha * ConfidenceSequence.partForKey(summary.figure());
        means.put(
            summary.figure().name(), ConfidenceSequence.of(summary, mean, part).orElseThrow());
      }
    }
    return means;
  }

  private static Verdict leads(String figure, Map<String, IntervalEstimate> means, int direction) {
    IntervalEstimate own = means.get(figure);
    if (own == null) {
      return Verdict.UNDECIDED;
    }
    Verdict verdict = Verdict.PASS;
    for (Map.Entry<String, IntervalEstimate> rival : means.entrySet()) {
      IntervalEstimate upper = direction > 0 ? own : rival.getValue();
      IntervalEstimate lower = direction > 0 ? rival.getValue() : own;
      if (!rival.getKey().equals(figure) && upper.low() <= lower.high()) {
        verdict = verdict.worse(upper.high() <= lower.low() ? Verdict.FAIL : Verdict.UNDECIDED);
      }
    }
    return verdict;
  }

  /** Said only where it is so under every reading: the ranking already shows what moves. */
  private void weighSteadiness(Report report) {
    double widest = 0;
    Unit unit = Unit.POINTS;
    for (Variant variant : comparison.variants()) {
      for (Difference difference : variant.differences()) {
        Metric metric = difference.metric();
        if (metric.summary().figure().report().name().equals(report.name())) {
          if (!difference.withinMargin()) {
            return;
          } else if (metric.kind() != Metric.Kind.SHARE) {
            widest = Math.max(widest, difference.margin());
            unit = difference.change().unit();
          }
        }
      }
    }
    if (widest > 0) {
      String claim =
          "\""
              + report.label()
              + "\""
              + (report.keyType() == null
                  ? ""
                  : " for each " + report.keyLabel().toLowerCase(Locale.ROOT))
              + " moves by no more than "
              + Numbers.margin(widest, unit);
      conclude(claim, false, variant -> Verdict.PASS);
    }
  }

  private static Verdict truth(boolean holds) {
    return holds ? Verdict.PASS : Verdict.FAIL;
  }

  private void conclude(String claim, boolean unsureAtFirst, Function<Variant, Verdict> test) {
    List<String> overturned = new ArrayList<>();
    List<String> unsure =
        new ArrayList<>(unsureAtFirst ? List.of("the readings in use") : List.of());
    for (Variant variant : comparison.variants()) {
      Verdict verdict = test.apply(variant);
      if (verdict != Verdict.PASS) {
        (verdict == Verdict.FAIL ? overturned : unsure).add(variant.name());
      }
    }
    conclusions.add(new Conclusion(claim, List.copyOf(overturned), List.copyOf(unsure)));
  }
}
