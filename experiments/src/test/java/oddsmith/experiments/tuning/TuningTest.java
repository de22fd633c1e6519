package oddsmith.experiments.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.Games;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.stats.Margin;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each chance here is a sum of settings against a d100, so the answers can be worked by hand. */
class TuningTest {
  private static final Setup RAID =
      Games.setup(
          """
          param a = 10 in 0..200
          param b = 10 in 0..200
          param c = 10 in 0..200
          param idle = 5 in 0..200
          param free = 0
          scenario s {
            input need = 50 in 1..100
            report hit = d100 > need
            report won = d100 <= a + 2 * b - c
            report safe = d100 > b
          }
          """);
  private static final RunOptions AUTOMATIC = RunOptions.automatic(1);

  private static TuningProblem problem(Setup setup, String over, String... targets) {
    return TuningProblem.parse(
        setup, List.of(over.split(" ")), List.of(targets), Margin.OF_VERDICTS);
  }

  private static Tuning tune(TuningProblem problem, RunOptions options) {
    return Tuning.of(problem, options, 0, new Runner(2, Progress.SILENT));
  }

  private static Tuning tune(String over, String... targets) {
    return Tuning.of(
        problem(RAID, over, targets), AUTOMATIC, 300_000, new Runner(2, Progress.SILENT));
  }

  private static List<String> changes(Tuning tuning) {
    TuningProblem problem = tuning.problem();
    return tuning.ways().stream()
        .map(way -> problem.written(way.levels(), problem.moved(way.levels())))
        .toList();
  }

  @Test
  void spendsItsTrialsOnTheContenders() {
    Tuning tuning =
        tune(problem(RAID, "need=5..95:5", "mean(hit)=31%"), RunOptions.trials(400_000, 1));
    assertThat(changes(tuning)).containsExactly("need=70");
    assertThat(tuning.winner().runs().get(0).seed()).isEqualTo(2);
    assertThat(tuning.winner().runs().get(0).trials()).isEqualTo(400_000);
    assertThat(tuning.ranked().points())
        .last()
        .satisfies(p -> assertThat(p.run().trials()).isEqualTo(2_000));
    assertThat(tuning.account().trials()).isLessThan(19 * 400_000 / 5);
  }

  @Test
  void saysWhetherAValueIsReached() {
    assertThat(tune("need=70..80", "mean(hit) == 1/4").winner().verdict()).isEqualTo(Verdict.PASS);
    Tuning missed = tune("need=40..60", "mean(hit)=90%");
    assertThat(missed.winner().verdict()).isEqualTo(Verdict.FAIL);
    assertThat(changes(missed)).containsExactly("need=40");
  }

  /** Ten equal settings with dice of their own: the best of them looks 2.4 points too high. */
  @Test
  void theWinnersLuckDoesNotFlatterIt() {
    Setup equals =
        Games.setup("param k = 1 in 1..10\nscenario s { luck(k) { report hit = d2 == 1 } }");
    TuningProblem problem = problem(equals, "k", "mean(hit)=100%");
    double mean =
        IntStream.range(0, 25)
            .mapToObj(seed -> tune(problem, RunOptions.trials(1000, 10L * seed)))
            .mapToDouble(tuning -> tuning.winner().runs().get(0).summaries().get(0).mean().value())
            .average()
            .orElseThrow();
    // Four standard errors: a false-alarm rate of 6 in 100,000.
    assertThat(mean).isCloseTo(0.5, within(4 * 0.5 / Math.sqrt(25_000)));
  }

  @Test
  void movesTheFewestKnobsTheLeastWay() {
    Tuning tuning = tune("a b c idle", "mean(won) between 50% and 60%");
    assertThat(tuning.problem().isGrid()).isFalse();
    assertThat(changes(tuning)).containsExactly("b=25", "a=40");
    assertThat(tuning.ways()).allMatch(way -> way.verdict() == Verdict.PASS && way.isExact());
  }

  @Test
  void aGridIsSearchedInFullForTheSameWays() {
    Tuning tuning = tune("a=10..50:10 b=10..30:5 c=0,10", "mean(won) between 50% and 60%");
    assertThat(tuning.ranked().points()).hasSize(50);
    assertThat(changes(tuning)).containsExactly("b=25", "a=40");
  }

  @Test
  void aSampledWinnerIsFarEnoughInsideToBeConfirmed() {
    for (String over : List.of("a b c", "b=10..40")) {
      Tuning tuning =
          tune(problem(RAID, over, "mean(won) between 50% and 60%"), RunOptions.trials(100_000, 1));
      // 25 gives just 50%, which no trials can show to be inside.
      assertThat(changes(tuning).get(0)).isEqualTo("b=26");
      assertThat(tuning.winner().verdict()).isEqualTo(Verdict.PASS);
      assertThat(tuning.winner().runs().get(0).seed()).isEqualTo(2);
    }
  }

