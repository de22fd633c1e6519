package oddsmith.experiments.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.Games;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Intervals;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures over several reports, conditions and groups. Exact values are worked by hand. */
class MeasuresTest {
  private static final Setup DUEL =
      Games.setup(
          """
          param edge = 0
          enum Side { red, blue }
          enum Source { mines, raids }
          scenario duel {
            input need = 3
            let a = d6 + edge
            let b = d6
            report a = a
            report b = b
            if a == 6 { report bonus = d4 }
            for seat in 1..2 {
              let dug = d3
              report mines[seat] = dug
              report won[seat] = d6 <= dug + seat
            }
            for side in Side { for source in Source {
              report earned[side][source] = if side == red and source == mines { a + b } else { b }
            } }
          }
          """);

  private static final String EXACT_VALUES =
      """
      chance(a > b)|5/12
      mean(a - b)|0
      mean(abs(a - b))|35/18
      mean(a * b)|49/4
      median(a + b)|7
      chance(a + b in 5..b + 1)|1/12
      mean(a given a > b)|14/3
      median(a given a > b)|5
      chance(a == 6 given a + b >= 10)|1/2
      mean(won[1] given mines[1] >= 2)|7/12
      mean(won[*] given mines[*] >= 2)|7/12 3/4
      mean(earned[*][mines] - earned[*][raids])|7/2 0
      mean(earned[*][*] - b)|7/2 0 0 0
      mean(bonus + a)|17/2
      chance(bonus > 2 or b == 1)|7/12
      mean(a given bonus > 2 or a == 1)|8/3
      mean(a given not bonus > 2)|6
      mean(a given not reported(bonus))|3
      chance(a + b >= need + edge)|35/36
      mean(a) / 4.5|7/9
      mean(a given a > b) / mean(b given a > b)|2
      -mean(a) * mean(b) + 25%|-12
      share(bonus) / chance(a > b) - edge|2/5
      mean(won[*]) / mean(a)|1/7 4/21
      """;

  private static Run run(Setup setup, RunOptions options, String... measures) {
    return Games.RUNNER.run(setup.asking(setup.asked().measuring(List.of(measures))), options);
  }

  private static Setup where(Setup setup, String condition) {
    return setup.asking(setup.asked().keeping(condition));
  }

  private static Setup by(Setup setup, String figure) {
    return setup.asking(setup.asked().splitBy(figure));
  }

  private static String fraction(IntervalEstimate estimate) {
    return Numbers.fraction(Objects.requireNonNull(estimate.fraction()));
  }

  private static Reading only(Run run) {
    assertThat(run.answers().listed()).hasSize(1);
    return run.answers().listed().get(0);
  }

  /** Luck alone would put a sampled value outside these bounds once in 10,000 runs of the test. */
  @Test
  void bothEvaluatorsGiveWhatWasWorkedByHand() {
    Map<String, String> wanted = new LinkedHashMap<>();
    EXACT_VALUES.lines().forEach(line -> wanted.put(line.split("\\|")[0], line.split("\\|")[1]));
    String[] measures = wanted.keySet().toArray(String[]::new);
    Run exact = run(DUEL, RunOptions.exact(), measures);
    Run sampled = run(DUEL, RunOptions.trials(50_000, 1), measures);
    wanted.forEach(
        (text, values) -> {
          List<Reading> truths = exact.read(DUEL.measure(text));
          assertThat(truths.stream().map(one -> fraction(one.estimate())))
              .as(text)
              .containsExactly(values.split(" "));
          List<Reading> seen = sampled.read(DUEL.measure(text));
          assertThat(seen.stream().map(Reading::name))
              .containsExactlyElementsOf(truths.stream().map(Reading::name).toList());
          for (int key = 0; key < seen.size(); key++) {
            assertThat(truths.get(key).estimate().value())
                .as(text)
                .isBetween(seen.get(key).bounds(1e-6).low(), seen.get(key).bounds(1e-6).high());
            assertThat(seen.get(key).estimate().error()).as(text).isLessThan(0.2);
          }
        });
    assertThat(Games.counts(sampled))
        .as("asking changes no die")
        .isEqualTo(Games.counts(run(DUEL, RunOptions.trials(50_000, 1))));
  }

  @Test
  void paramsAndInputsTakeEachRunsValue() {
    Setup changed = DUEL.with(Settings.parse("edge=1,need=11"));
    assertThat(
            fraction(
                only(run(changed, RunOptions.exact(), "chance(a + b >= need + edge)")).estimate()))
        .isEqualTo("1/12");
    assertThat(fraction(only(run(changed, RunOptions.exact(), "chance(a >= need - 5)")).estimate()))
        .isEqualTo("1/3");
  }

  @Test
  void inARangeAParamComesBeforeAReportOfItsName() {
    Setup both =
        Games.setup("param wounds = 2\nscenario s { report hits = d6; report wounds = 5 }");
    assertThat(
            fraction(only(run(both, RunOptions.exact(), "chance(hits in 1..wounds)")).estimate()))
        .isEqualTo("1/3");
  }

