package oddsmith.experiments.rulings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;

/**
 * Every other reading of the rulings that a scenario uses, tried one at a time.
 *
 * @param comparison with the reading that moves the results most first
 * @param unused the pack's rulings that the scenario doesn't mention
 * @param notTried the labels of sampled expectations that have settings of their own
 */
public record Rulings(
    ComparisonResult comparison,
    List<String> unused,
    List<Conclusion> conclusions,
    List<String> notTried) {

  public static Rulings of(Runner runner, Setup given, RunOptions options, Margin margin) {
    Setup base = given.needingExpectations(Settings.NONE);
    Program program = base.program();
    List<Change> changes = new ArrayList<>();
    List<String> unused = new ArrayList<>();
    for (Setting setting : program.settings()) {
      if (setting.kind() == Setting.Kind.RULING) {
        List<Change> readings = otherReadings(base, setting);
        // A ruling can also reach a scenario unmentioned, through another setting's default.
        if (program.settingsRead().contains(setting.name())
            || !DeepStack.call(() -> noneTouches(readings, program))) {
          changes.addAll(readings);
        } else {
          unused.add(setting.name());
        }
      }
    }
    ComparisonResult unranked = ComparisonResult.of(runner, base, changes, options, margin);
    List<Variant> ranked = new ArrayList<>(unranked.variants());
    ranked.sort(
        Comparator.comparing(
            (Variant variant) -> variant.biggest().orElse(null),
            Comparator.nullsLast(Difference.BIGGEST_FIRST)));
    ComparisonResult comparison =
        new ComparisonResult(unranked.base(), List.copyOf(ranked), margin);
    ConclusionFinder conclusions = new ConclusionFinder(runner, base, comparison, options);
    return new Rulings(comparison, List.copyOf(unused), conclusions.all(), conclusions.notTried());
  }

  private static List<Change> otherReadings(Setup base, Setting ruling) {
    return ruling.choices().stream()
        .filter(reading -> !reading.equals(ruling.value()))
        .map(reading -> ruling.name() + "=" + reading.written())
        .map(text -> new Change(text, base.with(Settings.parse(text))))
        .toList();
  }

  private static boolean noneTouches(List<Change> readings, Program program) {
    return readings.stream().allMatch(one -> ProgramDigest.same(program, one.setup().program()));
  }
}
