package oddsmith.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.StringJoiner;
import oddsmith.experiments.store.AtomicFile;
import oddsmith.workbench.folder.PackCache;

/** A workbench on a free port, and requests to it as its page would make them. */
final class TestServer implements AutoCloseable {
  /** {@code storm} is too large to solve, so it is sampled. */
  static final String RULES =
      """
      title "<b>Raids</b> & storms"
      param need = 4 in 2..6 "The roll to hit"

      rule strike() = d6 >= need

      scenario raid "A raid" {
        input raiders = 3 in 1..10 "Raiders who <i>land</i>"
        var hits = 0
        repeat raiders { if strike() { hits += 1 } }
        report hits
      }

      scenario storm {
        report sunk = strike() and d20000 * d20000 mod 2 == 0
      }
      """;

  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private static final ObjectMapper JSON = new ObjectMapper();

  final PackCache packs;
  final Workbench workbench;

  TestServer(String pack, Path workingFolder) {
    packs = new PackCache(pack, List.of(), workingFolder, workingFolder.resolve("state"));
    workbench = Workbench.open(packs, 0);
  }

  /** Serves these rules as {@code pack/game.rules} under the folder. */
  static TestServer rules(Path folder, String rules) {
    AtomicFile.write(folder.resolve("pack/game.rules"), rules);
    return new TestServer(folder.resolve("pack").toString(), folder);
  }

  /** An answer that is read as it arrives. */
  record Answer(int status, Scanner body) implements AutoCloseable {
    /** The next message of this kind. */
    JsonNode next(String kind) throws IOException {
      while (true) {
        JsonNode message = JSON.readTree(body.next());
        if (message.has(kind)) {
          return message.get(kind);
        }
        assertThat(message.get("failure")).isNull();
      }
    }

    /** All the remaining messages of this kind, once the answer has ended. */
    List<JsonNode> rest(String kind) throws IOException {
      List<JsonNode> found = new ArrayList<>();
      while (body.hasNext()) {
        JsonNode message = JSON.readTree(body.next());
        if (message.has(kind)) {
          found.add(message.get(kind));
        }
      }
      return found;
    }

    JsonNode last(String kind) throws IOException {
      List<JsonNode> found = rest(kind);
      assertThat(found).isNotEmpty();
      return found.get(found.size() - 1);
    }

    JsonNode problem() throws IOException {
      return last("failure").get("problems").get(0);
    }

    String refusal() throws IOException {
      return problem().get("message").asText();
    }

    @Override
    public void close() {
      body.close();
    }
  }

  /** The fields are names and values in turn. */
  Answer post(String route, Object... fields) throws IOException, InterruptedException {
    StringJoiner form = new StringJoiner("&");
    for (int i = 0; i < fields.length; i += 2) {
      form.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1].toString(), UTF_8));
    }
    URI address = URI.create(workbench.address() + route);
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .header("Origin", "http://" + address.getAuthority())
            .POST(HttpRequest.BodyPublishers.ofString(form.toString()))
            .build();
    var response = CLIENT.send(request, HttpResponse.BodyHandlers.ofInputStream());
    return new Answer(
        response.statusCode(), new Scanner(response.body(), UTF_8).useDelimiter("\\x1e"));
  }

  @Override
  public void close() {
    workbench.close();
  }
}
