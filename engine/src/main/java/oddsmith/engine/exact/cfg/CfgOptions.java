package oddsmith.engine.exact.cfg;

import java.util.function.Predicate;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Report;

/**
 * What all the graphs of one solution are built from.
 *
 * @param wanted the reports to be made; the others are left out, with whatever only they need
 * @param checksUnread whether a value that nothing reads is worked out for the sake of its faults
 * @param choices what is done at a {@code choose}
 */
public record CfgOptions(
    RoutineEffects routines,
    Assumptions assumptions,
    Predicate<Report> wanted,
    boolean checksUnread,
    ChoiceInstruction.Policy choices,
    Budget budget) {
  /** For every report, and every fault. */
  public static CfgOptions whole(RoutineEffects routines, Budget budget, double mostListed) {
    return new CfgOptions(
        routines,
        new Assumptions(budget, mostListed),
        report -> true,
        true,
        ChoiceInstruction.HABIT,
        budget);
  }

  /** For just one report. */
  public CfgOptions only(Report report) {
    return new CfgOptions(
        routines, assumptions, other -> other.index() == report.index(), false, choices, budget);
  }

  /** For the faults that no report depends on. */
  public CfgOptions onlyFaults() {
    return new CfgOptions(routines, assumptions, report -> false, true, choices, budget);
  }

  /** For play that follows a policy. */
  public CfgOptions following(ChoiceInstruction.Policy policy) {
    return new CfgOptions(routines, assumptions, wanted, checksUnread, policy, budget);
  }
}
