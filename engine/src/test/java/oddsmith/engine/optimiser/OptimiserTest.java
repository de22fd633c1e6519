package oddsmith.engine.optimiser;

import static org.assertj.core.api.Assertions.assertThat;

import oddsmith.engine.ir.IrPrinter;
import oddsmith.engine.sampler.Trials;
import org.junit.jupiter.api.Test;

/** Each pass, on printed IR: where it must fire, and where it must not. */
class OptimiserTest {
  private static String optimised(String rules) {
    return IrPrinter.print(
        Optimiser.optimise(Trials.program(rules).entry(), OptimisationLevel.SPECULATIVE));
  }

  @Test
  void constantsPropagateAndSettleBranches() {
    assertThat(
            optimised(
                """
                scenario s {
                  var bonus = 2
                  bonus += 3
                  if bonus > 4 { report x = bonus * d6 } else { report x = 0 }
                }
                """))
        .isEqualTo(
            """
                routine s() {
                  h1 = hand of s
                  %1 = roll 1d6 sum from h1
                  report x = 5 *! %1
                }
                """);
  }

  @Test
  void anOverflowCheckStaysOnlyWhereItCanFail() {
    assertThat(
            optimised(
                """
                scenario s {
                  let wide = d1000000
                  report small = wide * 1000
                  report large = wide * wide
                }
                """))
        .contains("small = %1 *! 1000", "large = %1 * %1");
  }

  @Test
  void aRangeCheckStaysOnlyWhereItCanFail() {
    assertThat(
            optimised(
                """
                const prices: int[6] = [3, 1, 4, 1, 5, 9]
                scenario s {
                  report sure = prices[d6]
                  let roll = d20
                  if roll <= 6 { report tested = prices[roll] }
                  let risk = d8
                  report first = prices[risk]
                  report second = prices[risk]
                }
                """))
        .contains("sure = $1[%1 +! -1]", "tested = $1[%2 +! -1]", "check(%3, 1, 6)")
        .containsOnlyOnce("check(");
  }

  @Test
  void casesThatCannotBeReachedAreDropped() {
    assertThat(
            optimised(
                """
                scenario s {
                  let roll = d2
                  match roll { 1 -> report a = 1; 2 -> report b = 1; else -> report never = 1 }
                }
                """))
        .contains("report a", "report b")
        .doesNotContain("never");
  }

  @Test
  void deadCodeGoesUnlessItCanFail() {
    assertThat(
            optimised(
                """
                scenario s {
                  let roll = d6
                  let unused = roll * 7
                  let risky = 10 / (roll - 1)
                  report roll
                }
                """))
        .contains("risky = 10 / (%1 -! 1)")
        .doesNotContain("unused");
  }

  @Test
  void aSmallRuleIsInlined() {
    assertThat(
            optimised(
                """
                rule twice(x: int) = x + x
                scenario s { report x = twice(d1000000) }
                """))
        .contains("%1 +! %1")
        .doesNotContain("twice");
  }

  @Test
  void aRecursiveRuleIsNot() {
    assertThat(
            optimised(
                """
                rule countdown(n: int) -> int = if n < 1 { 0 } else { countdown(n - d2) }
                scenario s { report x = countdown(d1000000) }
                """))
        .contains("call countdown(%1)");
  }

  @Test
  void aLongRuleIsSpecialisedToItsConstantArguments() {
    String rules =
        "state gold = 0\nrule trade(price: int) {\n"
            + "gold += price * d1000\n".repeat(40)
            + "}\nscenario s { trade(7); report gold }";
    assertThat(optimised(rules)).contains("call trade(7)", "7 *! ").doesNotContain("price *");
  }

  @Test
  void aSmallTermBecomesOneDieAndATable() {
    assertThat(optimised("scenario s { report x = 2d2kh1; report y = 40d6kh3 }"))
        .contains("constant $1[4] = 1 2 2 2", "roll 1d4 sum", "roll 40d6 keep_highest(3)")
        .doesNotContain("2d2");
  }

  @Test
  void aChartBecomesOneDieAndATable() {
    assertThat(
            optimised(
                """
                chart loot on d3 { 1 -> 0; 2 -> d2; 3 -> 10 }
                scenario s { report x = loot() }
                """))
        .isEqualTo(
            """
                constant loot[6] = 0 0 1 2 10 10

                routine s() {
                  h1 = hand of loot
                  %1 = roll 1d6 sum from h1 quietly
                  report x = loot[%1 +! -1]
                }
                """);
  }

  @Test
  void aSmallRecordIsReplacedByScalars() {
    assertThat(
            optimised(
                """
                record Army { size: int, morale: int }
                scenario s {
                  var army = Army(size: d6, morale: 3)
                  army.size += army.morale
                  report x = army.size
                }
                """))
        .contains("+! 3")
        .doesNotContain("[");
  }

  @Test
  void anArrayWithAComputedIndexIsNot() {
    assertThat(
            optimised(
                """
                scenario s {
                  var hits: int[4]
                  hits[d4] = 1
                  report x = hits[1]
                }
                """))
        .contains("local hits[4]");
  }

