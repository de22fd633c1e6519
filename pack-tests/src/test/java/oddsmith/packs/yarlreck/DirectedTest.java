package oddsmith.packs.yarlreck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import oddsmith.engine.compile.Rulebook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the tests under resources/yarlreck/directed. Each trial takes one row of a table of tests,
 * on an island of its own, and a failed {@code assert} names its line.
 */
class DirectedTest {
  private static final Rulebook BOOK =
      Yarlreck.withTests(
          "directed/table",
          "directed/events",
          "directed/powers",
          "directed/core",
          "directed/readings",
          "directed/special-tiles",
          "directed/players");

  @ParameterizedTest
  @CsvSource({"every_event, 37", "every_power, 18", "every_rule, 16", "every_purpose, 4"})
  void passes(String scenario, int rows) {
    check(scenario, "", rows);
  }

  @Test
  void theCoreRulesHoldWhereBeatenArmiesRetreat() {
    check("every_rule", "battle_aftermath=retreats", 16);
  }

  @Test
  void specialTilesStackAndCountAsTheRulesSay() {
    check("every_overlap", "cemetery_save=2,citadel_finale=duel", 7);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void everyReadingDoesWhatItSays(int place) {
    check(
        "every_reading",
        Yarlreck.rulings().stream()
            .map(ruling -> Yarlreck.reading(ruling, place))
            .collect(Collectors.joining(",")),
        18);
  }

  private static void check(String scenario, String settings, int rows) {
    Sample sample = Yarlreck.play(Yarlreck.program(BOOK, scenario, settings), 20 * rows);
    assertThat(sample.figures()).filteredOn(name -> name.startsWith("checked[")).hasSize(rows);
  }
}
