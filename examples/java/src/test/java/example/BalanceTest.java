package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import oddsmith.api.Comparison;
import oddsmith.api.Method;
import oddsmith.api.Pack;
import oddsmith.api.PackTests;
import oddsmith.api.Results;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tech.tablesaw.api.Table;

class BalanceTest {
  @TestFactory List<DynamicTest> balance() { return PackTests.of("archery.rules"); }

  @Test
  void betterBowsHitMore() {
    Pack pack = Pack.load("archery.rules").set("archers", 6);

    Results results = pack.run("volley");
    assertEquals(3.0, results.mean("hits").value());
    assertEquals("1/64", results.chance("hits == 6").fraction().orElseThrow());

    Comparison change = pack.compare("volley", pack.set("to_hit", 3), Method.trials(100_000));
    assertEquals(Comparison.Verdict.HIGHER, change.verdict("hits"));

    Table table = results.table();
    assertEquals(7, table.where(table.stringColumn("statistic").isEqualTo("chance")).rowCount());
  }

  @Test
  void theBundledPacksComeWithTheLibrary() {
    assertEquals(100, Pack.load("yarlreck").run("campaign", Method.trials(100)).trials());
  }
}
