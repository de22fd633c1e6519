package oddsmith.experiments.contest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.Sweep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContestsTest {
  /** Rock, paper and scissors with leads of 10, 20 and 30, a worse rock, and 5 for going first. */
  private static final String HANDS =
      """
      enum Hand { rock, paper, scissors, pebble }
      rule edge(a: Hand, b: Hand) -> int {
        if a == paper and b in (rock, pebble) { return if b == rock { 10 } else { 15 } }
        if a in (rock, pebble) and b == scissors { return if a == rock { 20 } else { 15 } }
        if a == scissors and b == paper { return 30 }
        return if a == rock and b == pebble { 5 } else { 0 }
      }
      scenario duel {
        input first: Hand = rock
        input second: Hand = rock
        input extra = 5 in 0..5
        let winner = if d100 <= 50 + extra + edge(first, second) - edge(second, first) { 1 } else { 2 }
        for seat in 1..2 { report won[seat] = seat == winner }
        goal highest won
      }
      """;

  private static Contests sweep(String rules, RunOptions options, String... axes) {
    ParameterGrid grid = ParameterGrid.parse(Games.setup(rules), List.of(axes));
    return Contests.of(Sweep.of(Games.RUNNER, grid, options));
  }

  private static Contests solve(String rules, String... axes) {
    return sweep(rules, RunOptions.exact(), axes);
  }

  private static List<String> order(Contest contest) {
    return contest.standings().stream().map(one -> one.value().written()).toList();
  }

  private static Contest.Standing standing(Contest contest, String name) {
    return contest.standings().get(order(contest).indexOf(name));
  }

  @Test
  void aCycleIsMixedInProportionToTheLeadThatEachHandHasNoPartIn() {
    Contest contest = solve(HANDS, "first", "second").all().get(0);
    Map.of("rock", 30 / 60.0, "paper", 20 / 60.0, "scissors", 10 / 60.0, "pebble", 0.0)
        .forEach(
            (hand, part) ->
                assertThat(standing(contest, hand).weight().value()).isCloseTo(part, within(1e-9)));
    assertThat(contest.hasOneMix()).isTrue();
    assertThat(contest.firstSide().value()).isCloseTo(0.55, within(1e-12));
    assertThat(standing(contest, "rock").score().value()).isCloseTo(0.55, within(1e-12));
    assertThat(contest.standings())
        .extracting(one -> one.highestRank() + " " + one.value() + one.dominatedBy())
        .containsExactly("1 rock[]", "2 paper[]", "2 scissors[]", "2 pebble[rock]");
  }

  @Test
  void neitherTheOrderOfTheFlagsNorTheEdgeOfGoingFirstMatters() {
    List<Contest> contests =
        solve(HANDS, "second=pebble,scissors,paper,rock", "extra=0,5", "first").all();
    assertThat(contests)
        .extracting(one -> one.where().changes().toString())
        .containsExactly("[extra=0]", "[extra=5]");
    for (Contest contest : contests) {
      assertThat(standing(contest, "rock").score().value()).isCloseTo(0.55, within(1e-12));
    }
  }

  @Test
  void aGoalThatIsWantedLowTurnsTheRankingOver() {
    Contest contest = solve(HANDS.replace("highest", "lowest"), "first", "second").all().get(0);
    assertThat(standing(contest, "rock").dominatedBy()).hasToString("[pebble]");
  }

  @ParameterizedTest
  @CsvSource({
    "red, blue, false",
    "first_card, second_card, false",
    "first, player2, false",
    "player_one, player_two, true",
    "p1_hand, p2_hand, true"
  })
  void theNamesMustSayWhoseEachSettingIs(String first, String second, boolean said) {
    Contests contests =
        solve(HANDS.replace("first", first).replace("second", second), first, second);
    assertThat(contests.all()).hasSize(said ? 1 : 0);
    assertThat(contests.obstacle().contains("must say whose")).isEqualTo(!said);
  }

  @Test
  void withoutAGoalOrLikeValuesThereIsNoContest() {
    assertThat(solve(HANDS.replace("goal highest won", ""), "first", "second").all()).isEmpty();
    assertThat(solve(HANDS, "first", "second=rock,paper").all()).isEmpty();
    assertThat(solve(HANDS.replace("1..2", "1..3"), "first", "second").all()).isEmpty();
  }

  @Test
  void entriesOfATableBelongToTheKeysThatIndexThem() {
    Contest contest =
        solve(
                """
                param sides: int[2] = [4, 4]
                scenario duel {
                  for seat in 1..2 { report points[seat] = d(sides[seat]) }
                  goal highest points
                }
                """,
                "sides[2]=4,8",
                "sides[1]=4,8")
            .all()
            .get(0);
    assertThat(order(contest)).containsExactly("8", "4");
    assertThat(contest.standings().get(0).score().value()).isEqualTo(4.5 - 2.5);
  }

  @Test
  void enoughTrialsFindWhatIsTrue() {
    Contest contest = sweep(HANDS, RunOptions.trials(50_000, 1), "first", "second").all().get(0);
    assertThat(standing(contest, "rock").lowestRank()).isEqualTo(1);
    assertThat(standing(contest, "pebble").dominatedBy()).hasToString("[rock]");
    assertThat(standing(contest, "paper").weight().covers(1 / 3.0)).isTrue();
    assertThat(standing(contest, "paper").weight().error()).isLessThan(0.1);
  }

  @Test
  void equalsAreSeldomToldApart() {
    String rules =
        """
        scenario duel {
          input first = 1 in 1..4
          input second = 1 in 1..4
          var winner = 1
          luck(first, second) { winner = d2 }
          for seat in 1..2 { report won[seat] = seat == winner }
          goal highest won
        }
        """;
    ParameterGrid grid = ParameterGrid.parse(Games.setup(rules), List.of("first", "second"));
    List<Boolean> wrong =
        Games.underSeeds(
            100,
            500,
            grid.setups(),
            (runs, tallies) ->
                Contests.of(grid.targets(), runs).all().get(0).standings().stream()
                    .anyMatch(
                        one ->
                            one.highestRank() > 1
                                || !one.dominatedBy().isEmpty()
                                || !one.weight().covers(0.25)));
    Rates.assertAtMost("false claims", Collections.frequency(wrong, true), 100, 0.05);
  }

  @Test
  void noReplyGainsAgainstTheMixOfARandomGame() {
    SplittableRandom random = new SplittableRandom(1);
    for (int size = 2; size <= 30; size++) {
      double[][] payoffs = new double[size][size];
      for (int i = 0; i < size; i++) {
        for (int j = 0; j < i; j++) {
          payoffs[i][j] = random.nextInt(-2, 3);
          payoffs[j][i] = -payoffs[i][j];
        }
      }
      double[] mix = MatrixGame.maximin(payoffs);
      assertThat(Arrays.stream(mix).sum()).isCloseTo(1, within(1e-9));
      for (double[] reply : payoffs) {
        assertThat(IntStream.range(0, size).mapToDouble(i -> reply[i] * mix[i]).sum())
            .isLessThan(1e-8);
      }
    }
  }
}
