package oddsmith.experiments.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.Games;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest {
  private static final String REROLLS =
      """
      scenario roll {
        var face = d6
        var left = 2
        while left > 0 and choose "Reroll?" by face < 3 {
          face = d6
          left -= 1
        }
        report score = face
        goal highest score
      }
      """;

  /** Best play depends on the three numbers together, so no short card is best. */
  private static final String RACE =
      """
      scenario race {
        var bank = 0
        for day in 1..4 {
          var pot = 0
          var again = true
          while again and bank + pot < 40 {
            let face = d6
            pot = if face == 1 { 0 } else { pot + face }
            again = face > 1 and choose "Again?" by HABIT
          }
          bank += pot
        }
        report home = GOAL
      }
      """;

  private static Advice solve(String rules) {
    return Advice.of(Games.RUNNER, Games.setup(rules), RunOptions.exact());
  }

  private static double skill(Advice advice, Play play) {
    return advice.skill().at(play, play).orElseThrow().mean().value();
  }

  private static ChoiceReview choice(Advice advice, String label) {
    return advice.choices().stream()
        .filter(one -> one.decision().label().equals(label))
        .findFirst()
        .orElseThrow();
  }

  /** Only the deck shows whether the 9 is still to come, so a card that read it would keep all. */
  @Test
  void aCardDoesNotReadAFaceDownDeck() {
    Advice advice =
        solve(
            """
            scenario gamble {
              var deck: int[up to 3] = [9, 1, 1]
              deck.draw()
              report prize = if choose "Draw?" by true { deck.draw() } else { 3 }
              goal highest prize
            }
            """);
    assertThat(skill(advice, Play.BEST)).isCloseTo(13.0 / 3, within(1e-9));
    assertThat(advice.cards().get(0).mean().value()).isCloseTo(11.0 / 3, within(1e-9));
  }

  /** By the habit, a die with one reroll left is worth 3 + 3.5 / 3, and with two 3 + 25 / 18. */
  @Test
  void aDieWithTwoRerolls() {
    Advice advice = solve(REROLLS);
    assertThat(skill(advice, Play.RANDOM)).isEqualTo(3.5);
    assertThat(skill(advice, Play.HABIT)).isCloseTo(79 / 18.0, within(1e-12));
    assertThat(skill(advice, Play.BEST)).isCloseTo(14 / 3.0, within(1e-12));
    ChoiceReview reroll = choice(advice, "Reroll?");
    assertThat(reroll.habitLoss().value()).isCloseTo(14 / 3.0 - 79 / 18.0, within(1e-12));
    assertThat(reroll.timesAGame().value()).isCloseTo(4 / 3.0, within(1e-12));
    // It wrongly keeps a first 3 or 4, and a second 3.
    assertThat(reroll.outplayed().value()).isCloseTo((2 / 6.0 + 1 / 18.0) * 3 / 4, within(1e-12));
    assertThat(reroll.mistakes().get(0).better().move().value()).hasToString("true");
    assertThat(advice.cards().get(0).isBestPlay()).isTrue();
    assertThat(reroll.map().axes())
        .extracting(PolicyMap.Scale::fact)
        .containsExactly("face", "left");
    assertThat(reroll.map().shares())
        .containsEntry(List.of(3, 0), List.of(1.0, 0.0))
        .containsEntry(List.of(3, 1), List.of(0.0, 1.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bank >= 40\ngoal highest home", "bank < 40\ngoal lowest home"})
  void aCardIsWorthWhatItGivesWhenWrittenOutAsAHabit(String goal) {
    String rules = RACE.replace("GOAL", goal);
    Advice advice = solve(rules.replace("HABIT", "pot < 10"));
    StrategyCard card = advice.cards().get(0);
    String habit = "false";
    List<CardLine> lines = new ArrayList<>(card.lines().values().iterator().next());
    Collections.reverse(lines);
    for (CardLine line : lines) {
      String test =
          line.bounds().stream().map(AdviceTest::written).reduce("true", (a, b) -> a + " and " + b);
      habit = "(if %s { %s } else { %s })".formatted(test, line.move().value(), habit);
    }
    double byCard =
        Games.RUNNER
            .run(Games.setup(rules.replace("HABIT", habit)), RunOptions.exact())
            .summary("home")
            .orElseThrow()
            .mean()
            .value();
    double random = skill(advice, Play.RANDOM);
    assertThat(card.mean().value()).isCloseTo(byCard, within(1e-9));
    assertThat(card.kept().orElseThrow())
        .isCloseTo((byCard - random) / (skill(advice, Play.BEST) - random), within(1e-9))
        .isStrictlyBetween(0.9, 1.0);
    assertThat(lines).hasSizeLessThanOrEqualTo(6);
  }

  /** Best play never stops on a low mark, but the second seat's card must answer one. */
  @Test
  void aCardHoldsAgainstWeakPlayToo() {
    Advice advice =
        solve(
            """
            rule dive(seat: int) -> int {
              var depth = d4
              while choose "Deeper?" for seat by depth < 6 {
                depth += d4
                if depth > 10 { return 0 }
              }
              return depth
            }
            scenario game {
              let mark = dive(1)
              let reply = dive(2)
              report won[1] = mark >= reply
              report won[2] = reply > mark
              goal highest won
            }
            """);
    List<CardLine> lines = advice.cards().get(1).lines().values().iterator().next();
    Facts behind =
        new Facts.Pool()
            .of(Map.of("mark", new Datum(Type.INT, 5), "depth", new Datum(Type.INT, 2)));
    assertThat(
            lines.stream()
                .filter(line -> line.fits(behind))
                .findFirst()
                .orElseThrow()
                .move()
                .value())
        .hasToString("true");
  }

  private static String written(CardLine.Bound bound) {
    Gauge gauge = bound.gauge();
    return gauge.fact()
        + (gauge.sign() == 0 ? "" : (gauge.sign() > 0 ? " + " : " - ") + gauge.other())
        + (bound.atLeast() ? " >= " : " <= ")
        + bound.limit();
  }

  @Test
  void optionsAndChoicesThatAddNothingAreFound() {
    Advice advice =
        solve(
            """
            enum Way { road, ford, bog, path }
            scenario trip {
              let hat = choose "Hat?"
              let boots = choose "Boots?" by false
              let rain = d2 == 1
              let way = choose "Way?" w in Way by w == bog
              var miles = if boots { 1 } else { 0 }
              if way == road { miles += 3 }
              if way == ford { miles += if rain { 0 } else { 5 } }
              if way == bog { miles += 2 }
              if way == path { miles += if rain { 3 } else { 1 } }
              if miles > 9 { miles += choose "Boast?" n in 1..2 }
              report far = miles
              goal highest far
            }
            """);
    assertThat(choice(advice, "Hat?").indifferent()).isTrue();
    assertThat(choice(advice, "Boots?").alwaysRight()).hasToString("[true]");
    assertThat(choice(advice, "Way?").alwaysRight()).isEmpty();
    assertThat(choice(advice, "Way?").neverRight()).hasToString("[bog]");
    assertThat(choice(advice, "Way?").neverNeeded().toString()).isIn("[road]", "[path]");
    assertThat(advice.unmet()).extracting(Decision::label).containsExactly("Boast?");
  }

  /** In Nim with 1 or 2 from a heap of 4, the first seat wins by taking one and then the rest. */
  @Test
  void eachWayOfPlayingMeetsEach() {
    Setup nim =
        Games.setup(
            """
            scenario nim {
              var heap = 4
              var seat = 2
              while heap > 0 {
                seat = 3 - seat
                heap -= choose n in 1..2 where n <= heap for seat by n
              }
              for each in 1..2 { report won[each] = each == seat }
              goal highest won
            }
            """);
    SkillTable table = Advice.of(Games.RUNNER, nim, RunOptions.trials(50, 1)).skill();
    assertThat(table.pairings()).hasSize(16);
    assertThat(table.at(Play.HABIT, Play.BEST).orElseThrow().mean().value()).isZero();
    assertThat(table.at(Play.BEST, Play.HABIT).orElseThrow().mean().value()).isOne();
    assertThat(table.at(Play.THINK, Play.HABIT).orElseThrow().mean().value()).isOne();
  }

  /**
   * Three seats in a loop have no best play. Dropping out first is plainly wrong, and the other
   * habit is right. A sound review fails this 1 time in 100 at most.
   */
  @Test
  @Tag("slow")
  void aGameWithNoBestPlayIsSampled() {
    Setup setup =
        Games.setup(
            """
            scenario darts {
              var winner = 0
              while winner == 0 {
                for seat in 1..3 {
                  let close = d2 == 1
                  let aims = choose "Aim?" for seat by true
                  let throws = choose "Throw?" for seat by not close
                  if throws and d6 <= (if close { 2 } else { 1 }) + (if aims { 1 } else { 0 }) {
                    winner = seat
                    break
                  }
                }
              }
              for each in 1..3 { report won[each] = each == winner }
              goal highest won
            }
            """);
    Advice advice = Advice.of(Games.RUNNER, setup, RunOptions.trials(20, 1));
    assertThat(advice.isSolved()).isFalse();
    assertThat(advice.cards()).isEmpty();
    assertThat(choice(advice, "Aim?").mistakes()).isEmpty();
    ChoiceReview.Mistake mistake = choice(advice, "Throw?").mistakes().get(0);
    assertThat(mistake.better().move().value()).hasToString("true");
    // Each throw by habit ends it 1 time in 6, so the first seat wins 25 in 91 after passing.
    assertThat(mistake.gain().value())
        .isCloseTo((1 - 25 / 91.0) / 2, within(3 * mistake.gain().error()));
    assertThatThrownBy(() -> Advice.of(Games.RUNNER, setup, RunOptions.exact()))
        .hasMessageContaining("think");
  }

  /** The first die explains the first pick, but is gone by the second, which always takes 3. */
  @Test
  void aMapLeavesOutNoPosition() {
    Advice advice =
        solve(
            """
            rule take() = choose "Take?" n in 1..3
            scenario picks {
              let die = d2
              let early = take()
              var score = number(early == die)
              if take() == 3 { score += 1 }
              report score
              goal highest score
            }
            """);
    assertThat(choice(advice, "Take?").map().shares().values())
        .anyMatch(shares -> shares.get(2) > 0);
  }

  @Test
  void aPacksOwnPlaysIsLeftAlone() {
    String rules = "param plays = 2 in 1..2\n" + REROLLS.replace("left = 2", "left = plays");
    Setup once = Games.setup(rules).with(Settings.parse("plays=1"));
    assertThat(skill(Advice.of(Games.RUNNER, once, RunOptions.exact()), Play.BEST)).isEqualTo(4.25);
  }

  @Test
  void aCardIsOfBestPlayHoweverTheSeatsWereSet() {
    Setup setup = Games.setup(REROLLS).with(Settings.parse("plays[1]=random"));
    assertThat(Advice.cards(setup).get(0).mean().value()).isCloseTo(14 / 3.0, within(1e-12));
  }

  @Test
  void whatCannotBeAdvisedOnIsRefused() {
    assertThatThrownBy(() -> solve("scenario s { report x = d6 }"))
        .hasMessageContaining("no choice");
    assertThatThrownBy(() -> solve(REROLLS.replace("goal highest score", "")))
        .hasMessageContaining("no goal");
    Setup fixed = Games.setup(REROLLS).with(Settings.parse("plays=best"));
    assertThatThrownBy(() -> Advice.of(Games.RUNNER, fixed, RunOptions.exact()))
        .hasMessageContaining("`plays` can't be set");
  }
}