  @Test
  void aChangeToAParamThatOnlyTheMeasureReadsMovesIt() {
    Setup base = Games.setup("param bar = 0\nscenario s { report a = d6; report b = d6 }");
    Setup asked = base.asking(List.of(base.measure("chance(a > b + bar)")));
    for (RunOptions options : List.of(RunOptions.exact(), RunOptions.trials(5_000, 1))) {
      Difference change =
          ComparisonResult.of(
                  Games.RUNNER,
                  asked,
                  List.of(Change.parse("bar=4", asked)),
                  options,
                  Margin.OF_VERDICTS)
              .variants()
              .get(0)
              .measures()
              .get(0);
      assertThat(change.verdict()).isEqualTo(Difference.Call.LOWER);
      assertThat(-14.0 / 36)
          .isBetween(change.bounds().low() - 1e-12, change.bounds().high() + 1e-12);
    }
  }

  @Test
  void aTermCancelsItselfAndAConstantScalesItsInterval() {
    Run run =
        run(
            DUEL,
            RunOptions.trials(2_000, 1),
            "mean(a) - mean( a )",
            "mean(a) / mean(a)",
            "mean(a) / -0.5");
    List<IntervalEstimate> found = run.answers().listed().stream().map(Reading::estimate).toList();
    assertThat(
            List.of(
                found.get(0).low(), found.get(0).high(), found.get(1).low(), found.get(1).high()))
        .containsExactly(0.0, 0.0, 1.0, 1.0);
    IntervalEstimate plain = run.summary("a").orElseThrow().mean();
    assertThat(found.get(2).low()).isCloseTo(-2 * plain.high(), within(1e-12));
    assertThat(found.get(2).high()).isCloseTo(-2 * plain.low(), within(1e-12));
  }

  @Test
  void aDivisorThatMayBeZeroGivesNoBoundsAndNoEndlessRun() {
    assertThat(only(run(DUEL, RunOptions.exact(), "mean(a) / mean(a - b)")).remark())
        .isEqualTo("it divides by zero");
    Setup swing = Games.setup("scenario s { report x = d2 * 2 - 3 }");
    Run run =
        run(
            swing,
            RunOptions.precision(0.1, RunOptions.DEFAULT_MAX_TRIALS, 1),
            "1 / (mean(x) + 0.0000001)");
    assertThat(only(run).estimate().error()).isInfinite();
    assertThat(only(run).remark()).contains("may be zero");
    assertThat(run.trials()).isEqualTo(PrecisionRule.PATIENCE);
    assertThat(run.unsettled()).hasSize(1);
  }

  @Test
  void aConditionRestsEveryFigureOnTheTrialsThatItKeeps() {
    Run exact = run(where(DUEL, "a > b"), RunOptions.exact(), "chance(a + b == 7)");
    assertThat(fraction(Objects.requireNonNull(exact.answers().kept()).share())).isEqualTo("5/12");
    assertThat(fraction(exact.summary("a").orElseThrow().mean())).isEqualTo("14/3");
    assertThat(fraction(exact.summary("bonus").orElseThrow().share())).isEqualTo("1/3");
    assertThat(fraction(only(exact).estimate())).isEqualTo("1/5");

    Run all = run(DUEL, RunOptions.trials(3_000, 1));
    long sixes = all.summary("a").orElseThrow().weightOf(a -> a == 6).longValueExact();
    Run kept = run(where(DUEL, "a == 6"), RunOptions.trials(3_000, 1));
    assertThat(List.of(kept.trials(), kept.keptTrials())).containsExactly(3_000L, sixes);
    Summary won = kept.summary("won[1]").orElseThrow();
    assertThat(won.isConditional()).isFalse();
    assertThat(won.mean())
        .isEqualTo(Intervals.wilson(won.weightOf(v -> v == 1).longValueExact(), sixes));
  }

  @Test
  void precisionCountsOnlyWhatIsKeptAndGivesUpOnNothing() {
    Setup rare = Games.setup("scenario s { report luck = d100; report hit = d6 > 3 }");
    RunOptions options = RunOptions.precision(0.02, RunOptions.DEFAULT_MAX_TRIALS, 1);
    Run some = run(where(rare, "luck == 1").only(List.of("hit")), options);
    assertThat(some.keptTrials()).isGreaterThan(2_300);
    assertThat(some.unsettled()).isEmpty();
    Run none = run(where(rare, "luck == 0"), options);
    assertThat(none.answers().keptNothing()).isTrue();
    assertThat(none.trials()).isEqualTo(PrecisionRule.PATIENCE);
    assertThat(none.unsettled()).containsExactly("luck", "hit");
  }

  @Test
  void groupsAreExactAndIncludeTheTrialsThatDontReport() {
    Run run = run(by(DUEL, "bonus").only(List.of("a")), RunOptions.exact(), "chance(a > b)");
    assertThat(
            run.answers().groups().stream()
                .map(
                    one ->
                        one.written()
                            + " "
                            + fraction(one.selection().share())
                            + " "
                            + fraction(only(one.run()).estimate())))
        .containsExactly(
            "1 1/24 5/6", "2 1/24 5/6", "3 1/24 5/6", "4 1/24 5/6", "not reported 5/6 1/3");
  }

