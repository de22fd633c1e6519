package oddsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import oddsmith.benchmarks.plain.PlainRule;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.experiments.stats.SampledSummary;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each hand-written rule plays the same game as its pack. About 60 figures are tested, each with a
 * false-alarm rate of one in a million.
 */
class FairComparisonTest {
  private static final double FALSE_ALARMS = 1e-6;
  private static final int FEWEST_IN_A_CELL = 40;

  @ParameterizedTest
  @EnumSource
  void plainJavaHasTheDistributionOfItsPack(PairedScenario subject) {
    assertAlike(subject, 30);
  }

  @ParameterizedTest
  @EnumSource
  @Tag("slow")
  void plainJavaHasTheDistributionOfItsPackOverAMillionTrials(PairedScenario subject) {
    assertAlike(subject, 4_000);
  }

  private static void assertAlike(PairedScenario subject, int blocks) {
    BlockRunner worker = new BlockRunner(subject.setup().program());
    PlainRule plain = subject.newPlainRule();
    long trials = (long) blocks * TrialBlock.LANES;
    LongStream.range(0, trials).forEach(trial -> plain.play());
    IntStream.range(1, blocks).forEach(block -> worker.playBlock());

    List<SampledSummary> summaries =
        worker.playBlock().summaries(trials, figure -> Support.UNKNOWN);

    assertThat(summaries)
        .map(summary -> summary.figure().name())
        .containsExactlyInAnyOrderElementsOf(plain.figures());
    for (SampledSummary summary : summaries) {
      long[] byHand = plain.countsOf(summary.figure().name());
      long[] byRules = new long[byHand.length];
      for (int i = 0; i < summary.size(); i++) {
        byRules[summary.value(i)] = summary.count(i);
      }
      assertThat(pValue(byHand, byRules, trials))
          .as(summary.figure().name())
          .isGreaterThan(FALSE_ALARMS);
    }
  }

  /**
   * The p-value of a two-sample chi-square test, with a cell for the trials that miss the report,
   * and small cells pooled.
   */
  private static double pValue(long[] first, long[] second, long trials) {
    List<long[]> cells = new ArrayList<>();
    long[] pooled = {trials - LongStream.of(first).sum(), trials - LongStream.of(second).sum()};
    for (int value = 0; value < first.length; value++) {
      if (pooled[0] + pooled[1] >= FEWEST_IN_A_CELL) {
        cells.add(pooled);
        pooled = new long[2];
      }
      pooled[0] += first[value];
      pooled[1] += second[value];
    }
    cells.get(cells.size() - 1)[0] += pooled[0];
    cells.get(cells.size() - 1)[1] += pooled[1];
    return cells.size() == 1 ? 1 : new ChiSquareTest().chiSquareTest(cells.toArray(long[][]::new));
  }
}
