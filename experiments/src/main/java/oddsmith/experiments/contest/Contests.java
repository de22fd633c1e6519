package oddsmith.experiments.contest;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.ConfidenceSequence;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Intervals;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.sweep.Sweep;

/**
 * The contests in a sweep: one for each combination of the settings that aren't the two sides'.
 *
 * @param obstacle why there are none, where the sweep looks as if it were meant as one; else empty
 */
public record Contests(List<Contest> all, String obstacle) {
  private static final Contests NONE = new Contests(List.of(), "");

  public static Contests of(Sweep sweep) {
    return of(sweep.axes(), sweep.points().stream().map(Sweep.Point::run).toList());
  }

  /** Takes the settings that vary, and a run for every combination of their values. */
  public static Contests of(List<String> axes, List<Run> runs) {
    List<String> alike =
        axes.stream()
            .filter(
                axis ->
                    axes.stream()
                        .anyMatch(other -> !other.equals(axis) && alike(axis, other, runs)))
            .toList();
    if (alike.isEmpty()) {
      return NONE;
    }
    Run any = runs.get(0);
    Goal goal = any.goal();
    if (goal != null && any.report(goal.report().name()).isEmpty()) {
      return NONE;
    }
    boolean named = values(alike.get(0), runs).get(0).type() instanceof Type.EnumType;
    if (goal == null || goal.report().keyType() == null) {
      return NONE;
    }
    List<Figure> figures = figures(goal, runs);
    if (figures.size() != 2 || !runs.stream().allMatch(run -> alwaysReports(run, figures))) {
      return named
          ? blocked(
              "the results must have `"
                  + goal.report().name()
                  + "` for just two sides, in every trial")
          : NONE;
    }
    Optional<Sides> sides =
        Sides.among(alike, any, figures.get(0), figures.get(1))
            .filter(found -> alike(found.first(), found.second(), runs));
    return sides.isPresent()
        ? new Contests(judge(sides.get(), goal, axes, runs), "")
        : blocked(namesNeeded(figures));
  }

  private static Contests blocked(String need) {
    return new Contests(List.of(), "To rank these values against one another, " + need + ".");
  }

  private static String namesNeeded(List<Figure> figures) {
    List<String> keys =
        figures.stream().map(figure -> figure.keyValue().orElseThrow().written()).toList();
    List<String> names =
        figures.get(0).report().keyType() instanceof Type.EnumType
            ? keys
            : List.of("first", "second");
    return "the names of two settings must say whose they are, as `%s` and `%s` do for `%s` and `%s`"
        .formatted(names.get(0), names.get(1), figures.get(0).name(), figures.get(1).name());
  }

  private static boolean alike(String one, String other, List<Run> runs) {
    List<Datum> values = values(one, runs);
    return values.size() > 1 && Set.copyOf(values).equals(Set.copyOf(values(other, runs)));
  }

  private static List<Datum> values(String axis, List<Run> runs) {
    return runs.stream().flatMap(run -> Sides.value(axis, run).stream()).distinct().toList();
  }

  private static List<Figure> figures(Goal goal, List<Run> runs) {
    SortedMap<Integer, Figure> byKey = new TreeMap<>();
    runs.stream()
        .flatMap(run -> run.summaries().stream())
        .map(Summary::figure)
        .filter(figure -> figure.report().name().equals(goal.report().name()))
        .forEach(figure -> byKey.putIfAbsent(figure.key(), figure));
    return List.copyOf(byKey.values());
  }

  private static boolean alwaysReports(Run run, List<Figure> figures) {
    return figures.stream()
        .allMatch(
            figure ->
                run.summary(figure.name())
                    .filter(summary -> summary.hasMean() && !summary.isConditional())
                    .isPresent());
  }

  private static List<Contest> judge(Sides sides, Goal goal, List<String> axes, List<Run> runs) {
    Map<Settings, List<Run>> groups = new LinkedHashMap<>();
    for (Run run : runs) {
      Settings where = Settings.NONE;
      for (String axis : axes) {
        if (!axis.equals(sides.first()) && !axis.equals(sides.second())) {
          Optional<Datum> value = Sides.value(axis, run);
          if (value.isEmpty()) {
            return List.of();
          }
          where = where.with(axis, value.get().written());
        }
      }
      groups.computeIfAbsent(where, unused -> new ArrayList<>()).add(run);
    }
    if (!groups.values().stream().allMatch(own -> hasEveryPairing(sides, own))) {
      return List.of();
    }
    // Bonferroni, over both figures of every sampled run of the sweep.
    long sampled = runs.stream().filter(run -> !run.isExact()).count();
    double alpha = Intervals.ALPHA / Math.max(1, 2 * sampled);
    List<Contest> contests = new ArrayList<>();
    groups.forEach(
        (where, own) -> contests.add(table(sides, goal, own, alpha).contest(sides, where)));
    return List.copyOf(contests);
  }

  /** A later axis may overrule a side's setting, as `plays` does `plays[1]`. */
  private static boolean hasEveryPairing(Sides sides, List<Run> runs) {
    long size = values(sides.first(), runs).size();
    return alike(sides.first(), sides.second(), runs)
        && size * size
            == runs.stream()
                .map(
                    run ->
                        List.of(Sides.value(sides.first(), run), Sides.value(sides.second(), run)))
                .distinct()
                .count();
  }

  private static LeadTable table(Sides sides, Goal goal, List<Run> runs, double alpha) {
    List<Datum> values = values(sides.first(), runs);
    LeadTable.Lead[][] seated = new LeadTable.Lead[values.size()][values.size()];
    for (Run run : runs) {
      LeadTable.Lead first = mean(run, sides.firstGoal(), alpha);
      LeadTable.Lead second = mean(run, sides.secondGoal(), alpha);
      int row = values.indexOf(Sides.value(sides.first(), run).orElseThrow());
      int column = values.indexOf(Sides.value(sides.second(), run).orElseThrow());
      seated[row][column] = goal.highest() ? first.minus(second) : second.minus(first);
    }
    return new LeadTable(
        values,
        seated,
        goal.report().type().equals(Type.BOOL),
        runs.stream().allMatch(Run::isExact));
  }

  /** A confidence sequence, since a run may have stopped on reaching a precision. */
  private static LeadTable.Lead mean(Run run, Figure figure, double alpha) {
    Summary summary = run.summary(figure.name()).orElseThrow();
    Measure mean = new Metric(summary, Metric.Kind.MEAN, "").measure();
    IntervalEstimate estimate = ConfidenceSequence.of(summary, mean, alpha).orElseThrow();
    return new LeadTable.Lead(estimate.value(), estimate.low(), estimate.high());
  }
}
