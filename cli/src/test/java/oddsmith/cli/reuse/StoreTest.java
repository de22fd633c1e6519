package oddsmith.cli.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.cli.reuse.MeteredGame.Outcome;
import oddsmith.experiments.store.AtomicFile;
import oddsmith.experiments.store.ResultStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command here is also run with no store, and must give the same bytes. */
class StoreTest {
  private static final String RUN = "run @/game --trials 500";

  @TempDir Path folder;
  private MeteredGame game;

  @BeforeEach
  void layOut() {
    game = new MeteredGame(folder);
  }

  @AfterEach
  void turnOff() {
    ResultStore.use(ResultStore.OFF);
  }

  /** The trials that it plays with the store. */
  private long played(String command) {
    turnOff();
    Outcome fresh = game.run(command);
    assertThat(fresh.exit()).as(fresh.printed()).isNotEqualTo(2);
    ResultStore.use(ResultStore.keepingAllIn(folder.resolve("store")));
    Outcome stored = game.run(command);
    assertThat(stored.output()).isEqualTo(fresh.output());
    return stored.played();
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("store"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("oddsmith.cli.reuse.MeteredGame#commands")
  void aRepeatPlaysNothing(String command) {
    ResultStore.use(ResultStore.keepingAllIn(folder.resolve("store")));
    assertThat(game.run(command).played()).isPositive();
    assertThat(played(command)).isEqualTo(MeteredGame.playedToWeigh(command));
  }

  @Test
  void moreTrialsAndAWiderSweepPlayOnlyWhatIsMissing() {
    assertThat(played(RUN)).isEqualTo(500);
    assertThat(played("run @/game --trials 800")).isEqualTo(300);
    assertThat(played("run @/game --trials 600")).isEqualTo(100);
    assertThat(played("sweep @/game --over wall=2..3 --trials 800")).isEqualTo(800);
    assertThat(played("sweep @/game --over wall=1..4 --trials 800")).isEqualTo(1600);
  }

  @Test
  void shardsLeaveOnlyTheGapsBetweenThem() {
    played("run @/game --trials 1000 --shard 2/4 --shard-out @/2.json");
    played("run @/game --trials 1000 --shard 4/4 --shard-out @/4.json");
    assertThat(played("run @/game --trials 1000")).isEqualTo(500);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          title "Raid"      | title "Foray"
          "A raid"          | "A foray"
          "Raids won"       | "Victories"
          mean(won) by wall | mean(margin) by unit
          between 10%       | between 20%
          { return 1 }      | { return d6 }
          use "std/meter"   | use "std/meter" # counts
          """)
  void anEditThatNoTrialSeesReplaysNothing(String from, String to) {
    played(RUN);
    game.edit("game/game.rules", from, to);
    assertThat(played(RUN)).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          game.rules | d6 + might   | d8 + might
          game.rules | d6 + might   | d6r1 + might
          game.rules | struck > wall | struck >= wall
          game.rules | wall = 3     | wall = 4
          game.rules | blow(        | strike(
          game.rules | none "Nothing", gold | gold, none "Nothing"
          game.rules | report margin | report lead
          units.csv  | Levy,1       | Levy,2
          spoils.csv | 5-6,Gold     | 5-6,Nothing
          """)
  void anEditToWhatIsPlayedReplaysAll(String file, String from, String to) {
    played(RUN);
    game.edit("game/" + file, from, to);
    assertThat(played(RUN)).isEqualTo(500);
  }

  @ParameterizedTest
  @CsvSource({
    "--seed 1, --seed 2",
    "--set wall=3, --set wall=4",
    "--set unit=levy, --set unit=ogre",
    "--set ties=raider, --set ties=keeper",
    "--seed 1, --with @/harder.rules",
    "--where margin>0, --where margin>40",
    "--by won, --by loot",
    "--measure mean(margin*2), --measure mean(margin*3)"
  })
  void soDoesAnotherSettingOrQuestion(String before, String after) {
    played(RUN + " " + before);
    assertThat(played(RUN + " " + after)).isEqualTo(500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"think_trials=9", "plays=random"})
  void soDoesAnotherWayOfPlaying(String setting) {
    AtomicFile.write(
        folder.resolve("bet.rules"),
        """
        scenario bet {
          let face = d6
          report gain = if choose "Again?" by false { d6 } else { face }
          goal highest gain
        }
        """);
    String bet = "run @/bet.rules --trials 200 --set plays=think,think_trials=2";
    played(bet);
    played(bet + "," + setting);
    assertThat(game.run(bet).output()).isNotEqualTo(game.run(bet + "," + setting).output());
  }

  @Test
  void exactOddsAreKeptToo() throws IOException {
    played("odds 3d6!");
    assertThat(entries()).hasSize(1);
    Object file = Files.getAttribute(entries().get(0), "fileKey");
    played("odds 3d6!");
    assertThat(Files.getAttribute(entries().get(0), "fileKey")).isEqualTo(file);
    played("odds 4d6!");
    assertThat(entries()).hasSize(2);
  }

  @Test
  void aDamagedEntryIsPlayedAgain() throws IOException {
    played(RUN);
    played("run @/game --trials 800");
    Path first =
        entries().stream()
            .filter(file -> file.toString().endsWith(".1-500"))
            .findAny()
            .orElseThrow();
    Files.writeString(first, "spoilt");
    assertThat(played("run @/game --trials 800")).isEqualTo(500);
    assertThat(played("run @/game --trials 800")).isZero();
  }

  @Test
  void aFolderThatCannotBeWrittenIsDoneWithout() throws IOException {
    Files.writeString(folder.resolve("store"), "a file in its way");
    assertThat(played(RUN)).isEqualTo(500);
    assertThat(played(RUN)).isEqualTo(500);
  }
}
