package oddsmith.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Yarlreck study takes minutes, so this holds only that its page still fits the pack. */
class StudyTest {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\./oddsmith (.*?) --report (\\S+)(.*) --out out$");

  /**
   * A command checks its overlays, settings and reports, then its folder, and only then plays. So
   * one that is refused for its folder would have run.
   */
  @Test
  void everyCommandIsAccepted(@TempDir Path folder) throws IOException {
    String page = Files.readString(Call.ROOT.resolve("docs/yarlreck-findings.md"));
    // Every value of a sweep is checked, which takes time, so one group stands for the six.
    page = page.replace("--over group ", "--over group=steep ");
    Path noFolder = Files.createFile(folder.resolve("in-the-way"));
    Map<String, String> reports =
        COMMAND
            .matcher(page.replaceAll("\\\\\n +|'", ""))
            .results()
            .collect(toMap(m -> m.group(1) + m.group(3), m -> m.group(2), (a, b) -> a + "," + b));

    assertThat(reports.keySet())
        .hasSizeGreaterThan(10)
        .anyMatch(command -> command.contains("--try balanced"));
    reports.entrySet().parallelStream()
        .forEach(
            run ->
                Call.of(run.getKey(), "--report", run.getValue(), "--out", noFolder)
                    .assertRefused("in-the-way"));
  }
}
