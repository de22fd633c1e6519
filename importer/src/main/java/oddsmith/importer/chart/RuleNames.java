package oddsmith.importer.chart;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.syntax.Statement;

/** Makes names that the language can read, each of them once. */
final class RuleNames {
  private static final int WORDS_IN_A_NAME = 5;
  private static final int LONGEST_NAME = 40;

  private final Set<String> taken = new HashSet<>();

  RuleNames(Collection<String> reserved) {
    taken.addAll(reserved);
  }

  /**
   * The first few words of a text. The fallback goes before any that aren't a name by themselves.
   */
  static String of(String text, String fallback) {
    String plain =
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[\\p{M}'’]", "")
            .replace("&", " and ");
    String words =
        Arrays.stream(plain.split("[^a-z0-9]+"))
            .filter(word -> !word.isEmpty())
            .limit(WORDS_IN_A_NAME)
            .collect(Collectors.joining("_"));
    words = words.substring(0, Math.min(words.length(), LONGEST_NAME));
    return words.isEmpty() ? fallback : isPlainName(words) ? words : fallback + "_" + words;
  }

  String fresh(String base) {
    String fresh = base;
    for (int number = 2; !taken.add(fresh); number++) {
      fresh = base + "_" + number;
    }
    return fresh;
  }

  /** Asks the parser, so that no list of special words is kept here. */
  private static boolean isPlainName(String word) {
    Diagnostics problems = new Diagnostics();
    SourceFile rules = new SourceFile("name", "chart c on d6 {\n1 -> " + word + "\n}");
    ParsedFile file = Parser.parseFile(rules, problems);
    return problems.errorsMet() == 0
        && file.declarations().get(0) instanceof Declaration.Chart parsed
        && parsed.rows().get(0).body().statements().get(0) instanceof Statement.Evaluate result
        && result.value() instanceof Expression.Identifier;
  }
}
