package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.store.AtomicFile;

/** Does what a page of the manual tells its reader to. CONTRIBUTING.md has the convention. */
final class ManualPage {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*) ?([^\n]*)\n(.*?)^```$");
  private static final Pattern FILE_NAME = Pattern.compile("# (\\S+\\.rules)\n");
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?m)^(?:\\$ )?(?:\\./)?oddsmith (.*)\n((?:(?!\\$ |(?:\\./)?oddsmith ).*\n)*)");
  private static final Pattern WORD = Pattern.compile("#.*|(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
  private static final Path HERE = Path.of("").toAbsolutePath();

  private final boolean includeSlow;
  private int steps;

  private ManualPage(boolean includeSlow) {
    this.includeSlow = includeSlow;
  }

  /** Plays the page, with its slow commands if asked, and gives the number of steps taken. */
  static int play(String markdown, boolean includeSlow) throws IOException {
    emptyWorkingFolder();
    ManualPage page = new ManualPage(includeSlow);
    for (MatchResult block : BLOCK.matcher(markdown).results().toList()) {
      page.block(block.group(1), block.group(2), block.group(3));
    }
    return page.steps;
  }

  /** Commands run in this process, so they use its working directory, which the build sets. */
  private static void emptyWorkingFolder() throws IOException {
    assertThat(HERE.getParent())
        .as("what holds the folder to empty")
        .endsWith(Path.of("cli/target/scratch"));
    try (Stream<Path> all = Files.walk(HERE)) {
      for (Path path : all.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
    try (Stream<Path> all = Files.walk(CommandResult.ROOT.resolve("examples"))) {
      for (Path path : all.toList()) {
        Files.copy(path, HERE.resolve(CommandResult.ROOT.relativize(path)));
      }
    }
  }

  private void block(String language, String remark, String text) {
    if (language.equals("rules")) {
      rules(text);
    } else if (language.equals("sh") || language.equals("console")) {
      assertThat(remark).isIn("", "slow");
      COMMAND
          .matcher(text.replace("\\\n", " "))
          .results()
          .forEach(
              each ->
                  command(
                      words(each.group(1)),
                      language.equals("console") ? each.group(2) : "",
                      includeSlow || remark.isEmpty()));
    } else if (!remark.isEmpty()) {
      AtomicFile.write(Path.of(remark), text);
    }
  }

  private void rules(String text) {
    steps++;
    var named = FILE_NAME.matcher(text);
    String file = named.lookingAt() ? named.group(1) : "unnamed.rules";
    AtomicFile.write(Path.of(file), text);
    int variants = file.indexOf("/variants/");
    if (variants >= 0) {
      Game.load(file.substring(0, variants)).with(file);
    } else {
      Game.load(file.contains("/") ? file.substring(0, file.indexOf('/')) : file);
    }
  }

  private void command(List<String> line, String shown, boolean run) {
    steps++;
    List<String> words = line.stream().takeWhile(word -> !word.matches(">>?|\\|")).toList();
    if (!run || words.get(0).equals("serve") || words.contains("-")) {
      Dispatcher.parser(words.get(0)).parseArgs(words.stream().skip(1).toArray(String[]::new));
      return;
    }
    CommandResult call = CommandResult.of(words);
    int exit = shown.contains("error: ") ? 2 : shown.contains("FAIL") ? 1 : 0;
    assertThat(call.exit()).as("%s%n%s%s", words, call.out(), call.err()).isEqualTo(exit);
    shown.lines().forEach(each -> assertThat(call.out() + call.err()).contains(each));
    if (words.size() < line.size() && line.get(words.size()).startsWith(">")) {
      AtomicFile.write(Path.of(line.get(words.size() + 1)), call.out());
    }
  }

  /** Splits a line as a shell would, as far as quotes and comments go. */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    WORD.matcher(line)
        .results()
        .map(MatchResult::group)
        .filter(word -> !word.startsWith("#"))
        .forEach(word -> words.add(word.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2")));
    return words;
  }
}
