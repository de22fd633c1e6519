package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Yarlreck study takes an hour, so this plays a few trials of the commands on its page. */
class StudyTest {
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\./oddsmith (.*)$");
  private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

  @TempDir Path folder;

  @Test
  void thePlaytestSheetIsReadWhole() {
    CommandResult fit =
        CommandResult.of(
            "fit yarlreck evening --with playtest --trials 200 --format json --data",
            CommandResult.ROOT.resolve("examples/yarlreck-evening.csv"));
    assertThat(fit.json().get("averages").findValuesAsText("report"))
        .contains("challenged", "defender", "result", "unclaimed", "prize");
    assertThat(fit.json().get("impossible")).isEmpty();
  }

  @Test
  void theStudysOverlaysLoadTogether() {
    assertThat(
            CommandResult.of("lint yarlreck --with balanced --with study --with hard-cases").text())
        .contains("no problems found");
  }

  /** The nearest target is over ten standard errors inside its bound. */
  @Test
  @Tag("slow")
  void theBalancedRulesMeetTheTargets() {
    String verdicts =
        CommandResult.of("check yarlreck --with balanced --with targets --max-trials 400k").text();
    assertThat(verdicts).contains("yarlreck: 21 passed");
  }

  @Test
  @Tag("slow")
  void everyCommandRuns() throws IOException {
    String page = Files.readString(CommandResult.ROOT.resolve("docs/yarlreck-findings.md"));
    List<String> commands =
        COMMAND.matcher(page.replaceAll("\\\\\n +", "")).results().map(m -> m.group(1)).toList();
    assertThat(commands).hasSizeGreaterThan(8);
    for (String command : commands) {
      CommandResult result = CommandResult.of(shortened(command));
      // So few trials leave checks undecided, or even failed.
      assertThat(result.exit()).as(command + result.err()).isIn(0, 1, 3);
    }
  }

  private List<String> shortened(String command) {
    String brief =
        command.replaceAll(" --(trials|budget) \\S+", "")
            + " --trials 100"
            + (command.contains("--together") ? " --mixes 4" : "")
            + (command.startsWith("tune") ? " --budget 5000" : "");
    List<String> words = new ArrayList<>();
    String before = "";
    for (String word :
        WORD.matcher(brief).results().map(m -> m.group().replace("'", "")).toList()) {
      boolean written = before.equals("--out") || word.endsWith(".rules");
      Path base = before.equals("--data") ? CommandResult.ROOT : written ? folder : null;
      words.add(base == null ? word : base.resolve(word).toString());
      before = word;
    }
    return words;
  }
}
