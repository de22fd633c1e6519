package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Sampler;
import oddsmith.experiments.game.Game;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each edit is checked, compiled to a class, sampled and drawn. None of that may pile up. */
class MemoryTest {
  /** The JVM makes classes of its own as code grows hot, which mustn't be counted as a leak. */
  private static final int WARMING_EDITS = 16;

  /** Makes each text large, so that keeping even 25 of them would pass the allowance. */
  private static final String PADDING = "# " + "~".repeat(100_000) + "\n";

  private static final long HEAP_ALLOWANCE = 2 << 20;

  @TempDir Path folder;

  private record Use(long heap, int classes, int threads) {
    static Use now() {
      // The serial collector leaves some dead objects in place, except at every fourth collection.
      long heap = Long.MAX_VALUE;
      for (int collection = 0; collection < 5; collection++) {
        System.gc();
        heap = Math.min(heap, liveHeap());
      }
      return new Use(
          heap,
          ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
          ManagementFactory.getThreadMXBean().getThreadCount());
    }

    /**
     * As the collector left it. Current usage also counts what other threads have claimed since.
     */
    private static long liveHeap() {
      return ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .mapToLong(pool -> pool.getCollectionUsage().getUsed())
          .sum();
    }
  }

  @Test
  void memoryIsFlatOverFifteenEdits() throws Exception {
    requireFlatOver(15);
  }

  @Test
  @Tag("slow")
  void memoryIsFlatOverAThousandEdits() throws Exception {
    requireFlatOver(1000);
  }

  @Test
  void aControlThatHasNotBeenMovedFindsTheRulesCompiled() throws Exception {
    try (TestServer server = TestServer.rules(folder, TestServer.RULES)) {
      server.post("results", "scenario", "storm", "trials", 200).last("results");
      Game game = server.packs.game(Map.of(), List.of());
      Sampler shown = game.samplers().samplerOf(game.setup("storm", Settings.NONE).program());
      Program moved = game.setup("storm", Settings.parse("need=2")).program();
      assertThat(game.samplers().samplerOf(moved).sharesCodeWith(shown)).isTrue();
    }
  }

  @Test
  void classesAreFlatOverMovesThatEachNeedTheirOwnCode() throws Exception {
    String rules = "param top = 1\nscenario storm { report r = d{0..top} + d20000 * d20000 mod 2 }";
    try (TestServer server = TestServer.rules(folder, rules)) {
      int classes = 0;
      for (int top = 1; top <= WARMING_EDITS + 30; top++) {
        server.post("results", "trials", 200, "set", "top=" + top).last("results");
        classes = top == WARMING_EDITS ? Use.now().classes() : classes;
      }
      assertThat(Use.now().classes() - classes).isLessThan(30 * 3 / 4);
    }
  }

  private void requireFlatOver(int edits) throws Exception {
    try (TestServer server = TestServer.rules(folder, TestServer.RULES)) {
      edit(server, 0, WARMING_EDITS);
      Use before = Use.now();
      edit(server, WARMING_EDITS, WARMING_EDITS + edits);
      Use after = Use.now();

      System.out.println(edits + " edits: from " + before + " to " + after);
      assertThat(after.heap() - before.heap()).isLessThan(HEAP_ALLOWANCE);
      // A leak would keep at least one class for each edit.
      assertThat(after.classes() - before.classes()).isLessThan(edits * 3 / 4);
      assertThat(after.threads() - before.threads()).isLessThan(20);
    }
  }

  /** In turn on disk and in the page, and each broken first, as typing goes. */
  private void edit(TestServer server, int from, int to) throws Exception {
    for (int edit = from; edit < to; edit++) {
      String rules = PADDING + TestServer.RULES.replace("mod 2", "mod " + (edit + 2));
      assertThat(
              server
                  .post("results", "draft", "game.rules", "draft-text", rules + "{")
                  .rest("failure"))
          .hasSize(1);
      boolean onDisk = edit % 2 == 0;
      if (onDisk) {
        Files.writeString(folder.resolve("pack/game.rules"), rules);
      }
      Object[] fields = {
        "scenario", "storm", "trials", 200, "draft", onDisk ? "" : "game.rules", "draft-text", rules
      };
      assertThat(server.post("results", fields).last("results").get("trials").asInt())
          .isEqualTo(200);
    }
  }
}
