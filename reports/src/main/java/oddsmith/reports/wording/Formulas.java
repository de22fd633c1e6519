package oddsmith.reports.wording;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Summary;

/** Puts what was typed for the program, such as {@code relics[5]}, in words for a page. */
public final class Formulas {
  private static final Pattern KEYED =
      Pattern.compile("(?<![\\p{L}\\p{N}_])([\\p{L}_][\\p{L}\\p{N}_]*+)((?:\\[[^\\[\\]]++])++)");

  private Formulas() {}

  /** The text with each key in words: "mean(won #1) - mean(won as for high elves)". */
  public static String inWords(String typed) {
    return KEYED
        .matcher(typed)
        .replaceAll(
            name ->
                Matcher.quoteReplacement((name.group(1) + keys(name.group(2))).replace('_', ' ')));
  }

  private static String keys(String bracketed) {
    StringBuilder words = new StringBuilder();
    for (String part : bracketed.substring(1, bracketed.length() - 1).split("]\\[", -1)) {
      String key = part.strip();
      words.append(
          key.equals(KeyPatterns.EVERY) ? "" : key.matches("-?\\d+") ? " #" + key : " for " + key);
    }
    return words.toString();
  }

  /** A change to one entry of a table: "player skill #1: 167". Any other is left as typed. */
  public static String setting(String typed) {
    String words = inWords(typed);
    return words.equals(typed) ? typed : words.replaceFirst("\\s*=\\s*", ": ");
  }

  /** A figure of one of these runs, by the name that commands take: "Relics, Seat 5". */
  public static String figure(String name, List<Run> runs) {
    return runs.stream()
        .flatMap(run -> run.summary(name).stream())
        .map(Summary::figure)
        .map(
            one ->
                one.report().label() + (one.keyInWords().isEmpty() ? "" : ", " + one.keyInWords()))
        .findFirst()
        .orElseGet(() -> inWords(name));
  }
}
