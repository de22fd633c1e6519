package oddsmith.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A standalone master and two workers, each a process of its own, on loopback. */
@Tag("slow")
@Timeout(1200)
class StandaloneIT {
  private static final String RUN = "run yarlreck campaign --trials 20000 --format json";

  @TempDir Path home;
  private final List<Process> daemons = new ArrayList<>();

  @AfterEach
  void stopAll() {
    daemons.forEach(StandaloneIT::kill);
  }

  private static void kill(Process daemon) {
    List<ProcessHandle> executors = daemon.descendants().toList();
    daemon.destroyForcibly().onExit().join();
    executors.forEach(ProcessHandle::destroyForcibly);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private Process daemon(String name, String mainClass, String words) throws IOException {
    ProcessBuilder builder = Launch.java(mainClass, "--host 127.0.0.1 --webui-port 0 " + words);
    builder.command().add(1, "-Dspark.master.rest.enabled=false");
    builder.environment().put("SPARK_HOME", home.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_LOCAL_DIRS", home.resolve(name + "-scratch").toString());
    daemons.add(builder.redirectOutput(home.resolve(name + ".log").toFile()).start());
    return daemons.get(daemons.size() - 1);
  }

  private Process worker(String name, String master) throws IOException {
    return daemon(
        name,
        "org.apache.spark.deploy.worker.Worker",
        "--cores 1 --memory 1g --work-dir " + home.resolve(name) + " " + master);
  }

  /** By its executor's log. */
  private long tasksFinishedBy(String worker) throws IOException {
    long tasks = 0;
    try (Stream<Path> files = Files.walk(Files.createDirectories(home.resolve(worker)))) {
      for (Path log : files.filter(file -> file.endsWith("stderr")).toList()) {
        tasks +=
            Files.readAllLines(log).stream().filter(line -> line.contains("Finished task")).count();
      }
    }
    return tasks;
  }

  @Test
  void aWorkerThatIsKilledInMidRunChangesNoByte() throws Exception {
    String expected = Launch.output(Launch.oddsmith(RUN), 0);
    Files.createSymbolicLink(home.resolve("jars"), Launch.SPARK_JARS);
    int port = freePort();
    String master = "spark://127.0.0.1:" + port;
    daemon("master", "org.apache.spark.deploy.master.Master", "--port " + port);
    Process doomed = worker("doomed", master);
    worker("spared", master);
    while (Files.readAllLines(home.resolve("master.log")).stream()
            .filter(line -> line.contains("Registering worker"))
            .count()
        < 2) {
      assertThat(daemons).allMatch(Process::isAlive);
      Thread.sleep(200);
    }

    Path output = home.resolve("output");
    Process driver =
        Launch.java("oddsmith.cli.Main", RUN + " --spark " + master)
            .redirectOutput(output.toFile())
            .start();
    daemons.add(driver);
    while (tasksFinishedBy("doomed") < 3 && driver.isAlive()) {
      Thread.sleep(200);
    }
    assertThat(driver.isAlive()).as("the run is under way").isTrue();
    long before = tasksFinishedBy("spared");
    kill(doomed);

    assertThat(driver.waitFor()).as(Files.readString(output)).isZero();
    assertThat(Files.readString(output).replaceAll("note: waiting.*\n", "")).isEqualTo(expected);
    assertThat(tasksFinishedBy("spared")).isGreaterThan(before);
  }

  @Test
  void aMasterThatIsNotThereIsAnError() throws Exception {
    String command = "odds d6 --trials 100 --spark spark://127.0.0.1:" + freePort();
    assertThat(Launch.output(Launch.oddsmith(command), 2))
        .contains("error: Spark couldn't play the trials")
        .doesNotContain("\tat ");
  }
}
