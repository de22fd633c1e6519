package oddsmith.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.cli.fuzz.Workbooks;
import oddsmith.engine.Limits;

/** For each enforced limit, keyed by its constant's name, a command that just exceeds it. */
final class OverLimitInputs {
  /** Writes the files that ask for this much, and gives the command. */
  interface Maker {
    String make(Path folder, int amount) throws IOException;
  }

  static final Map<String, Maker> MAKERS = new LinkedHashMap<>();

  private static final String MAP_RULES =
      """
      record Plot { hex: int, lake: int, realm: int }
      record Isle { plot: Plot[up to 999] }
      const given_map = Isle(plot: [Plot(hex: 528)])
      """;

  static {
    files();
    rules();
    trials();
    choices();
    results();
    maps();
  }

  private OverLimitInputs() {}

  static String each(int count, IntFunction<String> part) {
    return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining());
  }

  private static String write(Path folder, String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static void pack(String limit, String command, IntFunction<String> rules) {
    MAKERS.put(limit, (dir, n) -> command.replace("@", write(dir, "a.rules", rules.apply(n))));
  }

  private static void scenario(String limit, String command, IntFunction<String> body) {
    pack(limit, command, n -> "scenario s {\n" + body.apply(n) + "\n}");
  }

  private static void trial(String limit, IntFunction<String> body) {
    scenario(limit, "run @ --trials 1", body);
  }

  private static void files() {
    pack("Limits.FILE_BYTES", "lint @", n -> "#".repeat(n));
    pack("Limits.WORDS_IN_A_PACK", "lint @", n -> ";".repeat(n));
    MAKERS.put(
        "Limits.FILES_IN_A_PACK",
        (dir, n) -> {
          for (int file = 0; file < n; file++) {
            write(dir, file + ".rules", "");
          }
          return "lint " + dir;
        });
    MAKERS.put(
        "Limits.BYTES_IN_A_PACK",
        (dir, n) -> {
          for (int left = n; left > 0; left -= Limits.FILE_BYTES) {
            write(dir, left + ".rules", "#".repeat(Math.min(left, Limits.FILE_BYTES)));
          }
          return "lint " + dir;
        });
    MAKERS.put(
        "Limits.CHART_FILE_ROWS",
        (dir, n) ->
            "import --dice d" + n + " " + write(dir, "a.csv", each(n, row -> row + ",Row\n")));
    MAKERS.put(
        "Limits.UNPACKED_BYTES",
        (dir, n) -> {
          Map<String, String> parts = Workbooks.parts();
          int used = parts.values().stream().mapToInt(part -> part.getBytes(UTF_8).length).sum();
          parts.put("padding", " ".repeat(n - used));
          return "import " + Files.write(dir.resolve("a.xlsx"), Workbooks.zipped(parts));
        });
    MAKERS.put(
        "StoredFile.MOST_BYTES",
        (dir, n) -> {
          try (RandomAccessFile file = new RandomAccessFile(dir.resolve("a.json").toFile(), "rw")) {
            file.setLength(n);
          }
          return "merge " + dir.resolve("a.json");
        });
  }

  private static void rules() {
    pack("Limits.LETTERS", "lint @", n -> "title \"" + "x".repeat(n) + "\"");
    pack("Limits.NESTING", "lint @", n -> "const x = " + "(".repeat(n) + 1 + ")".repeat(n));
    pack("Limits.CHAIN", "lint @", n -> "const x = 1" + " + 1".repeat(n));
    pack(
        "Limits.PARAMETERS", "lint @", n -> "rule f(" + each(n, i -> "p" + i + ": int,") + ") = 1");
    pack("Limits.VALUE_SIZE", "lint @", n -> "record R { a: int[" + n + "] }");
    pack(
        "Limits.STEPS_TO_CHECK",
        "lint @",
        n -> each(n / 10_000 + 1, i -> "record R" + i + " { a: int[80000] }\n"));
    pack("Diagnostics.MOST_ERRORS", "lint @", n -> each(n, i -> "const x" + i + " = y\n"));
    trial("Limits.DICE_IN_A_TERM", n -> "report x = " + n + "d6");
    trial("Limits.LISTED_FACES", n -> "report x = d{1.." + n + "}");
    trial("Limits.UNSIZED_LIST", n -> "report x = all(i in 1..d1 * " + n + " where true).size");
    // The arrays share one table of their starting values, which counts too.
    trial(
        "Limits.MEMORY_SIZE",
        n ->
            each(n / 100_000 - 1, i -> "var a" + i + ": int[100000]\n")
                + each(n % 100_000, i -> "var b" + i + ": int[1]\n"));
    trial("TraceEvent.MOST_CELLS", n -> "var a: int[" + n + "]; note \"{a}\"");
    pack(
        "Limits.VIEW_POINTS",
        "lint @",
        n -> "scenario s { input a = 1; report a }\nview \"\" s: mean(a) by a in 1.." + n);
  }

  private static void trials() {
    trial("Limits.STEPS_IN_A_TRIAL", n -> "var x = d1; repeat " + n + " { x = -x }; report x");
    trial("Limits.LUCK_BLOCKS_IN_A_TRIAL", n -> "for i in 1.." + n + " { luck(i) { let x = d6 } }");
    trial("Limits.FORCED_ROLLS", n -> "repeat " + n + " { force 1 }");
    pack(
        "Limits.CALL_DEPTH",
        "run @ --trials 1",
        n ->
            "rule f(n: int) -> int = if n == 1 { d6 } else { f(n - 1) + 1 }\n"
                + ("scenario s { report x = f(" + n + ") }"));
    scenario("Limits.SHOWS_IN_A_TRACE", "trace @", n -> "repeat " + n + " { show 1 \"\" }");
  }

  private static void choices() {
    String goal = "\ngoal highest x";
    scenario(
        "Limits.OPTIONS",
        "run @ --set plays=best --trials 1",
        n -> "report x = choose i in 1.." + n + goal);
    scenario(
        "Limits.THOUGHTS_IN_A_TRIAL",
        "run @ --set plays=think --set think_trials=2 --trials 1",
        n -> "report x = count(i in 1.." + n + " where (choose \"Take it?\"))" + goal);
    MAKERS.put(
        "Limits.ROLLOUTS_FOR_A_CHOICE",
        (dir, n) -> {
          int options = n % 11 == 0 ? 11 : 10;
          String rules = "scenario s {\nreport x = choose i in 1.." + options + goal + "\n}";
          return "run --trials 1 --set plays=think --set think_trials=%d %s"
              .formatted(n / options, write(dir, "a.rules", rules));
        });
  }

  private static void results() {
    trial("Limits.REPORT_KEYS", n -> "for i in 1.." + n + " { report x[i] = 1 }");
    trial("Limits.PAIRED_KEY", n -> "report x[1][" + n + "] = 1");
    scenario("Limits.DISTINCT_REPORT_VALUES", "run @ --trials 3M", n -> "report x = d" + n);
    scenario(
        "Tally.MOST_VALUES",
        "run @ --trials 30k",
        n ->
            "for i in 1..1000 { report x[i] = d1000 }"
                + each(n - 1_000_000, i -> "; report y = 1"));
    MAKERS.put("RunOptions.MOST_TRIALS", (dir, n) -> "odds d6 --trials 1000000000000001");
    MAKERS.put("CommonOptions.MOST_THREADS", (dir, n) -> "odds d6 --threads " + n);
    MAKERS.put(
        "Robustness.MOST_MIXES",
        (dir, n) ->
            "rulings "
                + write(
                    dir, "a.rules", "scenario s { report x = d6 }\nexpect \"Low\" s: mean(x) <= 4")
                + " --together --mixes "
                + n);
    MAKERS.put("Shard.MOST", (dir, n) -> "run RAID --trials 1M --shard-out 1.json --shard 1/" + n);
    MAKERS.put(
        "TuningProblem.MOST_KNOBS",
        (dir, n) ->
            "tune "
                + write(dir, "a.rules", "param a: bool[" + n + "]\nscenario s { report x = a[1] }")
                + " --over a --target mean(x)=1");
    MAKERS.put(
        "ParameterGrid.MOST_POINTS",
        (dir, n) ->
            "sweep "
                + write(dir, "a.rules", "scenario s { input a = 1; report a }")
                + (" --over a=1.." + n));
  }

  private static void map(String limit, IntFunction<String> rows) {
    MAKERS.put(
        limit,
        (dir, n) ->
            "lint "
                + write(dir, "a.rules", MAP_RULES)
                + " --map "
                + write(dir, "a.map", "oddsmith map 1\n" + rows.apply(n)));
  }

  /** Rows of 17 hexes, every other one shifted. */
  private static String grid(int tiles) {
    return each(tiles, i -> i % 17 != 0 ? ". " : i % 34 == 0 ? ".\n" : ".\n ");
  }

  private static void island(String limit, String arguments) {
    pack(
        limit,
        "run @ --trials 1",
        n ->
            "use \"std/hexmap\"\nscenario s { hexmap.generate_island("
                + arguments.replace("@", Integer.toString(n))
                + ") }");
  }

  private static void maps() {
    map("MapReader.MOST_LETTERS", n -> ".\n" + "#".repeat(n - 17));
    map("Board.MOST_TILES", OverLimitInputs::grid);
    map("HexGrid.ROOM", n -> ". ".repeat(n));
    map(
        "Board.MOST_LAKES",
        n -> each(n, i -> i % 9 == 0 ? ". ~ .\n " + ". ".repeat(19) + "\n" : ". ~ ") + ".");
    island("IslandSpec.MOST_LAND", "@, 0, 0, 0, 1, 0, 0");
    island("IslandSpec.MOST_SITES", "200, 0, 0, 0, 1, @, 0");
    island("IslandFeatures.MOST_REALMS", "200, 0, 0, @, 1, 0, 0");
    pack(
        "ChroniclePage.MOST_MAPS",
        "trace @ --out story",
        n -> MAP_RULES + "scenario s { for i in 1.." + n + " { show given_map after i \"\" } }");
  }
}
