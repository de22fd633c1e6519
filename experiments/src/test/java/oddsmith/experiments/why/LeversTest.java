package oddsmith.experiments.why;

import static oddsmith.experiments.why.Explanations.SOLVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.experiments.Games;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.Margin;
import org.junit.jupiter.api.Test;

class LeversTest {
  private static Map<String, String> fractions(List<Probe> probes) {
    Map<String, String> found = new LinkedHashMap<>();
    probes.forEach(one -> found.put(one.turn().written(), Numbers.fraction(one.change())));
    return found;
  }

  @Test
  void nudgesEveryKindOfSettingAndRanksThemExactly() {
    Explanation why =
        Explanations.of(
            """
            enum Side { left, right }
            record Army { size: int = 3 }
            param gold = 250
            param top = 6 in 1..6
            param nil = 0 in -100..100
            param perks: int[Side] = [1, 2] in 1..9
            param army = Army(size: 3)
            param unit = 1
            param twice = 2 * unit
            param storm = false
            param spare = 4
            ruling ties "?" { a "A" b "B" c "C" }
            scenario s {
              input extra = 0 in 0..1
              report x = d2 + gold + 3 * top + nil + 4 * perks[left] + 7 * army.size + 4 * twice +
                (if storm { 9 } else { 0 }) + (if ties == c { 6 } else { 0 }) + 100 * extra
            }
            """,
            "mean(x)",
            SOLVED);
    assertThat(fractions(why.levers().rules()))
        .containsExactlyEntriesOf(
            table(
                "gold=225 -25 gold=275 25 nil=-10 -10 nil=10 10 storm=true 9 unit=0 -8 unit=2 8"
                    + " army.size=2 -7 army.size=4 7 ties=c 6 perks[left]=2 4 twice=1 -4 twice=3 4"
                    + " top=5 -3 perks[right]=1 0 perks[right]=3 0 ties=b 0"));
    assertThat(fractions(why.levers().inputs())).isEqualTo(Map.of("extra=1", "100"));
    assertThat(why.unread()).containsExactly("spare");
    assertThat(why.levers().rankOf(why.levers().rules().get(3))).isEqualTo(new Levers.Rank(3, 3));
  }

  private static Map<String, String> table(String pairs) {
    Map<String, String> table = new LinkedHashMap<>();
    List<String> words = List.of(pairs.split(" "));
    for (int i = 0; i < words.size(); i += 2) {
      table.put(words.get(i), words.get(i + 1));
    }
    return table;
  }

  @Test
  void aParamThatOnlyTheMeasureNamesIsALever() {
    String rules = "param needed = 5\nscenario s { report x = d6 }";
    assertThat(fractions(Explanations.of(rules, "chance(x >= needed)", SOLVED).levers().rules()))
        .isEqualTo(Map.of("needed=4", "1/6", "needed=6", "-1/6"));
  }

  @Test
  void aNudgeThatGivesNoAnswerIsNamedAndTheRestGoOn() {
    Levers levers =
        Explanations.of(
                """
                param sides = 6 in 6..7
                param floor = 1 in 0..1
                param shown = true
                param bonus = 0 in 0..1
                chart luck on d(sides) { 1-6 -> 1 }
                scenario s { if shown { report x = luck() + 100 / (d100 - 1 + floor) * 0 + bonus } }
                """,
                "mean(x)",
                RunOptions.trials(2_000, 1))
            .levers();
    assertThat(levers.refused())
        .extracting(one -> one.turns().get(0).written() + ": " + one.reason())
        .satisfiesExactly(
            one -> assertThat(one).startsWith("sides=7").contains("no row for 7"),
            one -> assertThat(one).matches("floor=0: trial \\d+ fails: division by zero.*"),
            one -> assertThat(one).startsWith("shown=false").contains("no trial reaches"));
    assertThat(levers.sure()).extracting(one -> one.turn().written()).containsExactly("bonus=1");
  }

  /** Under some seeds trial 1 passes, and the base first fails in a trial that scouts a guess. */
  @Test
  void aFailureOfTheBaseIsNotBlamedOnANudge() {
    String rules = "assume param p = 1 in 1..2\nscenario s { report x = p + 9 / (d2 - 1) }";
    long failures = 0;
    for (long seed = 1; seed <= 12; seed++) {
      try {
        assertThat(Explanations.of(rules, "mean(x)", RunOptions.trials(1, seed)).refused())
            .isEmpty();
      } catch (TrialFailure failure) {
        failures += failure.trial() > 1 ? 1 : 0;
      }
    }
    assertThat(failures).isPositive();
  }

  @Test
  void aFinalistHasTheDifferenceThatCompareGivesWithWiderBounds() {
    String rules = "param edge = 3 in 3..4\nscenario s { report won = d20 + edge > d20 }";
    RunOptions options = RunOptions.trials(5_000, 7);
    Setup setup = Games.setup(rules);
    Difference compared =
        ComparisonResult.of(
                Games.RUNNER,
                setup,
                List.of(Change.parse("edge=4", setup)),
                options,
                Margin.OF_VERDICTS)
            .variants()
            .get(0)
            .differences()
            .get(0);
    Probe lever = Explanations.of(rules, "mean(won)", options).levers().rules().get(0);
    assertThat(lever.change().value()).isEqualTo(compared.change().value());
    assertThat(lever.change().error()).isGreaterThan(compared.change().error());
    // A difference of 3 between two d20 comes up 17 times in 400.
    assertThat(lever.change().covers(17 / 400.0)).isTrue();
  }

  @Test
  void refusesWhatIsNotOneNumber() {
    String rules = "scenario s { report won[d2] = true }";
    assertThatThrownBy(() -> Explanations.of(rules, "mean(won[*])", SOLVED))
        .hasMessageContaining("one number");
    assertThatThrownBy(() -> Explanations.of(rules, "mean(won[3])", SOLVED))
        .hasMessageContaining("nothing to explain");
  }
}
