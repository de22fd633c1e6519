package oddsmith.api;

import java.util.List;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.fit.FittedSetting;
import oddsmith.experiments.store.Json;
import oddsmith.reports.printouts.FitPrintout;
import tech.tablesaw.api.Table;

/** What {@code oddsmith fit} finds about a model and the games that were really played. */
public final class ModelFit {
  private final Fit fit;

  ModelFit(Fit fit) {
    this.fit = fit;
  }

  /** Whether the model, at its best fit, passes. One that is right fails 1 time in 20 at most. */
  public boolean agrees() {
    return fit.agrees();
  }

  /** A fitted setting's likeliest value, as {@link Pack#set(String, String)} takes it. */
  public String best(String setting) {
    return fitted(setting).best();
  }

  /** All the values of a fitted setting that the games allow, with numbers in rising order. */
  public List<String> plausible(String setting) {
    return fitted(setting).allowed();
  }

  private FittedSetting fitted(String name) {
    return fit.fitted().stream()
        .filter(one -> one.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new OddsmithException("`" + name + "` wasn't fitted"));
  }

  /** The sheet's rows whose games are surprising or impossible. */
  public List<Integer> surprising() {
    return fit.oddGames().stream().map(one -> one.game().row()).toList();
  }

  /** A new table with a row for each finding, as {@code --format csv} has them. */
  public Table table() {
    return Printouts.table(fit.setup().scenario(), new FitPrintout(fit));
  }

  /** The very text that {@code oddsmith fit --format json} prints. */
  public String json() {
    return Json.text(new FitPrintout(fit).json());
  }

  /** For people, as the command line shows it, in no fixed form. */
  @Override
  public String toString() {
    return new FitPrintout(fit).text();
  }
}
