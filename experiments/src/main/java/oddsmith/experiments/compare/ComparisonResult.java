package oddsmith.experiments.compare;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.InterimResults;
import oddsmith.experiments.stats.Margin;

/**
 * A setup against some changes to it.
 *
 * @param margin how small a change counts as none
 */
public record ComparisonResult(Run base, List<Variant> variants, Margin margin) {

  /** The chance that any verdict of a comparison is wrong. */
  public static final double FALSE_ALARMS = 0.01;

  /**
   * One change and what it does.
   *
   * @param differences the biggest movers first
   * @param measures the differences in the measures that were asked, in that order
   * @param onlyBefore the figures that only the base has a value for; likewise {@code onlyAfter}
   * @param untouched whether the change leaves this scenario's rules just as they were
   */
  public record Variant(
      String name,
      Run run,
      List<Difference> differences,
      List<Difference> measures,
      List<String> onlyBefore,
      List<String> onlyAfter,
      boolean untouched) {

    public Optional<Difference> biggest() {
      return differences.stream().findFirst();
    }

    /** The difference with this {@link Metric#name}. */
    public Optional<Difference> difference(String metric) {
      return all().stream().filter(one -> one.metric().name().equals(metric)).findFirst();
    }

    /** The differences in a measure that was asked, for each key that both sides have. */
    public List<Difference> differences(Measure measure) {
      return measures.stream()
          .filter(one -> one.metric().measure().written().equals(measure.written()))
          .toList();
    }

    /** The measures, and then the figures. */
    public List<Difference> all() {
      return Stream.concat(measures.stream(), differences.stream()).toList();
    }
  }

  /** The base, and then each change's. */
  public List<Run> runs() {
    return Stream.concat(Stream.of(base), variants.stream().map(Variant::run)).toList();
  }

  /** Compares on shared luck, and exactly where the options allow and both arms can be solved. */
  public static ComparisonResult of(
      Runner runner, Setup base, List<Change> changes, RunOptions options, Margin margin) {
    return new ComparisonRunner(runner.executor(), base, changes, options, margin).compare(null);
  }

  /** The same for one change at the usual margin, watched as it goes. */
  public static ComparisonResult watch(
      Runner runner,
      Setup base,
      Change change,
      RunOptions options,
      InterimResults<ComparisonResult> interim) {
    return new ComparisonRunner(
            runner.executor(), base, List.of(change), options, Margin.OF_VERDICTS)
        .compare(interim);
  }
}
