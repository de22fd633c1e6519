package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import oddsmith.engine.pack.BundledPacks;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every bundled pack meets its own expectations, and stays true to its baseline. */
class BundledPacksIT {
  @TestFactory
  Stream<DynamicTest> everyPackPassesItsCheck() {
    return BundledPacks.names().stream()
        .map(pack -> DynamicTest.dynamicTest(pack, () -> check(pack)));
  }

  private static void check(String pack) {
    Path baseline = CommandResult.ROOT.resolve("packs").resolve(pack).resolve("baseline.json");
    CommandResult check = CommandResult.of("check --max-trials 2M", pack, "--baseline", baseline);
    assertThat(check.exit())
        .as(
            "%s%sAfter a change that is meant, run scripts/record-baselines %s",
            check.out(), check.err(), pack)
        .isZero();
  }
}
