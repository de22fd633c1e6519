package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import oddsmith.engine.pack.ParsedPack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The editors' grammar keeps up with the parser. */
class GrammarTest {
  private static final Pattern WORD_IN_A_PARSER =
      Pattern.compile(
          "(?:\\b(?:is|take\\w*|expect|goesOnWith)\\(|case (?:\"[a-z]+\", )*)\"([a-z]{2,})\"");
  private static final Pattern WORDS_IN_THE_GRAMMAR = Pattern.compile("\\(([a-z_|]{2,})\\)");

  private static JsonNode rules() throws IOException {
    File grammar = CommandResult.ROOT.resolve("editor/syntaxes/rules.tmLanguage.json").toFile();
    return new ObjectMapper().readTree(grammar).get("repository");
  }

  private static Set<String> parsersKeywords() throws IOException {
    Set<String> parsed = new TreeSet<>();
    File syntax =
        CommandResult.ROOT.resolve("engine/src/main/java/oddsmith/engine/syntax").toFile();
    for (File file : syntax.listFiles((folder, name) -> name.endsWith("Parser.java"))) {
      String source = Files.readString(file.toPath());
      WORD_IN_A_PARSER
          .matcher(source)
          .results()
          .flatMap(found -> Pattern.compile("\"([a-z]+)\"").matcher(found.group()).results())
          .forEach(word -> parsed.add(word.group(1)));
    }
    return parsed;
  }

  @Test
  void theWorkbenchColoursJustTheParsersKeywords() throws IOException {
    String page = "workbench/src/main/resources/oddsmith/workbench/page/";
    String lists = Files.readString(CommandResult.ROOT.resolve(page + "js/keywords.js"));
    assertThat(Pattern.compile("`([^`]*)`").matcher(lists).results())
        .flatMap(list -> List.of(list.group(1).strip().split("\\s+")))
        .containsExactlyInAnyOrderElementsOf(parsersKeywords());
  }

  @Test
  void hasJustTheParsersKeywords() throws IOException {
    Set<String> parsed = parsersKeywords();
    Set<String> coloured = new TreeSet<>();
    for (JsonNode rule : rules().findParents("match")) {
      if (!rule.path("name").asText().startsWith("support.")) {
        WORDS_IN_THE_GRAMMAR
            .matcher(rule.get("match").asText())
            .results()
            .forEach(words -> coloured.addAll(Set.of(words.group(1).split("\\|"))));
      }
    }
    assertThat(coloured).contains("scenario").containsExactlyInAnyOrderElementsOf(parsed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "d6",
        "2D6",
        "d66",
        "d%",
        "4dF",
        "4d6kh3",
        "3d6dl",
        "2d6!kh1",
        "2d6ro<3",
        "d6r1",
        "5d10e",
        "5d10eo>=9kh3",
        "d6!o",
        "d6!5"
      })
  void coloursAWholeDiceTerm(String term) throws IOException {
    assertThat(ParsedPack.ofText("a", "rule r() = " + term).errors()).isEmpty();
    Pattern dice = Pattern.compile(rules().at("/dice/match").asText());
    assertThat(dice.matcher("add6 + " + term + " - d6_table").results())
        .singleElement()
        .satisfies(found -> assertThat(found.group()).isEqualTo(term));
  }
}
