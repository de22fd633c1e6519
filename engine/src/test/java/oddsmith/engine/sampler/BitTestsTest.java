package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** A match on a few scattered values jumps by testing bits of a long, which wrap round at 64. */
class BitTestsTest {
  private static final int TRIALS = 4_096;

  @Test
  void valuesAtAndPastTheEndsOfTheBitsTakeTheirOwnArms() {
    // Keyed reports keep the match from being if-converted.
    Map<String, long[]> figures =
        Trials.byName(
            """
            scenario test {
              let x = d200 - 70
              report x
              match x {
                0, 7, 60-63 -> { report arm[1] = true }
                1-2, 32 -> { report arm[2] = true }
                else -> { report arm[3] = true }
              }
            }
            """,
            TRIALS);
    assertThat(figures.get("x")).contains(-64, -1, 0, 32, 63, 64, 71);
    for (int trial = 0; trial < TRIALS; trial++) {
      long x = figures.get("x")[trial];
      int arm = x == 0 || x == 7 || (x >= 60 && x <= 63) ? 1 : x == 1 || x == 2 || x == 32 ? 2 : 3;
      assertThat(figures.get("arm[" + arm + "]")[trial]).as("x = %d", x).isEqualTo(1);
    }
  }
}
