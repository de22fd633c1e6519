package oddsmith.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** What can only be measured on a whole process: start-up, and time and memory over a long run. */
final class ProcessTimer {
  private static final int STARTS = 40;
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /**
   * A run's time, that of all its threads together, and the most memory that it held, in megabytes.
   */
  record Cost(double seconds, double cpuSeconds, long megabytes) {}

  private final String launcher;

  ProcessTimer(Path checkout) {
    launcher = checkout.resolve("oddsmith").toString();
  }

  Timing emptyMain() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("empty-main");
    Path source =
        Files.writeString(
            folder.resolve("Empty.java"),
            "class Empty { public static void main(String[] args) {} }");
    ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString());
    try {
      return starts(JAVA, "-cp", folder.toString(), "Empty");
    } finally {
      Files.delete(source);
      Files.delete(folder.resolve("Empty.class"));
      Files.delete(folder);
    }
  }

  Timing odds() throws IOException, InterruptedException {
    return starts(launcher, "odds", "4d6kh3");
  }

  /** Runs a command in a 256 MB heap. Memory is read from Linux, and is 0 elsewhere. */
  Cost run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = quiet(command);
    builder.environment().put("JAVA_OPTS", "-Xmx256m");
    long start = System.nanoTime();
    Process process = builder.start();
    long kilobytes = 0;
    double cpuSeconds = 0;
    while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
      kilobytes = Math.max(kilobytes, mostKilobytes(process));
      cpuSeconds = Math.max(cpuSeconds, cpuSeconds(process));
    }
    requireSuccess(process, command);
    return new Cost((System.nanoTime() - start) / 1e9, cpuSeconds, kilobytes / 1024);
  }

  /**
   * The median CPU seconds that a workbench takes to answer a change of a setting with 1,000
   * trials. A long run and the first half of the changes warm it.
   */
  double sliderMove(String pack, String scenario, List<String> changes)
      throws IOException, InterruptedException {
    Process server =
        new ProcessBuilder(launcher, "serve", pack, "--no-open").redirectErrorStream(true).start();
    try (Scanner printed = new Scanner(server.getInputStream(), StandardCharsets.UTF_8)) {
      URI page = URI.create(printed.findWithinHorizon("http://\\S+(?=\\s)", 0));
      askForResults(page, "scenario=" + scenario + "&trials=20000");
      double[] seconds = new double[changes.size()];
      for (int move = 0; move < seconds.length; move++) {
        double before = cpuSeconds(server);
        askForResults(
            page,
            "scenario="
                + scenario
                + "&trials=1000&set="
                + URLEncoder.encode(changes.get(move), StandardCharsets.UTF_8));
        seconds[move] = cpuSeconds(server) - before;
      }
      Arrays.sort(seconds, seconds.length / 2, seconds.length);
      return seconds[seconds.length * 3 / 4];
    } finally {
      server.destroy();
    }
  }

  private static void askForResults(URI page, String form)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(page.resolve("results"))
            .header("Origin", "http://" + page.getAuthority())
            .POST(HttpRequest.BodyPublishers.ofString(form))
            .build();
    HttpResponse<String> response =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()
            .send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200 || response.body().contains("\"failure\"")) {
      throw new IllegalStateException("the workbench refused " + form);
    }
  }

  private static double cpuSeconds(Process process) {
    return process.info().totalCpuDuration().map(time -> time.toMillis() / 1e3).orElse(0.0);
  }

  private static long mostKilobytes(Process process) {
    try {
      Matcher peak =
          Pattern.compile("VmHWM:\\s*(\\d+)")
              .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException gone) {
      return 0;
    }
  }

  private static Timing starts(String... command) throws IOException, InterruptedException {
    double[] nanos = new double[STARTS];
    for (int run = -3; run < STARTS; run++) {
      long start = System.nanoTime();
      Process process = quiet(List.of(command)).start();
      requireSuccess(process, List.of(command));
      nanos[Math.max(0, run)] = (double) (System.nanoTime() - start);
    }
    return Timing.of(nanos);
  }

  private static ProcessBuilder quiet(List<String> command) {
    return new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  private static void requireSuccess(Process process, List<String> command)
      throws InterruptedException {
    if (process.waitFor() != 0) {
      throw new IllegalStateException(command + " failed");
    }
  }
}
