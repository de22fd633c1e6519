package oddsmith.engine.optimiser;

import static org.assertj.core.api.Assertions.assertThat;

import oddsmith.engine.sampler.IrListing;
import oddsmith.engine.sampler.Trials;
import org.junit.jupiter.api.Test;

class IfConversionTest {
  private static String optimised(String rules) {
    return IrListing.of(Trials.program(rules)).optimised();
  }

  @Test
  void aBranchOnADieBecomesArithmetic() {
    assertThat(
            optimised(
                """
                scenario s {
                  var gold = d100
                  if d6 > 4 { gold += 5 }
                  report gold
                }
                """))
        .containsPattern("gold = gold \\+! \\(5 \\*! %\\d+\\)")
        .doesNotContain("if ");
  }

  @Test
  void itsRollsAndReportsArePredicated() {
    assertThat(optimised("scenario s { if d6 > 4 { report x = d20 } }"))
        .containsPattern("guarded %\\d+ \\{\\s+%\\d+ = roll 1d20")
        .containsPattern("guarded %\\d+ \\{\\s+report x")
        .doesNotContain("if ");
  }

  @Test
  void aBranchOnTheStateOfTheGameStaysUnlessItOnlyAddsABonus() {
    String rules =
        """
        state flags: int[40]
        scenario s {
          flags[d40] = 1
          var gold = d100
          if flags[d40] > 0 { %s }
          report gold
        }
        """;
    assertThat(optimised(rules.formatted("gold = gold * 3"))).contains("if flags[");
    assertThat(optimised(rules.formatted("gold += 5"))).doesNotContain("if ");
  }

  @Test
  void aBranchAroundALoopStays() {
    assertThat(
            optimised(
                """
                scenario s {
                  var gold = 0
                  if d6 > 4 { while d2 == 1 { gold += 1 } }
                  report gold
                }
                """))
        .contains("if %1 > 4");
  }
}
