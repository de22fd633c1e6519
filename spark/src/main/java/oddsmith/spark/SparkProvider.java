package oddsmith.spark;

import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.sampling.Cluster;
import org.apache.spark.SparkConf;

/** Configures Spark for a master. Whatever {@code spark-submit} or a system property sets wins. */
public final class SparkProvider implements Cluster.Provider {
  private static final Pattern MASTER =
      Pattern.compile("local(\\[(\\*|[1-9][0-9]*)(,\\s*[0-9]+)?])?|yarn|(spark|k8s)://.+");
  private static final Pattern ON_THIS_MACHINE =
      Pattern.compile("local.*|spark://(localhost|127\\.0\\.0\\.1):[0-9]+");
  private static final Pattern COMPILER_FLAG =
      Pattern.compile("-XX:.*(IgnoreUnrecognized|Inline|Loop|Tier4).*");

  @Override
  public Cluster at(String master, Consumer<String> notes) {
    if (!MASTER.matcher(master).matches()) {
      throw new DiagnosticException(
          Diagnostic.error("`" + master + "` isn't the address of a Spark master")
              .help("write one such as `local[2]`, `spark://HOST:7077` or `yarn`"));
    }
    return new SparkCluster(master, () -> configuration(master), notes);
  }

  private static SparkConf configuration(String master) {
    boolean submitted = System.getProperty("spark.submit.deployMode") != null;
    if (!submitted && System.getProperty("log4j2.configurationFile") == null) {
      System.setProperty("log4j2.configurationFile", "oddsmith/spark/log4j2.properties");
    }
    SparkConf conf =
        new SparkConf()
            .setMaster(master)
            .setIfMissing("spark.app.name", "Oddsmith")
            .setIfMissing("spark.ui.enabled", Boolean.toString(submitted))
            .setIfMissing("spark.executor.defaultJavaOptions", compilerFlags())
            .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer");
    if (ON_THIS_MACHINE.matcher(master).matches()) {
      conf.setIfMissing("spark.driver.host", "127.0.0.1");
      conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1");
    }
    return submitted || master.startsWith("local")
        ? conf
        : conf.setIfMissing("spark.jars", ownJar());
  }

  /** Executors play faster with the flags that the launcher gives HotSpot. */
  private static String compilerFlags() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(COMPILER_FLAG.asMatchPredicate())
        .collect(Collectors.joining(" "));
  }

  private static String ownJar() {
    try {
      return Path.of(
              SparkProvider.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .toUri()
          .toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