  /** Each key has its own knob, and only the last two are outside the band. */
  @Test
  void knobsThatNeedNotMoveArePutBackWhereTrialsAreScarce() {
    Setup factions =
        Games.setup(
            """
            const edge: int[6] = [0, 4, -4, 2, 120, -90]
            param x: int[6] in -200..200
            scenario s { for f in 1..6 { report wins[f] = d1000 <= 500 + edge[f] + x[f] } }
            """);
    TuningProblem problem = problem(factions, "x", "mean(wins[*]) between 47% and 53%");
    Tuning tuning =
        Tuning.of(problem, RunOptions.trials(40_000, 1), 200_000, new Runner(2, Progress.SILENT));
    assertThat(problem.moved(tuning.winner().levels())).containsExactly(4, 5);
    assertThat(tuning.winner().verdict()).isEqualTo(Verdict.PASS);
  }

  /**
   * Only armies of 11, 13 and 17 models, or multiples of those, are even. Nothing near the start
   * is.
   */
  @Test
  @Tag("slow")
  void findsTheScaleAtWhichCostsRoundFairly() {
    Setup armies =
        Games.setup(
            """
            const worth: int[3] = [221, 187, 143]
            param cost: int[3] = [300, 250, 200] in 20..600
            rule might(u: int) = 1000 / cost[u] * worth[u]
            scenario s {
              for u in 1..3 {
                let v = pick v in 1..3 where v != u
                let lead = 4000 * (might(u) - might(v)) / (might(u) + might(v))
                report wins[u] = d1000 <= 500 + 500 * lead / (300 + abs(lead))
              }
            }
            """);
    TuningProblem problem = problem(armies, "cost", "mean(wins[*]) between 49% and 51%");
    Tuning tuning = Tuning.of(problem, AUTOMATIC, 4_000_000, new Runner(2, Progress.SILENT));
    assertThat(tuning.winner().verdict()).isEqualTo(Verdict.PASS);
    assertThat(1000 / Integer.parseInt(problem.values(tuning.winner().levels()).get(0)) % 11)
        .isZero();
  }

