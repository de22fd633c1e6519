package oddsmith.api;

import java.util.List;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.store.Json;
import oddsmith.reports.printouts.RunPrintout;
import tech.tablesaw.api.Table;

/**
 * What one scenario's reports came to. A <em>figure</em> is a report, or one key of a keyed report:
 * {@code survivors}, {@code relics[2]}.
 */
public final class Results {
  private final Game game;
  private final Run run;

  Results(Game game, Run run) {
    this.game = game;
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

  /** The chance that a test of one figure holds: {@code outcome == lost}, {@code hits >= 3}. */
  public Estimate chance(String test) {
    return measure("chance(" + test + ")");
  }

  /**
   * Any measure that an {@code expect} takes, of one figure: {@code sd(hits)}, {@code
   * median(hits)}, {@code share(hits)}. Of a figure that no trial reaches, only the share is known.
   */
  public Estimate measure(String measure) {
    return OddsmithException.around(
        () -> {
          Measure read = game.book().measure(run.scenario(), measure).under(run.settings());
          if (!read.namesOneKey() && run.report(read.report()).orElseThrow().keyType() != null) {
            throw new OddsmithException("`" + measure + "` covers every key: name one");
          }
          return run.covered(read).stream()
              .flatMap(summary -> summary.measure(read).stream())
              .findFirst()
              .map(Estimate::new)
              .orElseThrow(
                  () -> new OddsmithException("no trial reaches what `" + measure + "` reads"));
        });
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
    return new RunPrintout(run, game.outline().caveatsOf(List.of(run.scenario())));
  }
}
