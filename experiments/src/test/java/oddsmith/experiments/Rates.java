package oddsmith.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.math3.distribution.BinomialDistribution;

/** Holds a count of events against a rate. Each side has a false-alarm rate of 1 in 10,000. */
public final class Rates {
  private static final double FALSE_ALARM = 1e-4;

  private Rates() {}

  public static void assertAtMost(String what, long count, int of, double rate) {
    System.out.println(what + ": " + count + " of " + of);
    int bound =
        new BinomialDistribution(null, of, rate).inverseCumulativeProbability(1 - FALSE_ALARM);
    assertThat(count).as(what).isLessThanOrEqualTo(bound);
  }

  public static void assertBetween(String what, long count, int of, double least, double most) {
    assertAtMost(what, count, of, most);
    int bound = new BinomialDistribution(null, of, least).inverseCumulativeProbability(FALSE_ALARM);
    assertThat(count).as(what).isGreaterThanOrEqualTo(bound);
  }
}
