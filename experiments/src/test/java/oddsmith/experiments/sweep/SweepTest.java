package oddsmith.experiments.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.Games;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sweep.Sweep.Point;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
  private static final Setup SETUP =
      Games.setup(
          """
          param free = 0
          param steps: int[2] = [0, 0]
          scenario s {
            input need = 50 in 1..100
            input lucky = false
            report hit = d100 + steps[2] + (if lucky { 10 } else { 0 }) > need
          }
          """);

  @Test
  void everyCombinationGivesWhatItWouldAlone() {
    ParameterGrid grid = ParameterGrid.parse(SETUP, List.of("need=10..30:20,70", "lucky"));
    RunOptions options = RunOptions.trials(5_000, 3);
    List<Point> points = Sweep.of(Games.RUNNER, grid, options).points();
    assertThat(points.stream().map(point -> String.join(" ", point.values())))
        .containsExactly("10 false", "10 true", "30 false", "30 true", "70 false", "70 true");
    Run alone = Games.RUNNER.run(SETUP.with(Settings.parse("need=30,lucky=true")), options);
    assertThat(Games.counts(points.get(3).run())).isEqualTo(Games.counts(alone));
  }

  @Test
  void variesATableOrOneOfItsEntries() {
    assertThat(ParameterGrid.parse(SETUP, List.of("steps=[0,1],[0,2]")).size()).isEqualTo(2);
    Sweep sweep =
        Sweep.of(
            Games.RUNNER,
            ParameterGrid.parse(SETUP, List.of("steps[2]=-5..5:10")),
            RunOptions.exact());
    assertThat(sweep.points().stream().map(point -> point.run().summaries().get(0).mean().value()))
        .containsExactly(0.45, 0.55);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "need=9..1 | is empty",
        "need= | empty value",
        "ned | did you mean 'need'",
        "free | no range of its own",
        "need=90..101 | 101",
        "lucky=true,maybe | maybe",
        "free=1..2000000000 | limit of 10,000",
        "need free=1..101 | 10,100 points",
        "need need | varied twice"
      })
  void refusesBeforeAnyWork(String axes, String message) {
    assertThatThrownBy(() -> ParameterGrid.parse(SETUP, List.of(axes.split(" "))))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anEntryTakesItsTablesRange() {
    Setup setup =
        Games.setup(
            """
            enum Unit { spears, orcs }
            param cost: int[Unit] = [1, 2] in 1..3
            param flags: bool[2][2]
            scenario s { report x = cost[spears] }
            """);
    assertThat(ParameterGrid.parse(setup, List.of("cost[orcs]")).axes().get(0).values())
        .containsExactly("1", "2", "3");
    assertThat(ParameterGrid.parse(setup, List.of("cost[*]=2,3", "flags[2]")).targets())
        .containsExactly("cost[spears]", "cost[orcs]", "flags[2][1]", "flags[2][2]");
    assertThatThrownBy(() -> ParameterGrid.parse(setup, List.of("cost", "cost[orcs]")))
        .hasMessageContaining("varied twice");
  }
}
