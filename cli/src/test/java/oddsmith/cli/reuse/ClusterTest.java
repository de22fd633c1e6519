package oddsmith.cli.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import oddsmith.cli.CommandResult;
import oddsmith.cli.reuse.MeteredGame.Outcome;
import oddsmith.experiments.store.ResultStore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All of {@code --spark} but Spark itself, which its own module tests. */
class ClusterTest {
  private static final String ELSEWHERE = " --spark copies";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("oddsmith.cli.reuse.MeteredGame#commands")
  void playsEveryTrialElsewhereAndPrintsTheSame(String command) {
    MeteredGame game = new MeteredGame(folder);
    Outcome here = game.run(command);
    CopyingCluster.PLAYED.set(0);
    Outcome there = game.run(command + ELSEWHERE);
    assertThat(there.output()).isEqualTo(here.output());
    assertThat(CopyingCluster.PLAYED).hasValue(here.played() - MeteredGame.playedToWeigh(command));
    assertThat(there.played()).isEqualTo(here.played()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"report margin = 1 / (d500 - 1)", "report margin = d1000 * 1000 + d1000"})
  void givesTheSameError(String report) {
    MeteredGame game = new MeteredGame(folder);
    game.edit("game/game.rules", "report margin = 40 * (struck - wall) + d40", report);
    Outcome here = game.run("run @/game --trials 200000");
    assertThat(here.exit()).isEqualTo(2);
    assertThat(game.run("run @/game --trials 200000" + ELSEWHERE).output())
        .isEqualTo(here.output());
  }

  @Test
  void sharesTheStoreWithLocalRuns() {
    MeteredGame game = new MeteredGame(folder);
    Outcome fresh = game.run("run @/game --trials 900");
    ResultStore before = ResultStore.use(ResultStore.keepingAllIn(folder.resolve("store")));
    try {
      game.run("run @/game --trials 200");
      assertThat(game.run("run @/game --trials 700" + ELSEWHERE).played()).isEqualTo(500);
      Outcome pieced = game.run("run @/game --trials 900");
      assertThat(pieced.played()).isEqualTo(200);
      assertThat(pieced.output()).isEqualTo(fresh.output());
    } finally {
      ResultStore.use(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"odds 3d6! --trials 500", "run RAID --trials 500"})
  void sendsRulesOfOtherKinds(String command) {
    assertThat(CommandResult.of(command + ELSEWHERE).text())
        .isEqualTo(CommandResult.of(command).text());
  }

  @Test
  @Tag("slow")
  void sendsLibrariesOverlaysAndAMap() {
    Path map = folder.resolve("isle.map");
    CommandResult.of("map yarlreck campaign --out", map).text();
    String command = "run yarlreck campaign --trials 100 --with balanced --format json";
    assertThat(CommandResult.of(command + ELSEWHERE + " --map", map).text())
        .isEqualTo(CommandResult.of(command + " --map", map).text());
  }
}
