package oddsmith.reports.why;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.why.Associations;
import oddsmith.experiments.why.Associations.Association;
import oddsmith.experiments.why.Explanation;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What goes with a measure, in words. */
public record AssociationText(Explanation why) {
  public static final String TITLE = "What goes with it (association, not cause)";
  public static final String CAUTION =
      "These may be causes, effects or neither. To find a cause, change a rule and compare.";

  /** A report with many keys would otherwise crowd out the rest. */
  private static final int MOST_OF_ONE_REPORT = 2;

  private static final int MOST_NAMED = 4;

  public String answer() {
    List<Association> first = clearest(2);
    if (first.isEmpty()) {
      return "";
    }
    List<String> names = first.stream().map(AssociationText::direction).toList();
    return "High trials have " + Spelling.list(names, "and") + ", which need not be the cause.";
  }

  private static String direction(Association one) {
    boolean more = one.difference().value() > 0;
    return one.high().unit() == IntervalEstimate.Unit.CHANCE
        ? one.metric().name() + (more ? " more often" : " less often")
        : (more ? "higher " : "lower ") + one.metric().name();
  }

  List<Association> clearest(int most) {
    Map<String, Integer> seen = new HashMap<>();
    List<Association> shown = new ArrayList<>();
    for (Association one : why.associations().found()) {
      String report = one.metric().summary().figure().report().name();
      if (shown.size() < most && seen.merge(report, 1, Integer::sum) <= MOST_OF_ONE_REPORT) {
        shown.add(one);
      }
    }
    return shown;
  }

  public TextTable table(int most) {
    return table(clearest(most));
  }

  public static TextTable table(List<Association> found) {
    List<List<String>> rows =
        found.stream()
            .map(
                one ->
                    List.of(
                        one.metric().name(),
                        NumberText.compact(one.high()),
                        NumberText.compact(one.low()),
                        WhyText.signed(one.difference())))
            .toList();
    return TextTable.ofFigures(List.of("Figure", "Where high", "Where low", "Difference"), 1, rows);
  }

  /** How the trials were split, and what was compared and left out. */
  public String summary() {
    Associations all = why.associations();
    if (!all.isSplit()) {
      return "It is the same in every trial that was played, so nothing goes with it.";
    }
    String found =
        all.compared() == 0
            ? "There is no other figure to compare."
            : "%s of %s surely %s."
                .formatted(
                    all.found().isEmpty() ? "None" : Spelling.number(all.found().size()),
                    Spelling.counted(all.compared(), "other figure"),
                    all.found().size() > 1 ? "differ" : "differs");
    return "It is high in %s, which pull it up, and low in %s. %s%s"
        .formatted(
            Spelling.counted(all.high().trials(), "trial"),
            Spelling.number(all.low().trials()),
            found,
            all.restatements().isEmpty()
                ? ""
                : " Left out for saying the same thing: "
                    + Labels.some(all.restatements(), MOST_NAMED)
                    + ".");
  }

  /** The commands that play a typical trial of each group. */
  public List<String> traces(LongFunction<String> trace) {
    Associations all = why.associations();
    return all.isSplit()
        ? List.of(
            "A typical high trial: " + trace.apply(all.high().typical()),
            "A typical low trial:  " + trace.apply(all.low().typical()))
        : List.of();
  }
}
