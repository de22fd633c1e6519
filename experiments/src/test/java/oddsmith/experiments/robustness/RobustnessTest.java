package oddsmith.experiments.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Collectors;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.Games;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.robustness.Resilience.Extent;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.why.Turn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sampled figures here are over five standard errors from any bound that they are held to. */
class RobustnessTest {
  /** The chance is 50%, and each of two things adds 8 points. */
  private static final String RULES =
      """
      ruling cover "?" { none "" some "" }
      ruling idle "?" { no "" yes "" }
      assume param edge = 0 in -50..50 give or take 8
      scenario s { report won = d100 <= 50 + edge + if cover == some { 8 } else { 0 } }
      expect "Only both break it" s: mean(won) <= 62%
      expect "Never hopeless" s: mean(won) >= 30%
      expect "Never rare" s: mean(won) <= 30%
      expect "With no edge" s(edge: 0): mean(won) <= 62%
      """;

  private static final String MANY =
      """
      assume param noise: int[8] = [8 of 5] in 0..9 give or take 2
      assume param edge = 0 in -50..50 give or take 10
      scenario s {
        report won[1] = d100 <= 50 + edge
        report won[2] = d100 <= 50
        report idle = sum(noise)
      }
      expect "Even" s: mean(won[*]) between 44% and 70%
      """;

  private static Robustness of(Setup setup, RunOptions options) {
    return Robustness.of(Games.RUNNER, setup, options, 30);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void findsWhatNoSettingAloneWouldShow(boolean exact) {
    Robustness found =
        of(Games.setup(RULES), exact ? RunOptions.exact() : RunOptions.trials(20_000, 1));
    assertThat(found.exhaustive()).isTrue();
    assertThat(found.varied()).extracting(Setting::name).containsExactlyInAnyOrder("cover", "edge");
    assertThat(found.checks())
        .extracting(Resilience::extent, Resilience::holds, Resilience::judged)
        .containsExactly(
            tuple(Extent.DEPENDS, 5, 6),
            tuple(Extent.THROUGHOUT, 6, 6),
            tuple(Extent.NOWHERE, 0, 6),
            tuple(Extent.THROUGHOUT, 6, 6));
    Swing swing = found.checks().get(0).swings().get(0);
    double slack = exact ? 1e-9 : 0.02;
    assertThat(swing.lowest().value()).isCloseTo(0.42, within(slack));
    assertThat(swing.highest().value()).isCloseTo(0.66, within(slack));
    assertThat(swing.drivers())
        .extracting(one -> one.turn().written(), one -> Math.round(25 * one.change().value()))
        .containsExactlyInAnyOrder(
            tuple("cover=some", 2L), tuple("edge=8", 2L), tuple("edge=-8", -2L));
  }

  /**
   * Two of the three mixes miss by far. The third is exactly on the bound, which no trials settle.
   */
  @Test
  void aSureFailureIsNotCalledTooClose() {
    Setup game =
        Games.setup(
            """
            ruling cover "?" { none "" some "" full "" }
            scenario s { report won = d100 <= if cover == none { 50 } else { 80 } }
            expect "At most even" s: mean(won) <= 50%
            """);
    Resilience found = of(game, RunOptions.trials(1000, 1)).checks().get(0);
    assertThat(found.extent()).isEqualTo(Extent.BROKEN);
    assertThat(found.surelyFails()).isEqualTo(2);
  }

  @Test
  void whatIsSetIsNotVaried() {
    Robustness found =
        of(Games.setup(RULES).with(Settings.parse("cover=none")), RunOptions.exact());
    assertThat(found.mixes()).hasSize(3);
    assertThat(found.checks().get(0).extent()).isEqualTo(Extent.THROUGHOUT);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void ofTooManyCombinationsItDrawsEachValueEquallyOftenAndNamesTheKey(boolean exact) {
    Robustness found =
        of(Games.setup(MANY), exact ? RunOptions.automatic(1) : RunOptions.trials(10_000, 1));
    assertThat(found.exhaustive()).isFalse();
    assertThat(
            found.mixes().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Turn::written, Collectors.counting()))
                .values())
        .hasSize(27)
        .containsOnly(10L);
    Resilience even = found.checks().get(0);
    assertThat(even.extent()).isEqualTo(Extent.DEPENDS);
    assertThat(even.holds()).isEqualTo(20);
    assertThat(even.atRisk()).extracting(Swing::name).containsExactly("mean(won[1])");
    assertThat(even.atRisk().get(0).drivers())
        .extracting(one -> one.turn().written())
        .containsExactlyInAnyOrder("edge=10", "edge=-10");
  }

  @Test
  void threadsChangeNothing() {
    RunOptions options = RunOptions.trials(300, 1);
    Robustness alone =
        Robustness.of(new Runner(1, Progress.SILENT), Games.setup(MANY), options, 30);
    assertThat(of(Games.setup(MANY), options).checks().get(0).swings())
        .extracting(Swing::percentiles)
        .isEqualTo(alone.checks().get(0).swings().stream().map(Swing::percentiles).toList());
  }

  @Test
  void aMixThatTheRulesRefuseIsLeftOutWithItsReason() {
    Robustness found =
        of(
            Games.setup(
                """
                assume param teams = 1 in 0..2
                const each = 6 / teams
                scenario s { report score = d6 + each }
                expect "Some" s: mean(score) >= 1
                """),
            RunOptions.exact());
    assertThat(found.refused().values()).singleElement().asString().contains("zero");
    assertThat(found.checks().get(0).judged()).isEqualTo(2);
  }

  @Test
  void withNoExpectThereIsNothingToJudge() {
    assertThatThrownBy(() -> of(Games.setup("scenario s { report x = d6 }"), RunOptions.exact()))
        .hasMessageContaining("has no `expect`");
  }
}