  @Test
  void changesNothingWhereTheTargetsAreMet() {
    Tuning tuning = tune("a b c", "mean(won) <= 20%", "mean(safe) >= 80%");
    assertThat(tuning.changesNothing()).isTrue();
    assertThat(tuning.winner().verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void aGoalOnAGridLeavesAloneWhatMakesNoDifference() {
    assertThat(changes(tune("b=0..9 idle=4..6", "lowest mean(won)"))).containsExactly("b=0");
    assertThat(changes(tune("b=25..35 idle=4..6", "highest mean(won)", "mean(safe) >= 70%")))
        .containsExactly("b=30");
  }

  @Test
  @Tag("slow")
  void aGoalGoesAsFarAsTheOtherTargetsAllow() {
    Tuning tuning =
        tune(problem(RAID, "b c idle", "highest mean(won)", "mean(safe) >= 70%"), AUTOMATIC);
    assertThat(changes(tuning)).containsExactly("b=30,c=0");
    assertThat(tuning.winner().gains().get(0).value()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @CsvSource({"b c idle", "b=0..60:10 c=0..10:10"})
  void namesTheTargetsThatPullAgainstEachOther(String over) {
    Tuning tuning =
        tune(over, "mean(hit) >= 50%", "mean(won) >= 90%", "mean(safe) >= 90%", "mean(hit) >= 60%");
    assertThat(tuning.winner().results())
        .extracting(CheckResult::verdict)
        .startsWith(Verdict.PASS)
        .endsWith(Verdict.FAIL);
    assertThat(tuning.conflicts())
        .extracting(one -> one.kind() + " " + one.targets())
        .containsExactly("OUT_OF_REACH [3]", "TARGETS [1, 2]");
  }

  /** The chance is 50% whatever is set, so luck alone puts it outside one of the two bounds. */
  @ParameterizedTest
  @CsvSource({"mean(hit) >= 50%", "mean(hit) <= 50%"})
  void aTargetThatIsMetOnItsVeryEdgeIsNotCalledOutOfReach(String edge) {
    Tuning tuning =
        tune(problem(RAID, "b=0..20:10", edge, "mean(safe) >= 85%"), RunOptions.trials(20_000, 1));
    assertThat(tuning.conflicts()).isEmpty();
  }

  @Test
  void takesThePacksExpectsWithTheirOwnSettings() {
    Setup pack =
        Games.game(
                """
                param wall = 10 in 0..40
                param food = 10 in 0..40
                param twice = 2 * food
                scenario raid { report falls = d100 > 30 + wall }
                scenario siege { input weeks = 1; report starves = d100 <= 20 * weeks - twice }
                scenario coin { report heads = d2 == 1 }
                expect "raid" raid: mean(falls) <= 50%
                expect "no wall" raid(wall: 0): mean(falls) == 70%
                expect "siege" siege(weeks: 4): mean(starves) <= 50%
                expect "coin" coin: mean(heads) >= 60%
                """)
            .setup("raid", Settings.NONE);
    Tuning tuning = tune(problem(pack, "wall=10..25:5 food=10..20"), AUTOMATIC);
    assertThat(changes(tuning)).containsExactly("wall=20,food=15");
    assertThat(tuning.winner().results())
        .extracting(CheckResult::verdict)
        .containsExactly(Verdict.PASS, Verdict.PASS, Verdict.PASS, Verdict.FAIL);
    assertThat(tuning.conflicts())
        .extracting(Conflict::kind)
        .containsExactly(Conflict.Kind.UNTOUCHED);
  }

  @Test
  void leavesOutWhatTheRulesRefuseAndSaysSo() {
    Setup setup =
        Games.setup(
            """
            param n = 2 in 0..5
            scenario s { report x = 60 / n + (if d20 == 1 { 1 / (n - 3) } else { 0 }) }
            """);
    Tuning tuning = tune(problem(setup, "n", "mean(x)=19"), RunOptions.trials(2000, 1));
    assertThat(changes(tuning)).containsExactly("n=4");
    assertThat(tuning.account().refused()).isEqualTo(2);
    assertThat(tuning.account().refusedAt()).isEqualTo("n=0");
    assertThatThrownBy(() -> tune(problem(setup, "n=0,3", "mean(x)=19"), AUTOMATIC))
        .hasMessageContaining("zero");
  }

  @Test
  void theSameSeedGivesTheSameAnswerOnAnyThreads() {
    TuningProblem problem = KnownProblem.REFUSALS.problem();
    Tuning one =
        Tuning.of(problem, RunOptions.trials(20_000, 5), 40_000, new Runner(1, Progress.SILENT));
    Tuning many =
        Tuning.of(problem, RunOptions.trials(20_000, 5), 40_000, new Runner(5, Progress.SILENT));
    assertThat(one.account().refused()).isPositive();
    assertThat(changes(many)).isEqualTo(changes(one));
    assertThat(many.account().trials()).isEqualTo(one.account().trials());
    assertThat(Games.counts(many.winner().runs().get(0)))
        .isEqualTo(Games.counts(one.winner().runs().get(0)));
  }

  @Test
  void anInterruptGivesTheBestSoFarUnconfirmed() {
    Progress stopping =
        (part, trials) -> {
          if (trials > 50_000 && part < 0.5) {
            Thread.currentThread().interrupt();
          }
        };
    Setup slow = Games.setup(KnownProblem.BONUSES.rules());
    TuningProblem problem = problem(slow, "x", "mean(wins[*]) >= 60%");
    Tuning tuning =
        Tuning.of(problem, RunOptions.trials(1_000_000_000, 1), 0, new Runner(2, stopping));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(tuning.account().interrupted()).isTrue();
    assertThat(tuning.winner().verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "need | mean(hit)=50 | is a chance",
        "need | mean(hti)=50% | did you mean",
        "need | mean(hit) > 50% | is not a target",
        "need | mean(hit) between 60% and 50% | lower bound is above",
        "need | t: mean(hit)=50% | no scenario",
        "need=90..101 | mean(hit)=50% | can't be 101",
        "need=1,lots | mean(hit)=50% | lots",
        "free | mean(hit)=50% | no range of its own",
        "need[*] | mean(hit)=50% | isn't a table",
        "need need | mean(hit)=50% | varied twice"
      })
  void refusesBeforeAnyWork(String over, String target, String message) {
    assertThatThrownBy(() -> problem(RAID, over, target))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining(message);
  }

  /**
   * A thousand settings with dice of their own all give 50%, so the search is bound to find some
   * that look better. By the stated rate, a false pass in these 40 runs has a chance of 4% at most,
   * and the bounds are loose enough to make it far less.
   */
  @Test
  @Tag("slow")
  void luckInTheSearchNeverPassesATarget() {
    Setup equals =
        Games.setup("param k = 1 in 1..1000\nscenario s { luck(k) { report hit = d2 == 1 } }");
    TuningProblem problem = problem(equals, "k", "mean(hit) >= 50.2%");
    assertThat(
            IntStream.range(0, 40)
                .mapToObj(seed -> tune(problem, RunOptions.trials(2000, 10L * seed))))
        .noneMatch(tuning -> tuning.winner().verdict() == Verdict.PASS);
  }
}
