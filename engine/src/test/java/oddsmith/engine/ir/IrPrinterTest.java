package oddsmith.engine.ir;

import static org.assertj.core.api.Assertions.assertThat;

import oddsmith.engine.sampler.IrListing;
import oddsmith.engine.sampler.Trials;
import org.junit.jupiter.api.Test;

class IrPrinterTest {
  @Test
  void aScenarioIsListedBeforeAndAfterOptimising() {
    assertThat(
            IrListing.of(
                    Trials.program(
                        """
                rule twice(x: int) = x + x
                scenario s { report x = twice(d1000000) }
                """))
                .text())
        .isEqualTo(
            """
                # As lowered

                routine s() {
                  h1 = hand of s
                  %1 = roll 1d1000000 sum from h1
                  %2 = call twice(%1)
                  report x = %2
                }

                routine twice(x) -> %1 {
                  %1 = x + x
                }

                # As optimised

                routine s() {
                  h1 = hand of s
                  %1 = roll 1d1000000 sum from h1
                  report x = %1 +! %1
                }
                """);
  }

  @Test
  void termsLoopsAndQuestionsAreSpeltOut() {
    String rules =
        """
                rule hit(need: int) = d6 >= need
                scenario s {
                  force 2
                  let dice = pool(3d6r1r2!)
                  report a = count(4dFdl1 != 0)
                  report b = odds(hit(4), 100)
                  var total = 0
                  while d2 == 1 { total += 1 }
                  for x in 1..3 { total += x }
                  for x in 1..4 { total += x }
                }
                """;
    assertThat(IrPrinter.print(Trials.program(rules).entry()))
        .contains(
            "roll 3d6 reroll_within(1, 1, 2, 2) explode sorted(&",
            "roll 4d[-1, 0, 1] drop_lowest(1) count_outside(0, 0)",
            "solve hit(4) times 100",
            "routine hit(need)",
            "loop {",
            "break L1",
            "for x in 1..3",
            "for x'2 in 1..4",
            "force(2)");
  }
}
