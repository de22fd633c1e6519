package oddsmith.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the finished jar, as the checkout's launcher does. */
final class Launch {
  static final Path TARGET = Path.of(System.getProperty("oddsmith.root"), "spark", "target");
  static final Path SPARK_JARS = TARGET.resolve("spark-jars");

  private Launch() {}

  /** Its words are split at spaces. Standard error joins standard output. */
  static ProcessBuilder java(String mainClass, String words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-cp"));
    command.add(SPARK_JARS + "/*" + File.pathSeparator + TARGET.resolve("oddsmith-spark.jar"));
    command.add(mainClass);
    command.addAll(List.of(words.split(" ")));
    ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
    process.environment().put("ODDSMITH_CACHE", "off");
    return process;
  }

  static Process oddsmith(String words) throws IOException {
    return java("oddsmith.cli.Main", words).start();
  }

  static String output(Process process, int exit) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(exit);
    return output;
  }
}