  @Test
  void aCopyIsElidedUnlessItsSourceChanges() {
    String rules =
        """
                state grid: int[2][30]
                scenario s {
                  let row = grid[d2]
                  %s
                  report x = row[d30]
                }
                """;
    assertThat(optimised(rules.formatted(""))).contains("report x = grid[").doesNotContain("copy");
    assertThat(optimised(rules.formatted("grid[1][1] = 5"))).contains("copy 30", "report x = row[");
  }

  @Test
  void aShortLoopIsUnrolledAndItsTableFolds() {
    assertThat(
            optimised(
                """
                const points: int[4] = [0, 0, 2, 5]
                scenario s {
                  var owned: int[4]
                  owned[d4] = d6
                  report x = sum(card in 1..4: owned[card] * points[card])
                }
                """))
        .contains("owned[2] *! 2", "owned[3] *! 5")
        .doesNotContain("for ", "owned[0] *", "constant");
  }

  @Test
  void aLongLoopIsNot() {
    assertThat(optimised("scenario s { report x = sum(turn in 1..17: d1000) }"))
        .contains("in 1..17");
  }

  @Test
  void cellsAreCheckedAsTheyAreStoredAndNotAsTheyAreAdded() {
    String rules =
        """
        state gold: int[20]
        scenario s {
          gold[d20] += 1
          report x = gold[d20] + 3 * gold[d20]
        }
        """;
    assertThat(optimised(rules)).contains("= small(", "3 *! ").doesNotContain(" + ", " * ");
    assertThat(
            IrPrinter.print(
                Optimiser.optimise(Trials.program(rules).entry(), OptimisationLevel.GENERAL)))
        .contains(" + ", "3 * ")
        .doesNotContain("small(");
  }

  @Test
  void whatALoopDoesNotChangeIsWorkedOutOnce() {
    String rules =
        """
        state gold: int[20]
        state spent = 0
        rule richest() = max(gold)
        scenario s {
          gold[d20] = d6
          repeat 100 {
            spent += richest()
            %s
          }
          report spent
        }
        """;
    String skipped = "(?s)in 1\\.\\.100 .*if %\\d+ == 0 \\{.*in 1\\.\\.20";
    assertThat(optimised(rules.formatted(""))).containsPattern(skipped);
    assertThat(optimised(rules.formatted("gold[1] += 1"))).doesNotContainPattern(skipped);
  }

  @Test
  void aListIsBuiltWhereItIsGoing() {
    assertThat(
            optimised(
                """
                rule rolls() -> int[up to 30] {
                  var faces: int[up to 30]
                  repeat d30 { faces.add(d6) }
                  return faces
                }
                scenario s {
                  var hand = rolls()
                  hand.shuffle()
                  report x = hand[1]
                }
                """))
        .doesNotContain("copy");
  }

  @Test
  void aCopyStaysIfItsIndexCanFail() {
    String rules =
        """
        scenario s {
          var grid: int[1][30]
          grid[1][d30] = 2
          var row: int[30]
          row = grid[d2]
          report x = row[d30]
        }
        """;
    assertThat(optimised(rules)).contains("copy 30");
  }

  /** Going through either in full would take billions of steps. */
  @Test
  void nestingThatFoldsToNothingIsGivenUp() {
    String loops = "repeat 16 { ".repeat(10) + "}".repeat(10);
    assertThat(optimised("scenario s { " + loops + "; report x = d6 }")).contains("in 1..16");

    StringBuilder calls = new StringBuilder("rule f0() {}\n");
    for (int i = 1; i <= 40; i++) {
      calls.append("rule f%d() { f%d(); f%<d() }\n".formatted(i, i - 1));
    }
    assertThat(optimised(calls + "scenario s { f40(); report x = d6 }")).contains("routine f");
  }

  @Test
  void aCellIsReadOnceUnlessItMayHaveChanged() {
    String rules =
        """
        record Tile { owner: int, worth: int }
        state map: Tile[20]
        scenario s {
          let tile = d20
          map[d20].owner = 2
          report first = map[tile].owner
          %s = 5
          report second = map[tile].owner
        }
        """;
    assertThat(optimised(rules.formatted("map[tile].worth"))).containsPattern("second = %\\d+\n");
    assertThat(optimised(rules.formatted("map[tile].owner"))).contains("second = 5");
    assertThat(optimised(rules.formatted("map[d20].owner"))).contains("second = map[");
  }

  @Test
  void aConditionOverRulesBecomesOneExpression() {
    assertThat(
            optimised(
                """
                state gold: int[20]
                rule is_rich(seat: int) = gold[seat] > 3
                scenario s {
                  gold[d20] = d6
                  if is_rich(1) or is_rich(2) { report x = 1 }
                }
                """))
        .contains("if (gold[0] > 3) or (gold[1] > 3) {");
  }

  @Test
  void tracingIsLeftOut() {
    assertThat(optimised("scenario s { note \"rolling\"; report x = d6 }"))
        .doesNotContain("traced", "log");
  }
}
