package oddsmith.workbench.tools;

import java.util.Comparator;
import java.util.List;
import oddsmith.engine.program.Players;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;
import oddsmith.workbench.jobs.Variable;

/** A sweep of two settings that take the same values. */
final class MatchUpTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "match-up",
        Toolbox.EXPLORE,
        "Match-up grid",
        "Every choice of one side against every choice of the other.",
        "Play them all");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<Variable> all = SweepTool.variables(lists);
    List<Variable> pair =
        all.stream()
            .flatMap(
                one ->
                    all.stream()
                        .dropWhile(other -> !other.equals(one))
                        .skip(1)
                        .filter(other -> arePair(one, other))
                        .limit(1)
                        .map(other -> List.of(one, other)))
            .min(Comparator.comparing(two -> !isNamed(two.get(0))))
            .orElseThrow(
                () ->
                    new DiagnosticException(
                        "this scenario has no two settings that give its sides the same choices"));
    return lists.andTrials(
        ToolField.varied("The two sides", all, pair).rows(2, 2).counted(), lists.reports());
  }

  /** Whether its values are the members of an enum, and not just numbers or yes and no. */
  private static boolean isNamed(Variable one) {
    return !one.members().isEmpty() && !one.members().get(0).value().equals("false");
  }

  /** Two of one enum, or two inputs such as {@code attacker_troops} and {@code defender_troops}. */
  private static boolean arePair(Variable one, Variable other) {
    if (!one.isLike(other)
        || !one.group().equals(other.group())
        || one.value().equals(Players.PLAYS)) {
      return false;
    }
    return isNamed(one)
        ? !one.group().equals(Variable.RULINGS)
        : one.run() != null && one.group().equals(Variable.INPUTS);
  }

  @Override
  public ToolResult run(ToolJob job) {
    return new SweepTool().run(job);
  }
}
