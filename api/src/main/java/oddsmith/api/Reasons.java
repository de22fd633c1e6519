package oddsmith.api;

import java.util.List;
import oddsmith.experiments.store.Json;
import oddsmith.experiments.why.Explanation;
import oddsmith.reports.printouts.WhyPrintout;
import tech.tablesaw.api.Table;

/**
 * What {@code oddsmith why} finds about a measure. Its intervals are wider than 95% ones: they all
 * hold together, 99 times in 100.
 */
public final class Reasons {
  private final Explanation why;

  /**
   * A change that surely moves the measure.
   *
   * @param setting a param or ruling, or an item of one: {@code jumps[2]}
   * @param value what it was changed to, as a pack would write it
   * @param difference the measure after the change, minus the measure before
   */
  public record Lever(String setting, String value, Estimate difference) {}

  Reasons(Explanation why) {
    this.why = why;
  }

  /** The measure itself. */
  public Estimate value() {
    return new Estimate(why.value());
  }

  /** The nudges that surely move it, largest first. */
  public List<Lever> levers() {
    return why.levers().sure().stream()
        .map(
            one ->
                new Lever(
                    one.turn().dial().name(),
                    one.turn().value().written(),
                    new Estimate(one.change())))
        .toList();
  }

  /** A new table with a row for each finding, as {@code --format csv} has them. */
  public Table table() {
    return Printouts.table(why.setup().scenario(), new WhyPrintout(why));
  }

  /** The very text that {@code oddsmith why --format json} prints. */
  public String json() {
    return Json.text(new WhyPrintout(why).json());
  }

  /** For people, as the command line shows it, in no fixed form. */
  @Override
  public String toString() {
    return new WhyPrintout(why).text();
  }
}
