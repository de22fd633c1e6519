package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.pack.BundledPacks;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Every bundled pack meets its own expectations, and stays true to its baseline. */
class BundledPacksIT {
  /**
   * These few trials leave a campaign's finer figures undecided, but any that fails is an error.
   */
  @TestFactory
  Stream<DynamicTest> noPackFailsAQuickCheck() {
    return checks("20k", 0, 3);
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> everyPackPassesItsCheck() {
    return checks("2M", 0);
  }

  private static Stream<DynamicTest> checks(String trials, Integer... exits) {
    return BundledPacks.names().stream()
        .map(pack -> DynamicTest.dynamicTest(pack, () -> check(pack, trials, exits)));
  }

  private static void check(String pack, String trials, Integer... exits) {
    Path baseline = CommandResult.ROOT.resolve("packs").resolve(pack).resolve("baseline.json");
    CommandResult check =
        CommandResult.of("check --max-trials", trials, pack, "--baseline", baseline);
    assertThat(check.exit())
        .as(
            "%s%sAfter a change that is meant, run scripts/record-baselines %s",
            check.out(), check.err(), pack)
        .isIn(List.of(exits));
  }
}
