package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import oddsmith.engine.Version;
import oddsmith.experiments.store.AtomicFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The zip, unpacked read-only in a path with spaces outside the checkout, and run by a link. */
class ZipIT {
  private static final String NAME = "oddsmith-" + Version.NUMBER;
  private static final Path THIS_JAVA = Path.of(System.getProperty("java.home"));
  private static final String SAMPLE = "run yarlreck campaign --trials 200 --format json";

  @TempDir static Path outside;
  private static Path home;

  @TempDir Path folder;

  @BeforeAll
  static void install() throws Exception {
    Path programs = outside.resolve("My Programs");
    Path zip = CommandResult.ROOT.resolve("cli/target/" + NAME + ".zip");
    CommandResult.of(new ProcessBuilder("unzip", "-q", zip.toString(), "-d", programs.toString()))
        .text();
    home = programs.resolve(NAME);
    CommandResult.of(new ProcessBuilder("chmod", "-R", "a-w", home.toString())).text();
    Path bin = Files.createDirectory(outside.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("oddsmith"), bin.relativize(home.resolve("oddsmith")));
    Files.createFile(outside.resolve("installed"));
  }

  /** Read-only doesn't stop root, so this looks for what was written. */
  @AfterAll
  static void nothingWasWrittenThere() throws Exception {
    String since = outside.resolve("installed").toString();
    assertThat(
            CommandResult.of(new ProcessBuilder("find", home.toString(), "-cnewer", since)).text())
        .isEmpty();
  }

