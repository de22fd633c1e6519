package oddsmith.workbench.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Setting;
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
    List<String> names = pair(lists.variables(Variable.Purpose.SEARCH, Setting.Kind.values()));
    List<Variable> all = new ArrayList<>(SweepTool.variables(lists));
    Variable first =
        all.stream().filter(one -> one.value().equals(names.get(0))).findFirst().orElseThrow();
    all.replaceAll(one -> one.value().equals(names.get(1)) ? one.withValuesOf(first) : one);
    List<Variable> pair = all.stream().filter(one -> names.contains(one.value())).toList();
    return lists.andTrials(
        ToolField.varied("The two sides", all, pair).rows(2, 2).counted(),
        lists.reports(),
        FormLists.detail());
  }

  /** The names of the likeliest two. */
  private static List<String> pair(List<Variable> settings) {
    List<Variable> all =
        settings.stream()
            .filter(one -> !one.value().contains("*"))
            .sorted(Comparator.comparing(one -> !isNamed(one)))
            .toList();
    for (int place = 0; place < all.size(); place++) {
      for (Variable other : all.subList(place + 1, all.size())) {
        if (arePair(all.get(place), other)) {
          return List.of(all.get(place).value(), other.value());
        }
      }
    }
    throw new DiagnosticException(
        "this scenario has no two settings that give its sides the same choices");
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
