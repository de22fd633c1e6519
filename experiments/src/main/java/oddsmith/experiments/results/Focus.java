package oddsmith.experiments.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;

/**
 * What is wanted of a scenario's results, by its pack and by whoever ran it. A shard stores it, so
 * that merged results read the same without the pack.
 *
 * @param measures those of the goal, the checks and the views, in that order. None is compound
 * @param checks the {@code expect}s that these runs can judge
 * @param otherChecks how many more the scenario has
 * @param named whether the reports were asked for by name
 * @param overlays in words
 */
public record Focus(
    List<Measure> measures,
    List<Expectation> checks,
    int otherChecks,
    boolean named,
    List<String> overlays) {
  public static final Focus NONE = new Focus(List.of(), List.of(), 0, false, List.of());

  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_]+");

  /** For runs of this setup, or of changes to it. */
  public static Focus of(Setup setup, List<Run> runs) {
    Outline outline = setup.game().outline();
    Run first = runs.get(0);
    List<Measure> declared = new ArrayList<>();
    Goal goal = first.goal();
    if (goal != null) {
      declared.add(headline(goal.report()));
    }
    List<Expectation> expectations =
        outline.expectations().stream()
            .filter(one -> one.scenario().equals(setup.scenario()))
            .toList();
    expectations.forEach(one -> declared.add(one.measure()));
    outline.views().stream()
        .filter(one -> one.scenario().equals(setup.scenario()))
        .forEach(one -> declared.addAll(one.measures()));
    Map<String, Measure> measures = new LinkedHashMap<>();
    declared.stream()
        .flatMap(one -> simple(one, runs))
        .filter(first::canRead)
        .forEach(one -> measures.putIfAbsent(one.written().replace(" ", ""), one));
    List<Expectation> checks =
        applicable(setup, runs).stream()
            .filter(one -> isSimple(one.measure(), runs))
            .map(one -> one.measuring(one.measure().under(first.settings())))
            .toList();
    return new Focus(
        List.copyOf(measures.values()),
        checks,
        expectations.size() - checks.size(),
        !setup.reports().isEmpty(),
        setup.game().overlaysInWords());
  }

  /** Whether it means the same in each run, and one report's distribution answers it. */
  private static boolean isSimple(Measure measure, List<Run> runs) {
    return !measure.isCompound() && (!measure.followsSettings() || runs.size() == 1);
  }

  /** The measure, or else the reports that it mentions. */
  private static Stream<Measure> simple(Measure measure, List<Run> runs) {
    Run first = runs.get(0);
    return isSimple(measure, runs)
        ? Stream.of(measure.under(first.settings()))
        : NAME.matcher(measure.written())
            .results()
            .flatMap(word -> first.report(word.group()).stream())
            .map(Focus::headline);
  }

  /** The mean, or for an enum, which has none, the distribution. */
  public static Measure headline(Report report) {
    boolean mean = !(report.type() instanceof Type.EnumType);
    return new Measure(
        mean ? Measure.Kind.MEAN : Measure.Kind.DISTRIBUTION,
        report.name(),
        null,
        value -> true,
        mean ? "mean(" + report.nameOfAll() + ")" : report.nameOfAll());
  }

  /**
   * The scenario's {@code expect}s that have no settings of their own, and that each run answers.
   */
  public static List<Expectation> applicable(Setup base, List<Run> runs) {
    return bearingOn(base, runs).stream()
        .filter(one -> one.settings().changes().isEmpty() && isReadAlike(one.measure(), runs))
        .toList();
  }

  /**
   * An {@code expect} is written for the default inputs, so none bears on runs in which an input or
   * the play was changed, or a condition keeps only some trials.
   */
  public static List<Expectation> bearingOn(Setup base, List<Run> runs) {
    boolean usual =
        base.asked().where() == null
            && runs.stream()
                .flatMap(run -> run.settings().stream())
                .noneMatch(
                    one ->
                        one.changed()
                            && (one.kind() == Setting.Kind.INPUT
                                || one.kind() == Setting.Kind.PLAY));
    return base.game().outline().expectations().stream()
        .filter(one -> usual && one.scenario().equals(base.scenario()))
        .filter(
            one ->
                base.reports().isEmpty()
                    || one.measure().isCompound()
                    || base.reports().contains(one.measure().report()))
        .toList();
  }

  /** Whether each run has what the measure reads, with the same type and keys. */
  public static boolean isReadAlike(Measure measure, List<Run> runs) {
    if (measure.isCompound()) {
      return runs.stream().allMatch(run -> run.canRead(measure));
    }
    List<Optional<List<Object>>> shapes =
        runs.stream()
            .map(
                run ->
                    run.report(measure.report())
                        .map(r -> List.<Object>of(r.type(), Optional.ofNullable(r.keyType()))))
            .distinct()
            .toList();
    return shapes.size() == 1 && shapes.get(0).isPresent();
  }
}
