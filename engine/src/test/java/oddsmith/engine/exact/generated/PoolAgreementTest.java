package oddsmith.engine.exact.generated;

import static org.assertj.core.api.Assertions.assertThat;

import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds circuits to brute force, on made-up packs that read lists of dice. */
class PoolAgreementTest {
  @Test
  void circuitsAgree() {
    check(0, 50);
  }

  @Tag("slow")
  @Test
  void circuitsAgreeOnManyMore() {
    check(50, 6_000);
  }

  private static void check(int from, int to) {
    int solved = 0;
    for (int seed = from; seed < to; seed++) {
      GeneratedPack pack = PoolGenerator.pack(seed * 7_919L);
      BruteForce expected = Agreement.bruteForce(pack);
      try {
        Program program =
            Rulebook.of(ParsedPack.ofText("generated.rules", pack.text()))
                .program("trial", Settings.NONE);
        solved += expected != null && Agreement.requireOfCircuits(expected, program) ? 1 : 0;
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(pack.text(), e);
      }
    }
    assertThat(solved).as("packs that were solved by circuit").isGreaterThan((to - from) / 2);
  }
}
