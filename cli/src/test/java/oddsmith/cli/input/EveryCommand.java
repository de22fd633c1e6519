package oddsmith.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import oddsmith.cli.CommandResult;
import oddsmith.experiments.store.AtomicFile;

/** A small game, and a use of each command on it. In a command, @ stands for its folder. */
final class EveryCommand {
  /** TEXT is a placeholder, in every place where a pack can put words of its own. */
  private static final String RULES =
      """
      title "TEXT"
      about "TEXT"
      caveat "TEXT"
      enum Kind { inn "TEXT", mill }
      record Plot { hex: int, lake: int, realm: int }
      record Isle { kind: Kind, income: int, plot: Plot[up to 9] }
      const given_map = Isle(plot: [Plot(hex: 528)])
      assume param limit = 3 in 2..4 "TEXT"
      ruling ties "TEXT" { win "TEXT" lose "TEXT" }
      modifiers bonus { "TEXT" +1 if ties == win }
      chart sight "TEXT" on d6 { 1-2 "TEXT" -> inn; 3-6 "Mill" -> mill }
      scenario visit "TEXT" {
        note "TEXT {limit}"
        show given_map after 0 "TEXT"
        report kind "TEXT" = sight()
        report gain "TEXT" = 1000 * d3 + bonus() + limit + given_map.income - 1500
        report same = given_map.kind == inn
      }
      expect "TEXT" visit: mean(gain) between -0.5 and 1000.5
      view "TEXT" visit: mean(gain) by limit
      """;

  private static final String CHOICE =
      """
      enum Way { stay "TEXT", go }
      scenario bet "TEXT" {
        let face = d6
        let way = choose "TEXT" each_way in Way
        report gain "TEXT" = 1000 * (if way == go { d6 } else { face })
        goal highest gain
      }
      """;

  static final List<String> WRITING =
      List.of(
          "baseline @/game --out @/out/baseline.json",
          "check @/game --baseline @/out/baseline.json --junit @/out/junit.xml",
          "run @/game --trials 1234 --shard 1/1 --shard-out @/out/run.json",
          "sweep @/game --over limit --trials 1234 --shard 1/1 --shard-out @/out/sweep.json",
          "map @/game --out @/out/map.svg",
          "trace @/game --out @/out/trace",
          "report @/game --out @/out/report",
          "handout @/game --out @/out/odds.pdf",
          "tune @/game --over limit --target mean(gain)=504.5 --save @/out/tuned.rules",
          "new @/out/new");

  /** These are slow to draw, and write as {@code report} does. */
  static final List<String> MORE_REPORTS =
      List.of(
          "compare @/game --try limit=4 --out @/out/compare",
          "sweep @/game --over limit --out @/out/sweep",
          "tune @/game --over limit --target mean(gain)>=504 --out @/out/tune",
          "rulings @/game --out @/out/rulings",
          "why @/game --measure mean(gain) --trials 500 --out @/out/why",
          "advise @/choice.rules --trials 20 --out @/out/advice");

  /** Each takes any format. They need the files that the others write. */
  static final List<String> PRINTING =
      List.of(
          "odds 400d6-1000",
          "list @/game",
          "lint @/game",
          "run @/game --trials 12345",
          "trace @/game",
          "trace @/game --rolls",
          "compare @/game --try limit=4 --trials 1234",
          "sweep @/game --over ties limit",
          "tune @/game --over limit --target mean(gain)=504.5",
          "fit @/game --data @/games.csv --over ties",
          "rulings @/game",
          "rulings @/game --together",
          "why @/game --measure mean(gain) --trials 500",
          "advise @/choice.rules --trials 20",
          "check @/game --baseline @/out/baseline.json",
          "merge @/out/run.json",
          "merge @/out/sweep.json",
          "import @/chart.csv");

  static final List<String> FORMATS = List.of("text", "json", "csv", "markdown");

  private EveryCommand() {}

  static String rules(String text) {
    return RULES.replace("TEXT", text);
  }

  static void layOut(Path folder, String text) {
    AtomicFile.write(folder.resolve("game/game.rules"), rules(text));
    AtomicFile.write(folder.resolve("choice.rules"), CHOICE.replace("TEXT", text));
    AtomicFile.write(folder.resolve("games.csv"), "kind,gain," + text + "\nmill,504\ninn,1504\n");
    AtomicFile.write(folder.resolve("chart.csv"), "Roll,Item\n1-2," + text + "\n3-6,Mill\n");
  }

  static CommandResult call(String command, Path folder) {
    return CommandResult.of(
        Stream.of(command.split(" ")).map(word -> word.replace("@", folder.toString())).toList());
  }

  /** Runs the usual ones and some more, and gives what each printed, with the folder as @ again. */
  static Map<String, String> transcript(Path folder, List<String> more) {
    Map<String, String> printed = new LinkedHashMap<>();
    Stream<String> printing =
        PRINTING.stream().flatMap(words -> FORMATS.stream().map(f -> words + " --format " + f));
    for (String command :
        Stream.of(WRITING.stream(), more.stream(), printing).flatMap(each -> each).toList()) {
      CommandResult call = call(command, folder);
      String all = call.text() + call.err().replaceAll("Worked out in .*", "");
      printed.put(command, all.replace(folder.toString(), "@"));
    }
    return printed;
  }

  /** Every file below a folder, decoded as Latin-1 to keep every byte. */
  static Map<String, String> files(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return files;
  }
}
