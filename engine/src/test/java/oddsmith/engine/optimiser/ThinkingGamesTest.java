package oddsmith.engine.optimiser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.Statistics;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.sampler.Trials;

/** Holds optimised rollouts to unoptimised ones, with choices put among the dice of whole games. */
class ThinkingGamesTest {
  /** The options are close, so that the least change in a rollout's dice changes the verdict. */
  private static final String ASK =
      """
      state asked = 0
      state picks = 0
      rule ask() -> int {
        asked += 1
        if asked in (2, 4, 7) { picks = 4 * picks + (choose x in 0..2) }
        return picks mod 2
      }
      """;

  private static final String GOAL =
      """
      report picks
      report mixed = (picks + purse mod 997 + sum(g in gold: g mod 997) + digest(deck)) * d6 mod 101
      goal highest mixed
      }
      """;

  @Provide
  Arbitrary<String> games() {
    return Arbitraries.randomValue(
        random -> {
          String game =
              RandomGame.text(random.nextLong())
                  .replace(".shuffle()", ".reverse()")
                  .replaceAll("(?<![\\w)])d6\\b", "(ask() + d6)");
          return ASK + game.substring(0, game.lastIndexOf('}')) + GOAL;
        });
  }

  @Property(seed = "1", tries = 4)
  void eachTrialIsTheSame(@ForAll("games") String rules) {
    compare(rules, 3, 6);
  }

  /** Above 200 rollouts, both must also agree on which situations are the same. */
  @Tag("slow")
  @Property(seed = "1", tries = 10)
  void eachTrialIsTheSameWithPractice(@ForAll("games") String rules) {
    compare(rules, 210, 2);
  }

  private static void compare(String rules, int thinkTrials, int trials) {
    Program program = Trials.program(rules, "plays=think", "think_trials=" + thinkTrials);
    List<Object> plain = DeepStack.call(() -> play(Sampler.compileUnoptimised(program), trials));
    assertThat(DeepStack.call(() -> play(Sampler.compile(program), trials))).isEqualTo(plain);
    Statistics.collect(plain.stream().anyMatch(each -> each.toString().matches("picks=[1-9].*")));
    Statistics.coverage(games -> games.check(true).percentage(share -> share >= 50));
  }

  private static List<Object> play(Sampler sampler, int trials) {
    List<Object> results = new ArrayList<>();
    for (int trial = 1; trial <= trials; trial++) {
      try {
        Trials.play(sampler, 1, trial, 1, 1)
            .forEach((figure, values) -> results.add(figure.name() + "=" + values[0]));
      } catch (TrialFailure failure) {
        results.add(failure.diagnostics().get(0).message());
      }
    }
    return results;
  }
}
