package oddsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import oddsmith.workbench.Workbench;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command that a tool of the workbench shows gives the very figures that the tool did. */
class WorkbenchToolsTest {
  /** The large dice put it beyond solving, so that seeds and numbers of trials matter. */
  private static final String RULES =
      """
      param need = 4 in 2..6
      param bonus = 0 in 0..2
      ruling ties "Does a tie hit?" { it_does, it_does_not }
      scenario storm {
        let roll = d6 + bonus
        let brace = choose "Brace?" wanted in [false, true] by 0
        report hit = roll > need or (roll == need and ties == it_does and brace)
        report odd = d20000 * d20000 mod 2 == 1
        goal highest hit
      }
      expect "Even" storm: mean(hit) between 30% and 70%
      """;

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  @TempDir static Path folder;
  private static Workbench workbench;

  @BeforeAll
  static void serve() throws Exception {
    Path pack = Files.writeString(folder.resolve("game.rules"), RULES);
    workbench = Workbench.open(pack.toString(), List.of(), folder, 0);
  }

  @AfterAll
  static void stop() {
    workbench.close();
  }

  @Test
  void aSweepAgrees() throws Exception {
    agrees("tool=sweep;over=need=3..4;report=hit;effort=300");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "tool=closer;by=odd;where=hit or odd;measure=chance(hit and odd);effort=300",
        "tool=why;measure=mean(hit);effort=300",
        "tool=advise;set=plays=random;set=think_trials=5;effort=100",
        "tool=rulings;effort=300",
        "tool=coverage;effort=300",
        "tool=check;max-trials=2000",
        "tool=check",
        "tool=tune;over=need=2..6;target=mean(hit) between 70% and 90%;budget=100000",
        "tool=fit;text=hit\nyes\nno\nyes;over=need=2..6"
      })
  void soDoesEveryOtherTool(String fields) throws Exception {
    agrees(fields);
  }

  private static void agrees(String fields) throws Exception {
    String[] messages = post("tool", "seed=7;set=bonus=1;" + fields).split("\\x1e");
    JsonNode result =
        new ObjectMapper().readTree(messages[Math.max(0, messages.length - 2)]).get("result");
    assertThat(result).as(messages[0]).isNotNull();
    String file =
        result.get("downloads").findValuesAsText("name").stream()
            .filter(name -> name.endsWith(".csv"))
            .findFirst()
            .orElseThrow();

    Path games = Files.writeString(folder.resolve("games.csv"), "hit\nyes\nno\nyes");
    List<String> words = new ArrayList<>(ManualPage.words(result.get("command").asText()));
    words.replaceAll(word -> word.equals("playtests.csv") ? games.toString() : word);
    words.remove("oddsmith");
    words.addAll(List.of("--format", "csv"));
    assertThat(post("tool-file", fields + ";file=" + file))
        .isNotBlank()
        .isEqualTo(CommandResult.of(words).out());
  }

  private static String post(String route, String fields) throws Exception {
    StringJoiner form = new StringJoiner("&");
    for (String field : fields.split(";")) {
      String[] pair = field.split("=", 2);
      form.add(pair[0] + "=" + URLEncoder.encode(pair[1], UTF_8));
    }
    URI address = URI.create(workbench.address() + route);
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .header("Origin", "http://" + address.getAuthority())
            .POST(HttpRequest.BodyPublishers.ofString(form.toString()))
            .build();
    return CLIENT.send(request, HttpResponse.BodyHandlers.ofString()).body();
  }
}
