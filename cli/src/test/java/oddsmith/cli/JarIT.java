package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The finished jar, as a process of its own. */
class JarIT {
  private static final Path JAR = CommandResult.ROOT.resolve("cli/target/oddsmith.jar");

  @TempDir Path folder;

  private ProcessBuilder java(String option, String... args) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, option, "-jar", JAR.toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("LC_ALL", "C");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return builder;
  }

  @Test
  void isSmallAndHoldsThePacks() throws Exception {
    assertThat(Files.size(JAR)).isLessThan(30_000_000);
    CommandResult list = CommandResult.of(java("-Xmx256m", "list"));
    assertThat(list.text()).contains("yarlreck", "special-maps");
    assertThat(list.err()).isEmpty();
  }

  @Test
  void printsTheSameUtf8InAnyLocale() throws Exception {
    CommandResult call =
        CommandResult.of(
            java("-Duser.language=tr", "run", CommandResult.RAID, "--trials", "12345"));
    assertThat(call.text())
        .contains("Éowyn & Þór")
        .isEqualTo(CommandResult.of("run RAID --trials 12345").text());
    assertThat(call.err()).isEmpty();
  }

  @Test
  void startsWithoutTheHeavyLibraries() throws Exception {
    assertThat(CommandResult.of(java("-verbose:class", "odds", "4d6kh3")).text())
        .contains("15869/1296")
        .doesNotContain("tech.tablesaw", "java.awt", "shaded.org.objectweb.asm", "com.fasterxml");
  }

  /** Fontconfig finds no fonts here. It isn't even asked, so it may as well be missing. */
  @Test
  void drawsOnAMachineWithNoFonts() throws Exception {
    Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
    for (String words : List.of("report out", "handout out/odds.pdf")) {
      String[] word = words.split(" ");
      ProcessBuilder process =
          java("-verbose:class", word[0], CommandResult.RAID, "--out", word[1]);
      process.environment().put("FONTCONFIG_FILE", noFonts.toString());
      CommandResult call = CommandResult.of(process);
      assertThat(call.text())
          .contains("org.knowm.xchart")
          .doesNotContain("sun.font.FcFontConfiguration", "FileSystemFontProvider");
      // The handout has notes for this pack's designer, and nothing else may have any.
      assertThat(call.err())
          .matches("(Worked out in .*\\n)?(warning: the handout .*\\n( .*\\n|\\d+ \\|.*\\n)+)?");
    }
    assertThat(folder.resolve("out").toFile().list())
        .contains("index.html", "odds.pdf")
        .anyMatch(name -> name.endsWith(".png"));
  }

  @Test
  void theExitCodeReachesTheShell() throws Exception {
    assertThat(
            CommandResult.of(java("-Xmx256m", "check", CommandResult.RAID, "--set", "wall=2"))
                .exit())
        .isEqualTo(1);
  }

  @Test
  void beingStoppedLeavesEarlierOutputWhole() throws Exception {
    Path file = folder.resolve("1.json");
    CommandResult.of("run RAID --trials 10 --shard 1/2 --shard-out", file).text();
    String earlier = Files.readString(file);
    Process process =
        java(
                "-Doddsmith.terminal=true",
                "run",
                CommandResult.RAID,
                "--trials=1e14",
                "--shard=1/2",
                "--shard-out=1.json")
            .start();
    try {
      assertThat(process.getErrorStream().read())
          .as("the start of the progress bar")
          .isEqualTo('\r');
      process.destroy();
      assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(file).hasContent(earlier);
    assertThat(folder.toFile().list()).containsExactly("1.json");
  }

  @Test
  @Tag("slow")
  void aThousandPointSweepFitsHalfAGigabyte() throws Exception {
    String sweep =
        "sweep special-maps swim --over models=1..100 distance=21..30 --trials 2000 --format json";
    assertThat(CommandResult.of(java("-Xmx512m", sweep.split(" "))).json().get("points"))
        .hasSize(1000);
  }
}
