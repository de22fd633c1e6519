package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
    Call check = Call.of("check --max-trials 200k", pack);
    assertThat(check.exit()).as(check.out() + check.err()).isZero();
  }
}
