package oddsmith.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RowSpool;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.store.Json;
import oddsmith.reports.printouts.RunPrintout;
import oddsmith.reports.publish.TrialRows;
import tech.tablesaw.api.Table;

/**
 * What one scenario's reports came to. A <em>figure</em> is a report, or one key of a keyed report:
 * {@code survivors}, {@code relics[2]}.
 */
public final class Results {
  private final Setup setup;
  private final Method method;
  private final Run run;

  Results(Setup setup, Method method, Run run) {
    this.setup = setup;
    this.method = method;
    this.run = run;
  }

  /** Whether the scenario was solved, rather than sampled. */
  public boolean isExact() {
    return run.isExact();
  }

  /** How many trials were played; 0 where it is exact. */
  public long trials() {
    return run.trials();
  }

  /** How many of those trials the figures are over: fewer than all after {@link #where}. */
  public long kept() {
    return run.keptTrials();
  }

  /** The figures that some trial reaches, in order. */
  public List<String> figures() {
    return run.summaries().stream()
        .filter(Summary::reached)
        .map(summary -> summary.figure().name())
        .toList();
  }

  /** The names of the modeller's guesses that these results rest on. */
  public List<String> assumptions() {
    return run.assumptions().stream().map(Setting::name).toList();
  }

  /** The figures that missed a {@link Method#precision} because its trials ran out. */
  public List<String> unsettled() {
    return List.copyOf(run.unsettled());
  }

  /** How the seats played, as {@code --set} takes it. It is empty if the scenario has no choice. */
  public String played() {
    return run.lineup().written();
  }

  /** The mean of a figure, over the trials that reach it. A bool's mean is its chance. */
  public Estimate mean(String figure) {
    return measure("mean(" + figure + ")");
  }

  /** The chance that a test holds: {@code outcome == lost}, {@code hits > saves}. */
  public Estimate chance(String test) {
    return measure("chance(" + test + ")");
  }

  /**
   * Any measure that an {@code expect} takes, with no {@code [*]}: {@code sd(hits)}, {@code mean(a
   * - b given c > 0)}, {@code mean(a) / mean(b)}. One that needs more than these results hold
   * solves the scenario again, or plays the same trials again.
   */
  public Estimate measure(String measure) {
    return OddsmithException.around(
        () -> {
          Measure read = oneKey(setup, measure);
          Run able = run.canRead(read) ? run : again(setup.asking(List.of(read)));
          List<Reading> readings = able.readings(read);
          if (readings.isEmpty() || !readings.get(0).isReached()) {
            throw new OddsmithException("no trial reaches what `" + measure + "` reads");
          } else if (!readings.get(0).hasValue()) {
            throw new OddsmithException("`" + measure + "` divides by zero");
          }
          return new Estimate(readings.get(0).estimate());
        });
  }

  static Measure oneKey(Setup setup, String text) {
    Measure measure = setup.measure(text);
    if (measure.hasStar(setup.game().book().scenario(setup.scenario()).reports())) {
      throw new OddsmithException("`" + text + "` covers every key: name one");
    }
    return measure;
  }

  /** The results over just the trials that meet a condition, such as {@code mines[1] >= 2}. */
  public Results where(String condition) {
    Setup narrowed = setup.asking(setup.asked().keeping(condition));
    return OddsmithException.around(() -> new Results(narrowed, method, again(narrowed)));
  }

  /**
   * The results for each value of a figure, in order, as {@code --by} gives them. The keys are as a
   * pack would write them: {@code lost}, {@code 3}, or {@code 10..14} where it takes many values.
   * The trials that don't report the figure are under {@code not reported}.
   */
  public Map<String, Results> by(String figure) {
    return OddsmithException.around(
        () -> {
          Map<String, Results> groups = new LinkedHashMap<>();
          for (Group group :
              again(setup.asking(setup.asked().splitBy(figure))).answers().groups()) {
            groups.put(
                group.written(),
                new Results(
                    setup.asking(
                        setup.asked().keeping(Group.condition(group.by(), group.values(), null))),
                    method,
                    group.run()));
          }
          return Collections.unmodifiableMap(groups);
        });
  }

  /**
   * A new table with a row for each trial, as {@code --rows} writes them: {@code trial}, and then a
   * column for each figure. The trials are played again; exact results are sampled for it.
   */
  public Table rows() {
    return OddsmithException.around(() -> rows(setup, method, options()));
  }

  static Table rows(Setup setup, Method method, RunOptions options) {
    try (RowSpool spool = new RowSpool(setup)) {
      RunOptions sampled =
          options.choice() == RunOptions.Choice.EXACT
              ? RunOptions.automatic(options.seed())
              : options;
      return new TrialRows(method.runner().sample(setup, sampled, spool), spool).table();
    }
  }

  private Run again(Setup asked) {
    return method.runner().run(asked, options());
  }

  /** The options that give these trials again. */
  RunOptions options() {
    return run.isExact() ? method.runOptions() : RunOptions.trials(run.trials(), run.seed());
  }

  /**
   * A new table with a row for each number, as {@code --format csv} has them. Its columns are
   * {@code report}, {@code statistic}, {@code outcome}, {@code value}, {@code low}, {@code high},
   * {@code fraction}, {@code method} and {@code trials}.
   */
  public Table table() {
    return Printouts.table(run.scenario(), printout());
  }

  /** The very text that {@code oddsmith run --format json} prints. */
  public String json() {
    return Json.text(printout().json());
  }

  /** For people, as the command line shows it, in no fixed form. */
  @Override
  public String toString() {
    return printout().text();
  }

  private RunPrintout printout() {
    return new RunPrintout(run, setup.caveats(), Focus.of(setup, List.of(run)), true);
  }
}
