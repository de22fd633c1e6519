package oddsmith.engine.exact.flow;

import java.util.StringJoiner;
import oddsmith.engine.exact.weights.Cases;
import oddsmith.engine.exact.weights.Trail;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** What can happen next to one state. */
final class Outcomes {
  private final Cases cases;
  private final int[] targets;
  private final @Nullable Span roll;
  private final @Nullable Outcomes reports;

  /**
   * Makes the outcomes.
   *
   * @param targets the cells that the first columns of each case are written to
   * @param roll the dice that a trail should name, if the cases are their results
   * @param reports what a called routine reports along the way
   */
  Outcomes(Cases cases, int[] targets, @Nullable Span roll, @Nullable Outcomes reports) {
    this.cases = cases;
    this.targets = targets;
    this.roll = roll;
    this.reports = reports;
  }

  Outcomes(Cases cases, int[] targets) {
    this(cases, targets, null, null);
  }

  Cases cases() {
    return cases;
  }

  int[] targets() {
    return targets;
  }

  @Nullable Outcomes reports() {
    return reports;
  }

  /** The rolls that lead to one case. */
  @Nullable Trail trail(int row) {
    if (roll == null) {
      return cases.trail(row);
    }
    if (cases.width() == 1) {
      return new Trail.Roll(roll, "gave " + cases.cell(row, 0));
    }
    StringJoiner dice = new StringJoiner(" ", "gave ", "");
    for (int column = 1; column < cases.width(); column++) {
      dice.add(Integer.toString(cases.cell(row, column)));
    }
    return new Trail.Roll(roll, dice.toString());
  }
}
