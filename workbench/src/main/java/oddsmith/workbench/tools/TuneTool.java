package oddsmith.workbench.tools;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.FairShare;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.reports.balance.TuningDocument;
import oddsmith.reports.printouts.TuningPrintout;
import oddsmith.reports.tuning.TuningText;
import oddsmith.reports.wording.Labels;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Testable;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;
import oddsmith.workbench.jobs.Variable;
import oddsmith.workbench.live.RunRequest;

/** {@code tune}, with a button that applies each way that it finds. */
final class TuneTool implements Tool {
  private static final int MOST_ROWS = 12;

  /** A number with less, such as how many are playing, is seldom the one to move. */
  private static final int ROOM_TO_MOVE = 4;

  private static final String ABOUT = "{m} = {a}";
  private static final String BETWEEN = "{m} between {a} and {b}";
  private static final String HIGHEST = "highest {m}";
  private static final String LOWEST = "lowest {m}";
  private static final List<Testable.Relation> RELATIONS =
      List.of(
          new Testable.Relation("is about", ABOUT),
          new Testable.Relation("is between", BETWEEN),
          new Testable.Relation("is at least", "{m} >= {a}"),
          new Testable.Relation("is at most", "{m} <= {a}"),
          new Testable.Relation("is as high as can be", HIGHEST),
          new Testable.Relation("is as low as can be", LOWEST));

  @Override
  public Card card() {
    return new Card(
        "tune",
        Toolbox.BALANCE,
        "Balance it for me",
        "The smallest change of some settings that gives the results you want.",
        "Search");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<Variable> knobs =
        lists.variables(
            Variable.Purpose.SEARCH, Setting.Kind.PARAM, Setting.Kind.INPUT, Setting.Kind.RULING);
    Variable first =
        knobs.stream()
            .filter(one -> one.run() != null && one.run().to() - one.run().from() >= ROOM_TO_MOVE)
            .findFirst()
            .orElse(knobs.get(0));
    ToolField targets = ToolField.tests("target", "So that", measures(lists), RELATIONS);
    List<Expectation> checks = lists.job().game().outline().expectations();
    boolean checked =
        checks.stream().anyMatch(one -> one.scenario().equals(lists.program().scenario()));
    List<ToolField> fields = new ArrayList<>();
    fields.add(ToolField.varied("It may move", knobs, List.of(first)).rows(1, MOST_ROWS));
    fields.add(
        (checked && !lists.isSlow() ? targets : targets.value(List.of(usualTarget(lists))))
            .rows(checks.isEmpty() ? 1 : 0, MOST_ROWS)
            .whenEmpty(
                "The pack's own checks pass: "
                    + Labels.some(checks.stream().map(one -> "“" + one.label() + "”").toList(), 3)
                    + "."));
    if (!lists.pilot().isExact()) {
      List<ToolField.Item> budgets =
          List.of(
              new ToolField.Item("", "As long as suits this game"),
              new ToolField.Item("100000", "About 100,000 trials"),
              new ToolField.Item("1000000", "About 1,000,000 trials"),
              new ToolField.Item("10000000", "About 10,000,000 trials"));
      fields.add(
          ToolField.menu("budget", "Search for", budgets)
              .value(lists.isSlow() ? "100000" : "")
              .hint("Stop gives the best so far."));
    }
    return fields;
  }

  /** Each measure, after one for all the keys of its report. */
  private static List<Testable> measures(FormLists lists) {
    Set<Testable> all = new LinkedHashSet<>();
    for (Metric metric : lists.metrics()) {
      Testable one = FormLists.measure(metric);
      Report report = metric.summary().figure().report();
      if (report.keyType() != null && metric.kind() == Metric.Kind.MEAN) {
        all.add(
            new Testable(
                ofAllKeys(report), report.label() + ", each of them", one.group(), one.unit()));
      }
      all.add(one);
    }
    return List.copyOf(all);
  }

  private static String ofAllKeys(Report report) {
    return "mean(" + report.nameOfAll() + ")";
  }

  /** Fair shares where seats compete, an even chance of anything else, or else the most. */
  private static Testable.Row usualTarget(FormLists lists) {
    Metric metric = lists.metrics().get(0);
    Report report = metric.summary().figure().report();
    if (FairShare.of(lists.pilot(), report.name()).isPresent()) {
      long keys =
          lists.metrics().stream()
              .filter(
                  one ->
                      one.summary().figure().report().equals(report)
                          && !one.summary().isConditional())
              .count();
      long fair =
          Math.round(
              keys > 1
                  ? 100.0 / keys
                  : 100 * FairShare.of(lists.pilot(), report.name()).orElseThrow());
      return new Testable.Row(
          ofAllKeys(report),
          BETWEEN,
          Long.toString(Math.max(0, fair - 3)),
          Long.toString(fair + 3));
    }
    String measure = FormLists.measure(metric).value();
    Goal goal = lists.program().goal();
    return metric.unit() == IntervalEstimate.Unit.CHANCE
        ? new Testable.Row(measure, ABOUT, "50", "")
        : new Testable.Row(measure, goal == null || goal.highest() ? HIGHEST : LOWEST, "", "");
  }

  @Override
  public ToolResult run(ToolJob job) {
    TuningProblem problem =
        TuningProblem.parse(job.setup(), job.all("over"), job.all("target"), Margin.OF_VERDICTS);
    long budget = job.count("budget", RunRequest.MOST_TRIALS);
    Tuning tuning = Tuning.of(problem, job.options(), budget, job.runner());
    // A search that was stopped still has its best so far to write up.
    boolean stopped = Thread.interrupted();
    CommandWords command = job.command("tune", job.setup(), "over", "target", "budget");
    TuningText text = new TuningText(tuning);
    ToolResult result =
        stopped || tuning.account().interrupted()
            ? ToolResult.of(new TuningPrintout(tuning), command, job)
                .withCommandNote("It goes on to the end of the search.")
            : ToolResult.ofReport(
                    TuningDocument.of(tuning, command.ofReport()), command, job, false)
                .withFigures(new TuningPrintout(tuning), job);
    for (int way = 0; way < tuning.ways().size() && !tuning.changesNothing(); way++) {
      List<Integer> levels = tuning.ways().get(way).levels();
      Map<String, String> moves = new LinkedHashMap<>();
      for (int knob : problem.moved(levels)) {
        moves.put(problem.knobs().get(knob).name(), problem.values(levels).get(knob));
      }
      String what =
          tuning.ways().size() == 1 ? "this change" : Labels.inSentence(text.heading(way));
      boolean misses = tuning.ways().get(way).verdict() == Verdict.FAIL;
      result.withAction("set", "Apply " + what + (misses ? " anyway" : ""), moves);
    }
    return result;
  }
}
