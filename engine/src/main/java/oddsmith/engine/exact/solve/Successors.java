package oddsmith.engine.exact.solve;

import java.util.StringJoiner;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.Witness;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** The distribution of what a roll or call writes to one state, and the cells that it goes to. */
public final class Successors {
  private final Distribution cases;
  private final int[] targets;
  private final @Nullable Span roll;
  private final @Nullable Successors reports;

  /**
   * Makes the outcomes.
   *
   * @param targets the cells that the first columns of each row are written to
   * @param roll the dice that a witness should name, if the rows are their results
   * @param reports what a called routine reports along the way
   */
  Successors(Distribution cases, int[] targets, @Nullable Span roll, @Nullable Successors reports) {
    this.cases = cases;
    this.targets = targets;
    this.roll = roll;
    this.reports = reports;
  }

  Successors(Distribution cases, int[] targets) {
    this(cases, targets, null, null);
  }

  public Distribution cases() {
    return cases;
  }

  public int[] targets() {
    return targets;
  }

  public @Nullable Successors reports() {
    return reports;
  }

  /** The rolls that lead to one row. */
  @Nullable Witness witness(int row) {
    if (roll == null) {
      return cases.witness(row);
    }
    if (cases.width() == 1) {
      return new Witness.Roll(roll, "gave " + cases.cell(row, 0));
    }
    StringJoiner dice = new StringJoiner(" ", "gave ", "");
    for (int column = 1; column < cases.width(); column++) {
      dice.add(Integer.toString(cases.cell(row, column)));
    }
    return new Witness.Roll(roll, dice.toString());
  }
}
