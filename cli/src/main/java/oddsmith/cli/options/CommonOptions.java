package oddsmith.cli.options;

import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Cluster;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.reports.printouts.Format;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command. */
public final class CommonOptions {
  private static final int MOST_THREADS = 1024;

  private Format format = Format.TEXT;
  private long seed = 1;
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      order = 91,
      description = "Play the trials on Apache Spark. Results are the same.")
  @Nullable String spark;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 90,
      description = "The same seed gives the same results (default 1).")
  void seed(String text) {
    try {
      seed = Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new DiagnosticException(
          "`--seed` takes a whole number of up to 18 digits, not `" + text + "`");
    }
  }

  public long seed() {
    return seed;
  }

  @Option(
      names = "--threads",
      paramLabel = "N",
      order = 91,
      description = "How many to use (default: all cores). Results don't depend on it.")
  void threads(String text) {
    threads = (int) NumberParser.parse("--threads", text, MOST_THREADS);
  }

  public Runner runner(Terminal terminal) {
    TrialExecutor executor = new TrialExecutor(threads, terminal.progress());
    return new Runner(spark == null ? executor : executor.on(cluster(spark, terminal)));
  }

  private static Cluster cluster(String master, Terminal terminal) {
    return ServiceLoader.load(Cluster.Provider.class, Cluster.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(
                            "`--spark` needs Spark, which this copy of Oddsmith leaves out")
                        .help(
                            "use `./oddsmith` in a checkout, or `spark-submit oddsmith-spark.jar`")))
        .at(master, note -> terminal.tell("note: " + note + "\n"));
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 92,
      description = "text (the default), json, csv or markdown.")
  void format(String text) {
    List<String> names = List.of("text", "json", "csv", "markdown");
    if (!names.contains(text.toLowerCase(Locale.ROOT))) {
      throw new DiagnosticException(
          Diagnostic.error("there is no format `" + text + "`").suggestOrList(text, names));
    }
    format = Format.valueOf(text.toUpperCase(Locale.ROOT));
  }

  public Format format() {
    return format;
  }
}
