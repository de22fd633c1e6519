package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a tool's job ends, and what it may read. */
class ToolJobsTest {
  private static final String SLOW =
      """
      param need = 4 in 2..6
      scenario climb {
        var height = 0
        repeat 20 { height += d6 }
        report hit = height mod 2 == 1 and d6 >= need and d20000 * d20000 > 1
      }
      """;
  private static final Object[] ENDLESS = {"tool", "sweep", "over", "need", "effort", 100_000_000};

  @TempDir Path folder;

  private static boolean isWorking() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(one -> one.getName().equals("oddsmith-tool"));
  }

  @Test
  void closingThePageEndsItsJob() throws Exception {
    try (TestServer server = TestServer.rules(folder, SLOW)) {
      try (TestServer.Answer job = server.post("tool", ENDLESS)) {
        job.next("progress");
        assertThat(isWorking()).isTrue();
      }
      TestBrowser.await(() -> assertThat(isWorking()).isFalse());
    }
  }

  @Test
  void aNewJobEndsTheLast() throws Exception {
    try (TestServer server = TestServer.rules(folder, SLOW)) {
      TestServer.Answer first = server.post("tool", ENDLESS);
      first.next("progress");
      server.post("tool", "serial", 1, "tool", "rows", "effort", 1).next("result");
      assertThat(first.rest("cancelled")).hasSize(1);
    }
  }

  @Test
  void aSearchThatIsStoppedGivesItsBestSoFar() throws Exception {
    try (TestServer server = TestServer.rules(folder, SLOW)) {
      // A need of 2 and one of 3 are equally far from 37.5%, so the search can't end early.
      Object[] search = {
        "tool", "tune", "over", "need", "target", "mean(hit) = 37.5%", "effort", 100_000_000
      };
      List<JsonNode> results = List.of();
      // Until some setting has been tried there is no best, so each search is left a little longer.
      for (int beats = 1; results.isEmpty(); beats *= 2) {
        assertThat(beats).isLessThan(256);
        TestServer.Answer job = server.post("tool", search);
        for (int beat = 0; beat < beats; beat++) {
          job.next("progress");
        }
        server.post("tool-stop").next("stopping");
        results = job.rest("result");
      }
      assertThat(results.get(0).at("/actions/0/values/need").asText()).isIn("2", "3");
      assertThat(results.get(0).toString()).containsIgnoringCase("stopped");
    }
  }

  @Test
  void onlyTheMapsThatItListsCanBeRead() throws Exception {
    Files.createDirectories(folder.resolve("private"));
    Path secret = Files.writeString(folder.resolve("private/secret.map"), "a secret");
    Files.createSymbolicLink(folder.resolve("link.map"), secret);
    try (TestServer server = TestServer.rules(folder, TestServer.RULES)) {
      for (String name :
          List.of(secret.toString(), "private/secret.map", "link.map", "pack/game.rules")) {
        assertThat(server.post("tool", "tool", "map", "source", name).refusal())
            .contains("there is no map");
      }
    }
  }

  @Test
  void aDownloadIsOfTheResultOnShowOrOfNone() throws Exception {
    try (TestServer server = TestServer.rules(folder, TestServer.RULES)) {
      server.post("tool", "serial", 1, "tool", "rows", "effort", 5).next("result");
      server.post("tool", "serial", 2, "tool", "rows", "effort", 7).next("result");
      assertThat(
              server
                  .post("tool-file", "tool", "rows", "result", 1, "file", "raid-rows.csv")
                  .refusal())
          .contains("forgotten");
      assertThat(
              server
                  .post("tool-file", "tool", "rows", "result", 2, "file", "raid-rows.csv")
                  .body()
                  .next()
                  .lines())
          .hasSize(8);
      assertThat(server.post("tool", "serial", 3, "tool", "rows", "effort", 1_000_001).refusal())
          .contains("1,000,000 rows");
    }
  }
}
