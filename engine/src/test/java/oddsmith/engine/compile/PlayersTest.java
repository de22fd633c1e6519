package oddsmith.engine.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.Trials;
import oddsmith.engine.source.DiagnosticException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings {@code plays} and {@code think_trials}, and the code that they give. */
class PlayersTest {
  private static final String RACE =
      """
      scenario race {
        for seat in 1..2 {
          var face = d6
          if choose "Again?" for seat by face < 4 { face = d6 }
          report score[seat] = face
        }
        goal highest score
      }
      """;

  private static List<Decision> listed(Program program) {
    List<Decision> decisions = new ArrayList<>();
    for (Routine routine : ControlFlow.reachableFrom(program.entry())) {
      Walk.statements(
          routine.body(),
          statement -> {
            if (statement instanceof Stmt.Choose choice) {
              decisions.add(choice.decision());
            }
          });
    }
    return decisions;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plays=habit                    | plays=habit | Every seat plays by habit.
          plays=Best                     | plays=best | Every seat plays best.
          plays[2]=habit,plays=best      | plays=best,plays[2]=habit | Seat 1 plays best; seat 2 plays by habit.
          plays[1]=random,plays[2]=habit | plays[1]=random,plays[2]=habit | Seat 1 chooses at random; seat 2 plays by habit.
          think_trials=9                 | plays=habit | Every seat plays by habit.
          plays=think,think_trials=9     | plays=think,think_trials=9 | Every seat thinks ahead. Thinking tries each option in up to 9 games.
          """)
  void aLineupSaysHowEachSeatPlays(String settings, String written, String sentence) {
    Lineup lineup = Trials.program(RACE, settings).lineup();
    assertThat(lineup.written()).isEqualTo(written);
    assertThat(lineup.sentence()).isEqualTo(sentence);
  }

  @Test
  void aLineupOwnsUpToWhatBestAssumes() {
    assertThat(Trials.program(RACE, "plays=best", "plays[2]=think").lineup().sentence())
        .endsWith("plans as if one that thinks played best too.");
  }

  @Test
  void seatsThatTheRulesDontListAreStillAccountedFor() {
    Program program =
        Trials.program("scenario s { report a = choose \"A?\" for d6 by true }", "plays[9]=random");
    assertThat(program.lineup().sentence())
        .isEqualTo("Seat 9 chooses at random; any other seat plays by habit.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          plays[9]=best    | the seats that do are 1 and 2
          plays[0]=best    | seat 0 makes no choice
          plays[x]=best    | nothing called `x`
          plays[1][1]=best | takes one seat
          plays=bset       | did you mean 'best'?
          plays=3          | choose from random, habit, think or best
          think_trials=0   | its range is 1..1000000
          think_trials[1]=5 | isn't a table
          """)
  void aBadSettingSaysWhatIsWrong(String setting, String message) {
    assertThatThrownBy(() -> Trials.program(RACE, setting))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining(message);
  }

  @Test
  void seatsAreFoundThroughStateAndCalls() {
    String rules =
        """
        state seats = 0
        rule tell(seat: int) { report won[seat] = choose "Win?" for seat by true }
        scenario s { seats = 3; for seat in 1..seats { tell(seat) }; goal highest won }
        """;
    assertThatThrownBy(() -> Trials.program(rules, "plays[4]=think"))
        .hasMessageContaining("1, 2 and 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plays=best", "plays[1]=best", "think_trials=5"})
  void aScenarioWithNoChoiceHasNoSuchSetting(String setting) {
    assertThatThrownBy(() -> Trials.program("scenario s { report a = d6 }", setting))
        .hasMessageContaining("only a scenario that reaches a `choose`");
  }

  @Test
  void theDefaultIsBestOnlyWhereThereIsNoHabit() {
    assertThat(Trials.program(RACE).players().usual()).isEqualTo(Play.HABIT);
    assertThat(Trials.program(RACE.replace(" by face < 4", "")).players().usual())
        .isEqualTo(Play.BEST);
  }

  @Test
  void optionsAreListedOnlyForThoseWhoLookAhead() {
    String rules =
        """
        scenario s {
          report n = (choose "Light" n in 1..3 by n) + (choose carefully "Weighty" n in 1..3 by n)
          goal highest n
        }
        """;
    assertThat(listed(Trials.program(rules))).isEmpty();
    assertThat(listed(Trials.program(rules, "plays=random"))).isEmpty();
    assertThat(listed(Trials.program(rules, "plays=think")))
        .extracting(Decision::label)
        .containsExactly("Weighty");
    assertThat(listed(Trials.program(rules, "plays=best"))).hasSize(2);
    assertThat(listed(Trials.program(rules.replace("carefully", ""), "plays=think"))).hasSize(2);
  }

  @Test
  void bestAndThinkAreDifferentPrograms() {
    assertThat(
            ProgramDigest.same(
                Trials.program(RACE, "plays=best"), Trials.program(RACE, "plays=think")))
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          best | n in 1..9 by n / 3
          best | n in xs where n != d6 by d3 else 0
          pick | n in xs
          pick | n in 2..d6 else 0
          pick | n in xs where n > 2
          """)
  void aHabitPlaysTheSameTrialsAsBestOrPickWhetherOrNotItsOptionsAreListed(
      String word, String rest) {
    String rules =
        "scenario s {\nlet xs = [5, 3, 3, 1]\nreport n = %s %s\nreport next = d100\ngoal highest n\n}";
    Rulebook book = Rulebook.of(ParsedPack.ofText("test.rules", rules.formatted("choose", rest)));
    Settings habit = Settings.parse("plays=habit");
    List<Program> programs = new ArrayList<>(List.of(book.program("s", habit)));
    // Listing works out every filter before any habit, so their dice come in another order.
    if (!rest.contains("!= d6")) {
      programs.add(book.programListingOptions("s", habit));
    }
    for (Program program : programs) {
      assertThat(Trials.play(Sampler.compile(program), 1, 300).values())
          .containsExactlyElementsOf(
              Trials.play(Sampler.compile(Trials.program(rules.formatted(word, rest))), 1, 300)
                  .values());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plays=random", "plays=think"})
  void theGamesOwnDiceAreTheSameHoweverItIsPlayed(String plays) {
    String rules =
        """
        scenario s {
          report before = d100
          report n = number(choose "A?" by false) + (choose n in 1..5) + (choose n in 1..5 by -n)
          report after = d100
          goal highest n
        }
        """;
    Map<String, long[]> byHabit = Trials.byName(rules, 100);
    Map<String, long[]> other = Trials.byName(rules, 100, plays, "think_trials=4");
    assertThat(other.get("n")).isNotEqualTo(byHabit.get("n"));
    assertThat(other.get("after")).isEqualTo(byHabit.get("after"));
  }
}
