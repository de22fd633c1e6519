package oddsmith.engine.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Set;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Settings;
import org.junit.jupiter.api.Test;

/** Each bound is over five standard errors: a false alarm comes less than once in 10,000 seeds. */
class SampledDecisionsTest {
  private static SampledDecisions sample(String rules) {
    Rulebook book = Rulebook.of(ParsedPack.ofText("test.rules", rules));
    return SampledDecisions.of(book.programListingOptions("game", Settings.NONE), 1, 5_000_000);
  }

  @Test
  void eachPositionHasItsNamesWorthsHabitAndReach() {
    SampledDecisions sampled =
        sample(
            """
            state bonus: int[2] = [0, 10]
            rule keep(die: int) -> int {
              let again = choose "Again?" by die == 1 or (die == 2 and d4 == 1)
              return if again { d6 } else { die }
            }
            scenario game {
              let base = 100
              report score = keep(d6) + bonus[2] + base
              goal highest score
            }
            """);
    assertThat(sampled.states()).hasSize(6);
    for (DecisionState state : sampled.states()) {
      int die = state.variables().get("die").scalar();
      DecisionState.Option stop = state.options().get(0);
      DecisionState.Option again = state.options().get(1);
      assertThat(state.variables().keySet()).containsAll(Set.of("die", "bonus[1]", "bonus[2]"));
      assertThat(state.reachedByHabit()).isCloseTo(1.0 / 6, within(0.02));
      assertThat(stop.worth()).isEqualTo(110 + die);
      assertThat(again.worth()).isCloseTo(113.5, within(0.1));
      assertThat(stop.loss()).isCloseTo(Math.max(0, 3.5 - die), within(0.1));
      assertThat(again.loss()).isCloseTo(Math.max(0, die - 3.5), within(0.1));
      assertThat(again.habit()).isCloseTo(die == 1 ? 1 : die == 2 ? 0.25 : 0, within(0.04));
    }
  }

  @Test
  void rarePositionsStandForThoseLeftOutAndNoiseIsNoLoss() {
    SampledDecisions sampled =
        sample(
            """
            scenario game {
              let seen = d1000000
              let way = choose x in [7, 8] by seen mod x
              report score = seen + (if way == 7 { d6 } else { 7 - d6 })
              goal highest score
            }
            """);
    int drawn = sampled.states().size();
    assertThat(drawn).isLessThan(sampled.positionsMet());
    assertThat(sampled.states().stream().mapToDouble(DecisionState::reachedByHabit).sum())
        .isCloseTo(1, within(5 / Math.sqrt(drawn)));
    assertThat(sampled.states().get(0).options().get(1).value().scalar()).isEqualTo(8);
    assertThat(sampled.states())
        .filteredOn(state -> state.options().stream().anyMatch(option -> option.loss() > 0))
        .hasSizeLessThan(drawn / 20);
  }
}
