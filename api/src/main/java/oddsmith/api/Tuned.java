package oddsmith.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.store.Json;
import oddsmith.experiments.tuning.TunedOverlay;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.reports.printouts.TuningPrintout;
import oddsmith.reports.tuning.TuningText;
import tech.tablesaw.api.Table;

/** What {@code oddsmith tune} finds. */
public final class Tuned {
  private final Pack before;
  private final Tuning tuning;

  Tuned(Pack before, Tuning tuning) {
    if (tuning.account().interrupted()) {
      throw new CancellationException();
    }
    this.before = before;
    this.tuning = tuning;
  }

  /** Whether the winner surely meets every target. */
  public boolean passed() {
    return tuning.winner().verdict() == Verdict.PASS;
  }

  /** The settings that the winner moves, with their values as {@link Pack#set} takes them. */
  public Map<String, String> changes() {
    TuningProblem problem = tuning.problem();
    List<String> values = problem.values(tuning.winner().levels());
    Map<String, String> changes = new LinkedHashMap<>();
    problem
        .moved(tuning.winner().levels())
        .forEach(place -> changes.put(problem.knobs().get(place).name(), values.get(place)));
    return Collections.unmodifiableMap(changes);
  }

  /** The pack with those changes made. */
  public Pack pack() {
    Pack after = before;
    for (Map.Entry<String, String> change : changes().entrySet()) {
      after = after.set(change.getKey(), change.getValue());
    }
    return after;
  }

  /** The winner as the text of an overlay. */
  public String overlay() {
    return OddsmithException.around(
        () -> {
          TunedOverlay.requireSavable(tuning.problem());
          return TunedOverlay.of(
              tuning.problem(), tuning.winner(), List.of(new TuningText(tuning).headline()));
        });
  }

  /** A new table with the rows that {@code --format csv} has. */
  public Table table() {
    return Printouts.table(tuning.winner().runs().get(0).scenario(), new TuningPrintout(tuning));
  }

  /** The very text that {@code oddsmith tune --format json} prints. */
  public String json() {
    return Json.text(new TuningPrintout(tuning).json());
  }

  /** For people, as the command line shows it, in no fixed form. */
  @Override
  public String toString() {
    return new TuningPrintout(tuning).text();
  }
}