  /** Runs a line of shell in the test's folder, with no cache folder unless the line makes one. */
  private CommandResult shell(Path java, String line) throws Exception {
    ProcessBuilder shell = new ProcessBuilder("bash", "-ec", line).directory(folder.toFile());
    Map<String, String> environment = shell.environment();
    environment.clear();
    environment.put("PATH", outside.resolve("bin") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", java.toString());
    environment.put("HOME", "/dev/null");
    environment.put("INSTALLED", home.toString());
    return CommandResult.of(shell);
  }

  /** Looks where CI's setup-java says that it put one, and beside the Java that is running. */
  private static Optional<Path> java(int version) throws IOException {
    List<Path> homes = new ArrayList<>(List.of(THIS_JAVA));
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith("JAVA_HOME")) {
                homes.add(Path.of(value));
              }
            });
    Stream.of(THIS_JAVA.getParent().toFile().listFiles()).map(File::toPath).forEach(homes::add);
    for (Path each : homes) {
      Path release = each.resolve("release");
      if (Files.isReadable(release)
          && Files.readString(release).contains("JAVA_VERSION=\"" + version)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  /** The Java that built the zip is covered by the tests that run in this process. */
  @Test
  @Tag("slow")
  void theOtherJavaDoesTheMainJobQuietlyAndGivesTheSameBytes() throws Exception {
    Path java = java(Runtime.version().feature() == 17 ? 25 : 17).orElse(THIS_JAVA);
    CommandResult call =
        shell(
            java,
            "oddsmith new 'my é' >log; oddsmith report 'my é' --out out >log; oddsmith " + SAMPLE);
    assertThat(call.text()).isEqualTo(CommandResult.of(SAMPLE).text());
    assertThat(call.err()).matches("(Worked out in .*\\n)?");
    assertThat(folder.resolve("out/index.html")).content().contains("The troll bridge");
  }

  /** Java archives a jar's own classes only if its path has no spaces, so this runs a copy. */
  @Test
  @Tag("slow")
  void everyJavaDrawsYarlreckFromItsArchive() throws Exception {
    for (Path java : Stream.of(java(17), java(25)).flatMap(Optional::stream).toList()) {
      CommandResult call =
          shell(
              java,
              "export HOME=$PWD; cp -r \"$INSTALLED\" plain; chmod -R u+w plain;"
                  + " plain/oddsmith report yarlreck --max-trials 500 --out out >log;"
                  + " JAVA_OPTS=-Xlog:class+load plain/oddsmith odds d6; rm -r plain");
      assertThat(call.text()).contains("oddsmith.cli.Main source: shared objects file");
      assertThat(call.err()).matches("(Worked out in .*\\n)?");
    }
  }

  private Path standIn(String version) throws IOException {
    return standIn("jre", version);
  }

  private Path standIn(String name, String version) throws IOException {
    Path java = folder.resolve(name + "/bin/java");
    AtomicFile.write(
        java,
        """
        #!/bin/sh
        echo "$1" >>calls
        case $1 in -version) echo 'openjdk version "%s" 2020-01-01' >&2; exit;; esac
        case $1 in -XshowSettings:*) echo "    java.home = ${0%%/bin/java}" >&2; exit;; esac
        for word; do case $1$word in -Xshare:dump*ArchiveFile=*) echo x >"${word#*=}";; esac; done
        printf '%%s|' "$@"
        """
            .formatted(version));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    Files.writeString(folder.resolve(name + "/release"), "");
    return folder.resolve(name);
  }

  @Test
  void theArchiveIsMadeOnceForEachJavaInTheUsersCache() throws Exception {
    String line = "HOME=$PWD oddsmith odds 'd6 * 2'";
    Path java = standIn("21.0.1");
    assertThat(shell(java, line).text())
        .contains("-XX:SharedArchiveFile=" + folder.toRealPath().resolve(".cache/oddsmith"))
        .endsWith("/lib/oddsmith.jar|odds|d6 * 2|");
    assertThat(shell(java, "rm calls; " + line + " >log; cat calls").text()).hasLineCount(1);
    shell(standIn("11"), line).assertRefused("is Java 11");
  }

  /** As on macOS, where /usr/bin/java starts whichever JDK is the newest. */
  @Test
  void aNewJdkBehindAStubGetsItsOwnArchive() throws Exception {
    Path stub = folder.resolve("usr/bin/java");
    AtomicFile.write(stub, "#!/bin/sh\nexec \"$PWD/$JDK/bin/java\" \"$@\"\n");
    assertThat(stub.toFile().setExecutable(true)).isTrue();
    standIn("older", "17.0.1");
    standIn("newer", "25.0.1");
    String line =
        "for jdk in older older newer newer; do JDK=$jdk HOME=$PWD oddsmith list >log;"
            + " grep -c Xshare:dump calls; done";
    assertThat(shell(folder.resolve("usr"), line).text()).isEqualTo("1\n1\n2\n2\n");
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_292, 8", "11.0.2, 11", "16-ea, 16"})
  void anOldJavaGetsAPlainMessage(String version, int number) throws Exception {
    shell(standIn(version), "oddsmith list")
        .assertRefused("17 or later", "is Java " + number + "\n");
  }

  @Test
  void soDoesAMissingOne() throws Exception {
    shell(folder, "oddsmith list").assertRefused("17 or later", "wasn't found", "JAVA_HOME");
  }

  @Test
  void bashCompletes() throws Exception {
    String line =
        """
        touch yard.rules; . "$INSTALLED/completion/oddsmith.bash"; set +e
        COMP_WORDS=(oddsmith run ya) COMP_CWORD=2; _oddsmith oddsmith; echo "${COMPREPLY[@]}"
        """;
    assertThat(shell(THIS_JAVA, line).text()).isEqualTo("yarlreck yard.rules\n");
  }

  @Test
  void zshCompletes() throws Exception {
    assumeTrue(shell(THIS_JAVA, "command -v zsh").exit() == 0, "zsh isn't installed");
    String line =
        """
        zsh -fc 'fpath=($INSTALLED/completion); autoload _oddsmith
          compadd() { echo $@ }; _files() { echo and files }
          words=(oddsmith run "") CURRENT=3; _oddsmith'
        """;
    assertThat(shell(THIS_JAVA, line).text()).contains("yarlreck", "and files");
  }

  @Test
  void everyLibraryHasItsLicence() throws IOException {
    Path licenses = home.resolve("licenses");
    List<String> libraries =
        Files.readAllLines(licenses.resolve("THIRD-PARTY.txt")).stream()
            .filter(line -> line.matches("\\S+:\\S+:.*"))
            .toList();
    assertThat(libraries)
        .anyMatch(line -> line.startsWith("org.ow2.asm:asm:"))
        .noneMatch(line -> line.matches(".*(junit|jsr305|GPL).*"))
        .filteredOn(line -> !line.endsWith("  Apache-2.0"))
        .as("those that need a copyright notice of their own, in cli/src/dist/licenses if need be")
        .allSatisfy(line -> assertThat(licenses.resolve(line.split(":")[1])).isNotEmptyDirectory());
    assertThat(licenses.resolve("Apache-2.0.txt")).isNotEmptyFile();
    assertThat(licenses.resolve("pdfbox/LICENSE")).content().contains("SIL OPEN FONT LICENSE");
    assertThat(licenses.resolve("commons-math3/NOTICE.txt")).isNotEmptyFile();
  }

  @Test
  void holdsTheRestAndNoJunit() throws IOException {
    assertThat(
            Stream.of("LICENSE", "docs/language.md", "examples/craps.rules", "editor/package.json"))
        .allSatisfy(name -> assertThat(home.resolve(name)).isNotEmptyFile());
    assertThat(home.resolve("oddsmith.cmd")).content().startsWith("@echo off\r\n");
    try (ZipFile jar = new ZipFile(home.resolve("lib/oddsmith.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("oddsmith/api/Pack.class", "META-INF/third-party/THIRD-PARTY.txt")
          .noneMatch(name -> name.startsWith("org/junit"));
    }
  }
}
