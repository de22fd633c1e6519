package oddsmith.cli.reuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.cli.CommandResult;
import oddsmith.experiments.store.AtomicFile;

/** A game in a folder, whose trials are counted. In a command, @ stands for that folder. */
record MeteredGame(Path folder) {
  private static final String RULES =
      """
      use "std/meter"
      title "Raid"
      enum Unit from "units.csv"
      table might(unit: Unit) -> int from "units.csv"
      enum Loot { none "Nothing", gold }
      chart spoils -> Loot on d6 from "spoils.csv"
      param wall = 3 in 1..9
      ruling ties "Who wins a tie?" { raider "The raider" keeper "The keeper" }
      rule unreached() -> int { return 1 }
      rule blow(unit: Unit) -> int { return d6 + might(unit) }
      scenario raid "A raid" {
        input unit: Unit
        meter.tick()
        let struck = blow(unit)
        report won "Raids won" = struck > wall + 2 or (struck == wall + 2 and ties == raider)
        report margin = 40 * (struck - wall) + d40
        if d3 > 1 { report loot = spoils() }
        report by_face[d4] = d2
      }
      view "By wall" raid: mean(won) by wall
      expect "Winnable" raid: mean(won) between 10% and 90%
      """;

  /** One of each way in which trials are played. */
  static List<String> commands() {
    return List.of(
        "run @/game --trials 900 --measure mean(margin)/mean(won) --where margin>0 --by margin",
        "run @/game --precision 1.5",
        "run @/game --trials 900 --rows @/rows.csv",
        "run @/game --trials 900 --coverage",
        "compare @/game --try wall=4 @/harder.rules --trials 900 --measure mean(margin)/mean(won)",
        "rulings @/game --trials 900",
        "sweep @/game --over unit --trials 900",
        "check @/game",
        "why @/game --measure mean(won) --trials 900",
        "tune @/game --over wall --target mean(won)=50% --trials 3000",
        "fit @/game --data @/games.csv --trials 900");
  }

  /** {@code why} counts the steps of a few trials, to set its budget. */
  static long playedToWeigh(String command) {
    return command.startsWith("why") ? 20 : 0;
  }

  MeteredGame {
    AtomicFile.write(folder.resolve("game/game.rules"), RULES);
    AtomicFile.write(folder.resolve("game/units.csv"), "Name,Might\nLevy,1\nOgre,3\n");
    AtomicFile.write(folder.resolve("game/spoils.csv"), "Roll,Loot\n1-4,Nothing\n5-6,Gold\n");
    AtomicFile.write(folder.resolve("harder.rules"), "change param wall = 5 in 1..9");
    AtomicFile.write(folder.resolve("games.csv"), "won\nyes\nno\nno\n");
  }

  /** What a command gave, and the trials that it took. */
  record Outcome(int exit, String printed, String rows, long played) {
    List<Object> output() {
      return List.of(exit, printed, rows);
    }
  }

  Outcome run(String command) {
    long before = TrialMeter.PLAYED.get();
    CommandResult result =
        CommandResult.of(
            Stream.of((command + " --format json").split(" "))
                .map(word -> word.replace("@", folder.toString()))
                .toList());
    String rows = command.contains("--rows") && result.exit() == 0 ? read("rows.csv") : "";
    return new Outcome(
        result.exit(), result.out() + result.err(), rows, TrialMeter.PLAYED.get() - before);
  }

  void edit(String file, String from, String to) {
    String text = read(file);
    assertThat(text).contains(from);
    AtomicFile.write(folder.resolve(file), text.replace(from, to));
  }

  private String read(String file) {
    return contentOf(folder.resolve(file).toFile(), "UTF-8");
  }
}
