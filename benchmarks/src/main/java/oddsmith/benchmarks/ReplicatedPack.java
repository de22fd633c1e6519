package oddsmith.benchmarks;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.experiments.game.Game;

/**
 * A pack that is several copies of Yarlreck under new names, with one scenario that plays them all.
 */
final class ReplicatedPack {
  private static final Pattern WORD = Pattern.compile("(?<![\\w)]|hexmap\\.|std/)\\p{Alpha}\\w*");
  private static final Pattern LIBRARY_CALL =
      Pattern.compile("hexmap\\.\\w+\\((?:[^()]++|\\([^()]*+\\))*+\\)");
  private static final Pattern LANGUAGE =
      Pattern.compile(
          "d|d\\d.*|std|hexmap|int|bool|true|false|if|else|and|or|not|in|mod|up|to|on|at|by|where|ref|let|var|for|repeat|while|break|continue|return"
              + "|match|assert|note|show|after|luck|sort|report|input|any|best|pick|choose|carefully|all|count|sum|min|max|abs|clamp|divide_up|chance|number|pool|odds|average|roll"
              + "|size|add|remove|remove_at|draw|clear|shuffle|shuffle_face_up|reverse|use|assume|param|ruling|const|enum|record|state|rule|chart|table|modifiers|extend");

  private ReplicatedPack() {}

  static String of(int copies) {
    StringBuilder one = new StringBuilder();
    for (ParsedFile file : Game.load("yarlreck").book().pack().layers().get(0).files()) {
      // A library's parameters keep their names, so its arguments are passed by position.
      one.append(
          LIBRARY_CALL
              .matcher(withOnlyTheCampaign(file))
              .replaceAll(call -> call.group().replaceAll("\\w+: ", "")));
    }
    StringBuilder all = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (int copy = 1; copy <= copies; copy++) {
      String suffix = "_" + copy;
      all.append(
          WORD.matcher(one)
              .replaceAll(word -> LANGUAGE.matcher(word.group()).matches() ? "$0" : "$0" + suffix));
      calls.append("campaign").append(suffix).append("()\n");
    }
    return all + "scenario campaigns {\n" + calls + "}\n";
  }

  /** A file's declarations, with the campaign as a rule, and no other scenario and no prose. */
  private static String withOnlyTheCampaign(ParsedFile file) {
    return Arrays.stream(
            file.source().text().replaceAll("(?m)(^|\\s)# .*", "").split("(?m)^(?=\\p{Alpha})"))
        .map(
            declaration ->
                declaration.replaceFirst("^scenario campaign .*\\{", "rule campaign() {"))
        .filter(
            declaration -> !declaration.matches("(?s)(scenario|expect|view|title|about|caveat) .*"))
        .map(declaration -> declaration.replaceAll("input (.*?) in .*", "let $1"))
        .map(declaration -> declaration.replaceAll("goal highest .*", ""))
        .collect(Collectors.joining("", "", "\n"));
  }
}
