package oddsmith.api;

import java.util.List;
import java.util.stream.Collectors;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.store.Json;
import oddsmith.reports.printouts.AdvicePrintout;
import tech.tablesaw.api.Table;

/** What {@code oddsmith advise} finds about a scenario's choices. */
public final class Guidance {
  private final Advice advice;

  Guidance(Advice advice) {
    this.advice = advice;
  }

  /** Whether best play was found. If not, all that is said of the choices rests on samples. */
  public boolean solved() {
    return advice.isSolved();
  }

  /**
   * The mean of the goal when all play in one way: {@code random}, {@code habit}, {@code think} or
   * {@code best}. Where each seat has its own goal, it is the first seat's.
   */
  public Estimate skill(String plays) {
    return skill(plays, plays);
  }

  /** The same, when the first seat plays in one way and the rest in another. */
  public Estimate skill(String plays, String against) {
    List<SkillTable.Pairing> all = advice.skill().pairings();
    return all.stream()
        .filter(one -> one.own().written().equals(plays) && one.others().written().equals(against))
        .findFirst()
        .map(one -> new Estimate(one.mean()))
        .orElseThrow(
            () ->
                new OddsmithException(
                    "`%s` against `%s` wasn't played. These were: %s"
                        .formatted(
                            plays,
                            against,
                            all.stream()
                                .map(
                                    one ->
                                        one.own().written() + " against " + one.others().written())
                                .collect(Collectors.joining(", ")))));
  }

  /**
   * A new table with a row for each finding, as {@code --format csv} has them. Its columns are
   * {@code finding}, {@code seat}, {@code choice}, {@code when}, {@code option}, {@code plays},
   * {@code against}, {@code value}, {@code low}, {@code high} and {@code method}.
   */
  public Table table() {
    return Printouts.table(advice.setup().scenario(), new AdvicePrintout(advice));
  }

  /** The very text that {@code oddsmith advise --format json} prints. */
  public String json() {
    return Json.text(new AdvicePrintout(advice).json());
  }

  /** For people, as the command line shows it, in no fixed form. */
  @Override
  public String toString() {
    return new AdvicePrintout(advice).text();
  }
}
