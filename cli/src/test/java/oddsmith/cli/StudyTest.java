package oddsmith.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The Yarlreck study takes minutes, so this plays a few trials of each command on its page, and
 * holds that they give the reports that the page asks for.
 */
class StudyTest {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\./oddsmith (.*?) --report (\\S+)(.*) --out out$");

  @Test
  void someCommandsRunOnOneOfTheirCases() throws IOException {
    run(3, StudyTest::narrowed);
  }

  @Test
  @Tag("slow")
  void everyCommandRunsOnAllItsCases() throws IOException {
    run(Integer.MAX_VALUE, UnaryOperator.identity());
  }

  /** Each case compiles the campaign anew, so a list of values or changes is cut to its last. */
  private static String narrowed(String command) {
    return command
        .replaceAll("--over group\\b(?!=)", "--over group=steep")
        .replaceAll("(?<=--over )(\\w+=)\\S+,", "$1")
        .replaceAll("=\\d+\\.\\.", "=")
        .replaceAll("(?<=--try )(?:[^- ]\\S* )+(?=[^- ])", "");
  }

  private static void run(int most, UnaryOperator<String> cases) throws IOException {
    String page = Files.readString(CommandResult.ROOT.resolve("docs/yarlreck-findings.md"));
    // Commands that differ only in their reports are run as one.
    Map<String, String> reports =
        COMMAND
            .matcher(page.replaceAll("\\\\\n +|'", "").replaceAll(" --trials \\d+", ""))
            .results()
            .collect(toMap(m -> m.group(1) + m.group(3), m -> m.group(2), (a, b) -> a + "," + b));

    assertThat(reports.keySet())
        .hasSizeGreaterThan(10)
        .anyMatch(command -> command.contains("--try balanced"));
    reports.keySet().retainAll(reports.keySet().stream().sorted().limit(most).toList());
    reports.forEach(
        (command, wanted) ->
            assertThat(
                    CommandResult.of(
                            cases.apply(command) + " --trials 50 --format csv --report", wanted)
                        .text())
                .as(command)
                .contains(wanted.split(",", -1)));
  }
}
