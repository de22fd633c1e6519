package oddsmith.experiments.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.types.Type;
import oddsmith.experiments.Games;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.stats.SampledSummary;
import org.junit.jupiter.api.Test;

class TallyTest {
  private static final Figure FIGURE =
      new Figure(Games.setup("scenario s { report x = d6 }").program().reports().get(0), 0);

  @Provide
  Arbitrary<long[]> lanes() {
    return Arbitraries.oneOf(
            Arbitraries.longs().between(-3, 3),
            Arbitraries.longs().between(-900, 900),
            Arbitraries.longs().between(Integer.MIN_VALUE, Integer.MAX_VALUE),
            Arbitraries.just(TrialBlock.ABSENT))
        .array(long[].class)
        .ofSize(60);
  }

  @Property(seed = "1", tries = 300)
  void histogramsCountAndMergeLikeAPlainMap(
      @ForAll("lanes") long[] first, @ForAll("lanes") long[] second) {
    Histogram merged = new Histogram();
    SortedMap<Integer, Long> expected = new TreeMap<>();
    for (long[] lanes : List.of(first, second)) {
      Histogram part = new Histogram();
      part.addColumn(lanes, lanes.length);
      merged.add(part);
      Arrays.stream(lanes)
          .filter(lane -> lane != TrialBlock.ABSENT)
          .forEach(lane -> expected.merge((int) lane, 1L, Long::sum));
    }
    SampledSummary summary = merged.summary(FIGURE, 120, Support.UNKNOWN);
    assertThat(
            IntStream.range(0, summary.size())
                .mapToObj(i -> Map.entry(summary.value(i), summary.count(i))))
        .containsExactlyElementsOf(expected.entrySet());
  }

  @Test
  void aFullBlockOfBoolsCountsAllButItsAbsences() {
    long[] choices = {1, TrialBlock.ABSENT, 0, 1};
    long[] lanes = IntStream.range(0, TrialBlock.LANES).mapToLong(i -> choices[i % 4]).toArray();
    Histogram histogram = new Histogram();
    histogram.addBoolColumn(lanes, TrialBlock.LANES);
    histogram.addBoolColumn(lanes, 2);

    SampledSummary summary = histogram.summary(FIGURE, TrialBlock.LANES + 2, Support.UNKNOWN);
    assertThat(summary.count(0)).isEqualTo(TrialBlock.LANES / 4);
    assertThat(summary.count(1)).isEqualTo(TrialBlock.LANES / 2 + 1);
  }

  @Property(seed = "2", tries = 300)
  void pairingsKeepExactSumsOfTheLargestValues(
      @ForAll("lanes") long[] before, @ForAll("lanes") long[] after) {
    JointTally pairing = new JointTally(Type.INT, Type.INT);
    pairing.add(before, after, before.length);
    pairing.add(pairing);
    BigInteger products = BigInteger.ZERO;
    long sumAfter = 0;
    long differing = 0;
    for (int i = 0; i < before.length; i++) {
      if (before[i] != TrialBlock.ABSENT && after[i] != TrialBlock.ABSENT) {
        products = products.add(BigInteger.valueOf(before[i] * after[i]));
        sumAfter += after[i];
        differing += before[i] == after[i] ? 0 : 1;
      }
    }
    assertThat(pairing.ofValues().products()).isEqualTo(products.shiftLeft(1));
    assertThat(pairing.ofValues().sumAfter()).isEqualTo(2 * sumAfter);
    assertThat(pairing.ofValues().differing()).isEqualTo(2 * differing);
  }

  @Test
  void boolsArePairedOverTheTrialsThatBothReach() {
    long none = TrialBlock.ABSENT;
    JointTally pairing = new JointTally(Type.BOOL, Type.BOOL);
    pairing.add(
        new long[] {0, 1, 1, 0, 1, none, 1, none}, new long[] {0, 0, 0, 1, 1, 1, none, none}, 8);
    assertThat(pairing.ofValues()).isEqualTo(JointSums.ofEvents(5, 3, 2, 1));
  }

  @Test
  void countsAboveTwoToThe31Work() {
    Histogram histogram = new Histogram();
    histogram.add(0, 9_999_999_000L);
    histogram.add(1, 1_000);
    SampledSummary summary = histogram.summary(FIGURE, 10_000_000_000L, Support.UNKNOWN);
    IntervalEstimate chance = summary.chance(value -> value == 1);
    // For so rare an event Wilson's ends are k + z^2/2 -+ z sqrt(k + z^2/4), over n.
    assertThat(chance.low()).isCloseTo(939.911e-10, within(1e-13));
    assertThat(chance.high()).isCloseTo(1063.930e-10, within(1e-13));
    assertThat(summary.mean().value()).isEqualTo(1e-7);
  }

  @Test
  void playingAndCountingAllocateNothing() {
    Setup setup =
        Games.setup(
            """
            enum Face { low, high }
            scenario s {
              report sum = 3d6
              report far = d6 * 100000
              if d6 > 2 { report face[d4] = d{low, high} }
              report six = d6 == 6
            }
            """);
    Arm side = Arm.compile(setup, setup.program());
    Worker seat = new Worker(new TrialPlan(List.of(side, side), 1, true, false));
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = 0;
    for (int block = 0; block < 1200; block++) {
      before = block == 200 ? thread.getCurrentThreadAllocatedBytes() : before;
      seat.play(1 + 256L * block, 256);
      seat.tallies().overflowed();
    }
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(1000);
  }
}
