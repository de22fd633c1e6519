package oddsmith.benchmarks;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.experiments.game.Game;

/**
 * A pack that is several copies of Yarlreck under new names, with one scenario that plays them all.
 */
final class ReplicatedPack {
  /** Any word but a call on a list or a library, or a row's {@code as loss}. */
  private static final Pattern WORD =
      Pattern.compile("(?<![\\w)]|hexmap\\.|std/|\\sas )(?!(?<=[^.]\\.)\\w+\\()\\p{Alpha}\\w*");

  private static final Pattern LIBRARY_CALL =
      Pattern.compile("hexmap\\.\\w+\\((?:[^()]++|\\([^()]*+\\))*+\\)");
  private static final Pattern REPORT = Pattern.compile("\\breport (\\w+)");

  private ReplicatedPack() {}

  static String of(int copies) {
    StringBuilder one = new StringBuilder();
    Set<String> declared = new HashSet<>();
    for (ParsedFile file : Game.load("yarlreck").book().pack().layers().get(0).files()) {
      file.declarations().forEach(declaration -> addNames(declaration, declared));
      // A library's parameters keep their names, so its arguments are passed by position.
      one.append(
          LIBRARY_CALL
              .matcher(withOnlyTheCampaign(file))
              .replaceAll(call -> call.group().replaceAll("\\w+: ", "")));
    }
    REPORT.matcher(one).results().forEach(report -> declared.add(report.group(1)));
    StringBuilder all = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (int copy = 1; copy <= copies; copy++) {
      String suffix = "_" + copy;
      all.append(
          WORD.matcher(one)
              .replaceAll(word -> declared.contains(word.group()) ? "$0" + suffix : "$0"));
      calls.append("campaign").append(suffix).append("()\n");
    }
    return all + "scenario campaigns {\n" + calls + "}\n";
  }

  private static void addNames(Declaration declaration, Set<String> names) {
    names.add(declaration.name().text());
    if (declaration instanceof Declaration.Enumeration members) {
      members.members().forEach(member -> names.add(member.name().text()));
    }
  }

  /** A file's declarations, with the campaign as a rule, and no other scenario and no prose. */
  private static String withOnlyTheCampaign(ParsedFile file) {
    return Arrays.stream(
            file.source().text().replaceAll("(?m)(^|\\s)# .*", "").split("(?m)^(?=\\p{Alpha})"))
        .map(
            declaration ->
                declaration.replaceFirst("^scenario campaign .*\\{", "rule campaign() {"))
        .filter(
            declaration ->
                !declaration.matches(
                    "(?s)(scenario|expect|view|title|about|caveat|added|section|label|omit) .*"))
        .map(declaration -> declaration.replaceAll("input (.*?) in .*", "let $1"))
        .map(declaration -> declaration.replaceAll("goal highest .*", ""))
        .collect(Collectors.joining("", "", "\n"));
  }
}