  @Test
  void eachGroupIsWhatItsConditionKeepsOnAnyNumberOfThreads() {
    Setup wide =
        Games.setup(
            "scenario s { let x = d(600) - 100; report x = x; report high = x > 0; if d(500) == 1 { report rare[d20] = d6 } }");
    Setup asked =
        wide.asking(
            QueryText.NONE.measuring(
                List.of("mean(rare[*]) / mean(x)", "share(rare[*]) - mean(high)")));
    RunOptions options = RunOptions.trials(30_000, 1);
    List<Group> groups =
        new Runner(4, Progress.SILENT).run(by(asked, "x"), options).answers().groups();
    assertThat(groups.stream().map(Group::written))
        .hasSize(13)
        .startsWith("-100..-51", "-50..-1")
        .endsWith("500..549");
    assertThat(
            run(by(wide, "x"), RunOptions.exact()).answers().groups().stream().map(Group::written))
        .isEqualTo(groups.stream().map(Group::written).toList());
    for (Group group : groups.subList(1, 4)) {
      Run alone =
          new Runner(1, Progress.SILENT).run(where(asked, group.selection().condition()), options);
      assertThat(Games.counts(group.run())).isEqualTo(Games.counts(alone));
      assertThat(estimates(group.run())).isNotEmpty().isEqualTo(estimates(alone));
    }
  }

  private static List<IntervalEstimate> estimates(Run run) {
    return run.answers().listed().stream()
        .filter(Reading::hasValue)
        .map(Reading::estimate)
        .toList();
  }

  @Test
  void aFigureApartFromAnEndlessRollIsReachedByEveryTrial() {
    Setup setup = Games.setup("scenario s { report x = d6!; report z = d2 == 1 }");
    assertThat(run(setup, RunOptions.exact()).summaries()).noneMatch(one -> one.isConditional());
  }

  @Test
  void aConditionFarOutInAnEndlessTailIsStillSolved() {
    Setup tosses =
        Games.setup(
            "scenario s { var n = 0; while d2 == 1 { n += 1 }; report n = n; report more = n + d6 }");
    assertThat(
            only(run(tosses, RunOptions.exact(), "mean(more - n given n >= 100)"))
                .estimate()
                .value())
        .isCloseTo(3.5, within(1e-9));
    assertThat(
            run(where(tosses, "n >= 100"), RunOptions.exact())
                .summary("n")
                .orElseThrow()
                .mean()
                .value())
        .isCloseTo(101, within(1e-6));
    assertThat(only(run(tosses, RunOptions.exact(), "1 / (mean(n) - 1)")).hasValue()).isFalse();
  }

  @Test
  void bestPlayIsSolvedWithItsReportsTogether() {
    Setup reroll =
        Games.setup(
                """
                scenario s {
                  goal highest last
                  let first = d6
                  report first = first
                  report last = if choose "Roll again?" by false { d6 } else { first }
                }
                """)
            .with(Settings.parse("plays=best"));
    assertThat(
            fraction(
                only(run(reroll, RunOptions.exact(), "mean(last - first given first <= 3)"))
                    .estimate()))
        .isEqualTo("3/2");
  }

  @Test
  void anOverflowIsAnErrorInBothEvaluators() {
    for (RunOptions options : List.of(RunOptions.exact(), RunOptions.trials(1_000, 1))) {
      assertThatThrownBy(() -> run(DUEL, options, "mean(a * b * 60000000)"))
          .isInstanceOf(DiagnosticException.class)
          .hasMessageContaining("overflow: 36 * 60000000");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mean(a / b)|`mean(a) / mean(b)`",
        "mean((a + b) / 2)|`mean(a + b) / 2`",
        "chance(a / b > 1)|multiply the other side",
        "mean(a given b / 2 > 1)|round each trial down",
        "mean(a * 1.5)|`mean(a) * 1.5`",
        "a - b|`mean(a - b)`",
        "a > b|`chance(a > b)`",
        "mean(a) / b|`mean(b)`",
        "mean(a) / 0|divides by zero",
        "mean(a) > mean(b)|take one from the other",
        "mean(a) given b > 1|inside",
        "chance(a > mean(b))|over all the trials",
        "mean(a given b)|true or false",
        "mean(a - c)|`c`",
        "mean(won[a])|can't be a report",
        "mean(a + d6)|only the reports",
        "share(a given b > 1)|one report",
        "mean(mines[*] + earned[*][mines])|same key throughout",
      })
  void whatCantBeMeasuredIsRefusedWithTheRightSpelling(String measure, String words) {
    assertThatThrownBy(() -> DUEL.measure(measure))
        .isInstanceOfSatisfying(
            DiagnosticException.class,
            error -> assertThat(error.diagnostics().get(0).render()).contains(words));
  }
}
