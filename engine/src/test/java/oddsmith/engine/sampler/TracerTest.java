package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.TraceStep;
import org.junit.jupiter.api.Test;

class TracerTest {
  private static final Program VOYAGE =
      Trials.program(
          """
          enum Port { north_cove "North Cove" }
          modifiers sailing(winter: bool) { "Summer" +1 if not winter; "Winter" -1 if winter }
          chart mishap on d6 { 1 "Lost" -> 0; 2-6 "Delayed" -> 2d4kh1 }
          scenario voyage {
            let roll = d6 + sailing(true)
            note "{north_cove} rolls {roll} {{of 6}}"
            if roll < 4 { report delay = mishap() }
          }
          """);

  @Test
  void showsEachCardDrawn() {
    Program program =
        Trials.program(
            """
            enum Suit { cups, coins }
            record Card { suit: Suit, rank: int }
            scenario s {
              var suits = [2 of coins]
              var deck = [2 of Card(coins, 7)]
              report same = suits.draw() == deck.draw().suit
            }
            """);
    assertThat(Tracer.trace(program, 1, 1, List.of()).steps())
        .map(step -> step.kind() + " " + step.text())
        .containsExactly(
            "DRAW Coins from suits", "DRAW Card(suit: Coins, rank: 7) from deck", "REPORT same");
  }

  @Test
  void showsEachRollRowModifierNoteAndReport() {
    List<ForcedRoll> rolls =
        List.of(
            new ForcedRoll("mishap", 5),
            new ForcedRoll(null, 2),
            new ForcedRoll(null, 1),
            new ForcedRoll(null, 3));

    Trace trace = Tracer.trace(VOYAGE, 1, 1, rolls);

    assertThat(trace.steps())
        .map(
            step ->
                step.kind()
                    + " "
                    + step.rule()
                    + " "
                    + step.depth()
                    + " "
                    + step.text()
                    + " "
                    + step.dice()
                    + " "
                    + step.value())
        .containsExactly(
            "ROLL voyage 0 d6 [2] 2",
            "MODIFIER sailing 1 Winter [] -1",
            "NOTE voyage 0 North Cove rolls 1 {of 6} [] null",
            "ROLL mishap 1 d6 [5] 5",
            "ROW mishap 1 Delayed [] 5",
            "ROLL mishap 1 2d4kh1 [1, 3] 3",
            "RESULT mishap 1  [] 3",
            "REPORT voyage 0 delay [] 3");
  }

  @Test
  void showsWhatARowGaveOfAnyTypeAndARowsKeyByItsMember() {
    Program program =
        Trials.program(
            """
            enum Sea { calm, rough }
            record Loss { men: int, sunk: bool }
            table toll(sea: Sea) { calm "Smooth" -> Loss(0, false); rough "Swamped" -> Loss(d3 + 1, true) }
            table plain(sea: Sea) { calm -> 1; rough -> d2 }
            scenario s { report x = toll(rough).men + plain(calm) }
            """);
    assertThat(Tracer.trace(program, 1, 1, List.of(new ForcedRoll(null, 2))).steps())
        .map(step -> step.kind() + " " + step.value().label())
        .containsExactly("ROW Rough", "ROLL 2", "RESULT Loss(men: 3, sunk: Yes)", "REPORT 4");
  }

  @Test
  void aResultIsLeftOutOnlyWhereTheRowsLabelSaysIt() {
    Program program =
        Trials.program(
            """
            enum Event { avast, calm }
            chart event on d2 { 1 "Avast!" -> avast; 2 "No wind" -> calm }
            scenario s { report same = event.at(1) == event.at(2) }
            """);
    assertThat(Tracer.trace(program, 1, 1, List.of()).steps())
        .map(step -> step.kind() + " " + step.value().label())
        .containsExactly("ROW 1", "ROW 2", "RESULT Calm", "REPORT No");
  }

  @Test
  void showsAFaceByItsMember() {
    Program program =
        Trials.program("enum Omen { wolves, crows }\nscenario s { report x = d{crows, crows} }");

    TraceStep roll = Tracer.trace(program, 1, 1, List.of()).steps().get(0);

    assertThat(roll.value().written()).isEqualTo("crows");
    assertThat(roll.dice()).isEmpty();
  }

  @Test
  void keepsTheStepsThatLedToAFailure() {
    Program program =
        Trials.program("rule share(n: int) = 6 / n\nscenario s { report x = share(d6 - 1) }");

    Trace trace = Tracer.trace(program, 1, 1, List.of(new ForcedRoll(null, 1)));

    assertThat(trace.steps()).hasSize(1);
    assertThat(trace.failure().render())
        .isEqualTo(
            """
            error: division by zero: 6 / 0
             --> test.rules:1:22
              |
            1 | rule share(n: int) = 6 / n
              |                      ^^^^^
              = note: in `share`, called at test.rules:2:25
              = help: test for zero first, or divide by `max(1, ...)`
            """);
  }

  @Test
  void refusesToForceARuleThatIsNotThere() {
    assertThatThrownBy(() -> Tracer.trace(VOYAGE, 1, 1, List.of(new ForcedRoll("mishpa", 1))))
        .hasMessageContaining("did you mean 'mishap'?");
  }
}
