package oddsmith.workbench.jobs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.wording.Labels;

/**
 * What forms offer for the scenario as it is set. A report's keys are known only once it is played,
 * so a few trials are, and none of their figures is shown.
 */
public final class FormLists {
  private static final int PILOT_TRIALS = 256;
  private static final int MOST_ITEMS = 2_000;

  /** A scenario that reaches more rules than this makes the usual trials a long wait. */
  private static final int MANY_RULES = 100;

  private static final int PICKED_IF_SLOW = 4;
  private static final int PICKED = 12;

  private final ToolJob job;
  private final Program program;
  private final Run pilot;
  private final boolean slow;

  public FormLists(ToolJob job) {
    this.job = job;
    program = job.setup().program();
    // The page's own run shares code in this way, so the pilot finds it compiled.
    List<String> names = program.settings().stream().map(Setting::name).toList();
    job.game().samplers().vary(program.scenario(), names);
    pilot = job.runner().run(job.byHabit(), RunOptions.automatic(PILOT_TRIALS, job.seed()));
    slow = !pilot.isExact() && ControlFlow.reachableFrom(program.entry()).size() > MANY_RULES;
  }

  public ToolJob job() {
    return job;
  }

  public Program program() {
    return program;
  }

  public Run pilot() {
    return pilot;
  }

  /** Whether the scenario is sampled, and large. */
  public boolean isSlow() {
    return slow;
  }

  /** The settings that the scenario reads. */
  public List<Setting> settings() {
    return program.settings().stream()
        .filter(
            one ->
                one.kind() == Setting.Kind.INPUT
                    || one.kind() == Setting.Kind.PLAY
                    || program.settingsRead().contains(one.name()))
        .toList();
  }

  /** Those of these kinds that can be varied, in the order of the kinds. There is at least one. */
  public List<Variable> variables(Variable.Purpose purpose, Setting.Kind... kinds) {
    int picked =
        purpose == Variable.Purpose.SEARCH ? Integer.MAX_VALUE : slow ? PICKED_IF_SLOW : PICKED;
    List<Variable> all =
        Stream.of(kinds)
            .flatMap(kind -> settings().stream().filter(one -> one.kind() == kind))
            .flatMap(one -> Variable.allOf(one, purpose, picked).stream())
            .limit(MOST_ITEMS)
            .toList();
    if (all.isEmpty()) {
      throw new DiagnosticException(
          "this scenario has no number, switch or list of choices to vary");
    }
    return all;
  }

  /** Each mean and chance, with the goal's first. There is at least one. */
  public List<Metric> metrics() {
    Goal goal = program.goal();
    List<Metric> all =
        pilot.summaries().stream()
            .filter(Summary::reached)
            .sorted(
                Comparator.comparing(
                    one ->
                        goal == null || !one.figure().report().name().equals(goal.report().name())))
            .flatMap(one -> Metric.valuesOf(one).stream())
            .limit(MOST_ITEMS)
            .toList();
    if (all.isEmpty()) {
      throw new DiagnosticException("this scenario reports nothing");
    }
    return all;
  }

  public List<Testable> measures() {
    return metrics().stream().map(FormLists::measure).toList();
  }

  public static Testable measure(Metric metric) {
    String written =
        metric.kind() == Metric.Kind.OUTCOME
            ? "chance(" + metric.figureName() + " == " + metric.member() + ")"
            : "mean(" + metric.figureName() + ")";
    String unit = metric.unit() == IntervalEstimate.Unit.CHANCE ? "%" : "";
    return new Testable(written, Labels.metric(metric), group(metric), unit);
  }

  /** A report with several figures or values has a heading of its own in a menu. */
  public static String group(Metric metric) {
    Report report = metric.summary().figure().report();
    return report.keyType() != null || metric.kind() == Metric.Kind.OUTCOME ? report.label() : "";
  }

  /** The menu of which reports to keep, as {@code --report} takes them. */
  public ToolField reports() {
    return reports("The main reports");
  }

  /** The same, with these words for choosing none. */
  public ToolField reports(String unchosen) {
    List<ToolField.Item> items = new ArrayList<>(List.of(new ToolField.Item("", unchosen)));
    program.reports().forEach(one -> items.add(new ToolField.Item(one.name(), one.label())));
    Goal goal = program.goal();
    return ToolField.menu("report", "Show", items).value(goal == null ? "" : goal.report().name());
  }

  /** The menu that {@link ToolJob#inFull} reads. */
  public static ToolField detail() {
    List<ToolField.Item> items =
        List.of(new ToolField.Item("", "Brief"), new ToolField.Item("all", "In full"));
    return ToolField.menu(ToolJob.DETAIL, "Detail", items).folded();
  }

  /** These fields, and then the menu of trials unless the scenario is solved. */
  public List<ToolField> andTrials(ToolField... fields) {
    List<ToolField> all = new ArrayList<>(List.of(fields));
    if (!pilot.isExact()) {
      all.add(trials());
    }
    return all;
  }

  /** The menu that {@link ToolJob#trials} reads. It starts at the page's number, or a quick one. */
  public ToolField trials() {
    long usual = job.request().options().trials();
    if (usual == RunOptions.DEFAULT_TRIALS) {
      usual = program.players().any(Play.THINK) ? 500 : slow ? 2_000 : usual;
    }
    List<ToolField.Item> items =
        LongStream.of(usual, 500, 2_000, 10_000, RunOptions.DEFAULT_TRIALS, 1_000_000)
            .sorted()
            .distinct()
            .mapToObj(count -> new ToolField.Item(Long.toString(count), Spelling.number(count)))
            .toList();
    return ToolField.menu(ToolJob.TRIALS, "Trials", items)
        .value(Long.toString(usual))
        .hint(
            "For each case that can't be solved. More take longer, and show smaller differences.");
  }
}
