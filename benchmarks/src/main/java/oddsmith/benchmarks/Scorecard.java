package oddsmith.benchmarks;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.source.Spelling;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs every benchmark, and prints the tables of the performance page as Markdown. */
public final class Scorecard {
  /** Trials for a 95% half-width of 0.001 on {@code swim}'s mean (standard deviation 3.8236). */
  private static final double TRIALS_TO_MATCH_EXACT = Math.pow(1.96 * 3.8236 / 0.001, 2);

  private final Map<String, RunResult> results = new HashMap<>();
  private final PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  private Scorecard() {}

  /** Takes the folder of a checkout, whose launcher it times. */
  public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
    Scorecard card = new Scorecard();
    // How well HotSpot compiles a short loop differs from one JVM to the next.
    card.measure("PlainJavaBenchmark|ThreadScalingBenchmark.(swim|plainSwim)", 3, 2);
    card.measure("FixedCostBenchmark.(solve|random)", 1, 3);
    // Large rules keep the JIT busy for much longer.
    card.measure("CampaignBenchmark|PackSizeBenchmark.load|FixedCostBenchmark.load", 1, 10);
    card.measure("PackSizeBenchmark.play", 1, 30);
    // Here one iteration is a whole run, of several seconds.
    card.measure("ThreadScalingBenchmark.yarlreck", 1, 5);
    ProcessTimer processes = new ProcessTimer(Path.of(args[0]));
    card.out.println("Measured on " + hardware() + ".");
    card.printAgainstPlainJava();
    card.printOthers(processes);
    card.printLongRuns(processes);
    card.printManySettings(processes);
  }

  private void measure(String benchmarks, int forks, int secondsToWarm) throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(benchmarks)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(forks)
            .warmupIterations(secondsToWarm)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(forks == 1 ? 10 : 5)
            .measurementTime(TimeValue.milliseconds(500))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .build();
    for (RunResult result :
        new Runner(
                options, OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL))
            .run()) {
      StringBuilder name = new StringBuilder(result.getPrimaryResult().getLabel());
      result
          .getParams()
          .getParamsKeys()
          .forEach(key -> name.append(' ').append(result.getParams().getParam(key)));
      results.put(name.toString(), result);
    }
  }

  private void printAgainstPlainJava() {
    heading("Scenario", "Oddsmith", "Plain Java", "Times as fast", "Bytes a trial");
    for (PairedScenario subject : PairedScenario.values()) {
      Timing ours = time("oddsmith " + subject);
      Timing plain = time("plainJava " + subject);
      row(
          Spelling.inWords(subject.name().toLowerCase(Locale.ROOT)),
          ours.asTime(),
          plain.asTime(),
          plain.over(ours),
          bytes("oddsmith " + subject));
    }
  }

  private void printOthers(ProcessTimer processes) throws IOException, InterruptedException {
    Timing unit = time("plainJava SWIM");
    Timing four = time("campaign players=4");
    Timing odds = processes.odds();
    Timing sampling = time("oddsmith SWIM").times(TRIALS_TO_MATCH_EXACT);
    heading("Measure", "Time", "In proportion");
    row("One random word: the floor", time("randomWord").asTime(), "");
    row(
        "Yarlreck campaign, 4 players",
        four.asTime(),
        four.over(unit) + " units; " + bytes("campaign players=4") + " bytes");
    Timing thoughtless = time("campaign " + CampaignBenchmark.AT_RANDOM);
    row(
        "The same with nobody weighing a move",
        thoughtless.asTime(),
        thoughtless.over(unit) + " units");
    row(
        "Yarlreck campaign, 8 players",
        time("campaign players=8").asTime(),
        time("campaign players=8").over(four) + " times 4 players");
    twoThreads("`swim`", "swim");
    twoThreads("Yarlreck campaign", "yarlreck");
    twoThreads("Plain Java `swim`, sharing nothing,", "plainSwim");
    row(
        "`swim`, solved exactly",
        time("solveSwim").asTime(),
        sampling.over(time("solveSwim")) + " times as fast as sampling to \u00B10.001");
    row("The same with 200 models and 72 inches", time("solveLongSwim").asTime(), "");
    row(
        "Loading and compiling `yarlreck`, warm",
        time("loadYarlreck").asTime(),
        time("loadYarlreck").over(unit) + " units");
    row(
        "Loading ten Yarlrecks as one pack",
        time("load 10").asTime(),
        time("load 10").over(time("load 1")) + " times one");
    row(
        "A trial of those ten",
        time("play 10").asTime(),
        time("play 10").over(time("play 1")) + " times one");
    row(
        "`./oddsmith odds 4d6kh3`, whole process",
        odds.asTime(),
        odds.over(processes.emptyMain()) + " times an empty `main`");
  }

  private void twoThreads(String what, String benchmark) {
    Timing two = time(benchmark + " 2");
    row(
        what + " on two threads",
        two.asTime(),
        time(benchmark + " 1").over(two) + " times as fast as one");
  }

  private void printLongRuns(ProcessTimer processes) throws IOException, InterruptedException {
    heading("Whole run, in a 256 MB heap", "Seconds", "Peak memory, MB");
    for (String run :
        List.of(
            "special-maps swim --trials 1M",
            "special-maps swim --trials 10M",
            "special-maps swim --trials 100M",
            "yarlreck campaign --trials 100000",
            "yarlreck campaign --trials 1M")) {
      ProcessTimer.Cost cost = processes.run(("run " + run).split(" "));
      row("`" + run + "`", String.format(Locale.ROOT, "%.1f", cost.seconds()), cost.megabytes());
    }
  }

  private void printManySettings(ProcessTimer processes) throws IOException, InterruptedException {
    heading("Whole process", "CPU seconds");
    for (String command :
        List.of(
            "run yarlreck campaign --trials 20000",
            "sweep yarlreck campaign --over citadel_relics=1..10 --trials 2000",
            "rulings yarlreck campaign --trials 1000")) {
      row(
          "`" + command + "`",
          String.format(Locale.ROOT, "%.1f", processes.run(command.split(" ")).cpuSeconds()));
    }
    List<String> moves =
        List.of(
            "citadel_relics=12",
            "spire_relics=3",
            "battle_slope=8",
            "sailing_target=5",
            "siege_edge=50",
            "draw_percent=15",
            "save_target=5",
            "lair_relics=2",
            "edge_worth=3",
            "walls_worth=400");
    row(
        "A new slider of `campaign` in a warm workbench, to 1,000 trials",
        String.format(Locale.ROOT, "%.2f", processes.sliderMove("yarlreck", "campaign", moves)));
  }

  private Timing time(String name) {
    Result<?> result = Objects.requireNonNull(results.get(name), name).getPrimaryResult();
    return new Timing(result.getScore(), result.getScoreError());
  }

  private String bytes(String name) {
    Result<?> allocated =
        Objects.requireNonNull(results.get(name)).getSecondaryResults().get("gc.alloc.rate.norm");
    return String.format(Locale.ROOT, "%.2f", Objects.requireNonNull(allocated).getScore());
  }

  private void heading(String... columns) {
    out.println();
    row((Object[]) columns);
    out.println("|---".repeat(columns.length) + "|");
  }

  private void row(Object... cells) {
    out.println(
        Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }

  private static String hardware() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    String cpu = Files.exists(info) ? Files.readString(info) : "";
    Matcher model = Pattern.compile("model name\\s*: (.*)").matcher(cpu);
    return Runtime.getRuntime().availableProcessors()
        + " cores of "
        + (model.find() ? model.group(1) : System.getProperty("os.arch"))
        + (cpu.contains("avx512dq") ? " with AVX-512" : cpu.contains("avx2") ? " with AVX2" : "")
        + ", "
        + System.getProperty("os.name")
        + ", Java "
        + System.getProperty("java.version");
  }
}
