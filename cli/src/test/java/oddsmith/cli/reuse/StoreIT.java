package oddsmith.cli.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import oddsmith.cli.CommandResult;
import oddsmith.experiments.store.AtomicFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The store as users have it, in processes of their own. A library makes each trial take 1 ms. */
@Tag("slow")
@Timeout(300)
class StoreIT {
  private static final Path JAR = CommandResult.ROOT.resolve("cli/target/oddsmith.jar");
  private static final String LIBRARY =
      """
      import oddsmith.engine.library.*;
      public class Slow implements Library {
        public String name() { return "slow"; }
        public void startTrial() {}
        @LibraryFunction(changesState = true) public int bonus() throws Exception {
          Thread.sleep(1);
          System.err.print('.');
          return %s;
        }
      }
      """;

  @TempDir Path folder;

  @BeforeEach
  void layOut() {
    AtomicFile.write(
        folder.resolve("game.rules"),
        "use \"std/slow\"\nscenario s { report x = d20 + slow.bonus() }");
    AtomicFile.write(folder.resolve("META-INF/services/oddsmith.engine.library.Library"), "Slow");
    compile(1);
  }

  private void compile(int bonus) {
    Path source = folder.resolve("Slow.java");
    AtomicFile.write(source, LIBRARY.formatted(bonus));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-cp", JAR.toString(), source.toString()))
        .isZero();
  }

  /** Standard error gets a dot for each trial that is played. */
  private ProcessBuilder run(int trials, String store, String shell) {
    List<String> words = new ArrayList<>(List.of("sh", "-c", shell + "exec \"$@\"", "sh"));
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(
        List.of("-XX:-UsePerfData", "-cp", JAR + File.pathSeparator + folder, "oddsmith.cli.Main"));
    words.addAll(
        List.of("run", "game.rules", "--format", "json", "--trials", Integer.toString(trials)));
    ProcessBuilder process = new ProcessBuilder(words).directory(folder.toFile());
    process.environment().put("ODDSMITH_CACHE", store);
    return process;
  }

  private CommandResult result(int trials, String store) throws Exception {
    return CommandResult.of(run(trials, store, ""));
  }

  private long entries() throws IOException {
    try (Stream<Path> files = Files.walk(Files.createDirectories(folder.resolve("store")))) {
      return files.filter(file -> file.toString().matches(".*\\.[0-9]+-[1-9][0-9]*")).count();
    }
  }

  @Test
  void aKilledRunGoesOnFromItsLastCheckpoint() throws Exception {
    Process killed = run(20_000, "store", "").start();
    while (entries() == 0 && killed.isAlive()) {
      Thread.sleep(50);
    }
    assertThat(killed.destroyForcibly().waitFor()).isNotZero();
    CommandResult resumed = result(20_000, "store");
    assertThat(resumed.err().length()).isBetween(1, 19_999);
    assertThat(resumed.text()).isEqualTo(result(20_000, "off").text());
  }

  @Test
  void twoProcessesShareAStore() throws Exception {
    Process other = run(6000, "store", "").start();
    String text = result(6000, "store").text();
    assertThat(other.getInputStream()).hasContent(text);
    assertThat(result(6000, "store")).isEqualTo(new CommandResult(0, text, ""));
    assertThat(result(6000, "off").text()).isEqualTo(text);
  }

  @Test
  void aChangedLibraryReplaysAll() throws Exception {
    result(2000, "store");
    assertThat(result(2000, "store").err()).isEmpty();
    compile(2);
    assertThat(result(2000, "store")).isEqualTo(result(2000, "off"));
  }

  @Test
  void aDiskThatTakesNoByteIsDoneWithout() throws Exception {
    assertThat(CommandResult.of(run(2000, "store", "ulimit -f 0; ")))
        .isEqualTo(result(2000, "off"));
    assertThat(entries()).isZero();
  }
}
