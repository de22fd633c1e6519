package oddsmith.engine.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CancellationException;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.sampler.Trials;
import oddsmith.engine.source.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThinkerTest {
  private static final String THINK = "plays=think";

  private static String game(String body) {
    return "scenario game {\n" + body + "\ngoal highest score\n}\n";
  }

  @Test
  void tiesGoToTheHabitAndTheRealDiceAreUntouched() {
    String rules =
        game(
            """
            var score = 0
            var calls = 0
            repeat 9 {
              score = score * 6 + d6
              calls = calls * 5 + (choose x in 1..4 by -abs(x - score mod 4))
              luck(1) { score += d6 }
            }
            report score
            report calls
            """);
    Map<String, long[]> habit = Trials.byName(rules, 50, "plays=habit");
    assertThat(Trials.byName(rules, 50, THINK, "think_trials=5"))
        .usingRecursiveComparison()
        .isEqualTo(habit);
  }

  @Test
  void everyOptionGetsTheSameDice() {
    String rules = game("let bonus = choose x in 0..1 by -x\nreport score = bonus + d1000");
    List<OptionWorth> worths = Thoughts.worths(Trials.program(rules, THINK), 1);
    assertThat(Math.round((worths.get(1).mean() - worths.get(0).mean()) * 1e6))
        .isEqualTo(1_000_000);
    assertThat(Trials.byName(rules, 100, THINK, "think_trials=1").get("score"))
        .isEqualTo(Trials.byName(rules.replace("by -x", "by x"), 100).get("score"));
  }

  @Test
  void aPoorOptionIsDroppedEarly() {
    String rules = game("let bonus = choose x in [0, 9, 9]\nreport score = bonus + d6");
    assertThat(Thoughts.worths(Trials.program(rules, THINK), 1))
        .extracting(OptionWorth::rollouts)
        .containsExactly(25L, 200L, 200L);
  }

  /** The first look is at 2,500 games, which all miss the prize once in 10^10. */
  @Test
  void aLongRaceWaitsForARarePrize() {
    String rules =
        game(
            """
            let bets = choose "Bet?" by false
            report score = if not bets { 1 } else if d100 == 1 { 1000 } else { 0 }
            report bets
            """);
    assertThat(Thoughts.mean(rules, "bets", 10, THINK, "think_trials=20000")).isEqualTo(1);
  }

  @Test
  void aLowGoalIsPlayedLow() {
    String rules = game("report score = (choose x in 1..5) + d6").replace("highest", "lowest");
    assertThat(Trials.byName(rules, 100, THINK).get("score")).containsOnly(2, 3, 4, 5, 6, 7);
  }

  @Test
  void eachSeatPlaysForItsOwnKeyAndOnlyIfItThinks() {
    String rules =
        game(
            """
            var pile = 0
            for seat in 1..2 { pile = 10 * pile + (choose x in 1..3 for seat by -abs(x - 2)) }
            report score[1] = pile
            report score[2] = -pile
            """);
    assertThat(Thoughts.mean(rules, "score[1]", 3, THINK)).isEqualTo(31);
    assertThat(Thoughts.mean(rules, "score[1]", 3, "plays[2]=think")).isEqualTo(21);
  }

  /** Above 200, practice comes in too. */
  @ParameterizedTest
  @ValueSource(ints = {20, 300})
  void aTrialIsTheSameHoweverItIsPlayed(int thinkTrials) {
    Program program = Trials.program(Thoughts.PIG, THINK, "think_trials=" + thinkTrials);
    SortedMap<Figure, long[]> all = Trials.play(Sampler.compile(program), 1, 12);
    SortedMap<Figure, long[]> plain = Trials.play(Sampler.compileUnoptimised(program), 1, 7, 6, 1);
    for (int trial = 7; trial <= 12; trial++) {
      var traced = Tracer.trace(program, 1, trial, List.of()).reports();
      for (Figure figure : all.keySet()) {
        assertThat(plain.get(figure)[trial - 7]).isEqualTo(all.get(figure)[trial - 1]);
        assertThat(traced.get(figure).scalar()).isEqualTo(all.get(figure)[trial - 1]);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 300})
  void aTrialAllocatesNothing(int thinkTrials) {
    Program program = Trials.program(Thoughts.PIG, THINK, "think_trials=" + thinkTrials);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long bytes =
        DeepStack.call(
            () -> {
              Kernel kernel = Sampler.compile(program).newKernel(1);
              kernel.play(1, 100);
              long warm = threads.getCurrentThreadAllocatedBytes();
              assertThat(warm).isPositive();
              warm = threads.getCurrentThreadAllocatedBytes();
              kernel.play(1, 100);
              return threads.getCurrentThreadAllocatedBytes() - warm;
            });
    assertThat(bytes).as("16 bytes for each trial would be 1,600").isLessThan(1_000);
  }

  private static Diagnostic failure(String body, String thinkTrials) {
    try {
      Trials.byName(game(body), 1, THINK, "think_trials=" + thinkTrials);
    } catch (TrialFailure failure) {
      assertThat(failure.trial()).isEqualTo(1);
      return failure.diagnostics().get(0);
    }
    throw new AssertionError("it didn't fail");
  }

  @Test
  void aFaultDownAPathNotTakenNamesTheOption() {
    Diagnostic error = failure("let n = choose x in 0..2 by x\nreport score = 6 / n", "5");
    assertThat(error.message()).contains("zero");
    assertThat(error.notes().toString())
        .contains("in thought, to try `0` for Seat 1 at test.rules:2");
  }

  @Test
  void anEndlessRolloutIsAnError() {
    Diagnostic error =
        failure(
            "var score = 0\nif (choose \"Stall?\" by false) { while score < 1 { score -= d2 / 3 } }\nreport score",
            "5");
    assertThat(error.message()).contains("go on for ever");
    assertThat(error.notes().toString()).contains("to try `Yes`");
  }

  @Test
  void aGoalThatIsNotReportedIsAnError() {
    Diagnostic error = failure("if (choose \"Play?\" by true) { report score = d6 }", "5");
    assertThat(error.message()).contains("without reporting `score`");
  }

  @Test
  void aPlayerWhoGainsByStallingMeetsTheLimit() {
    String body = "var score = 0\nwhile (choose \"More?\" by false) { score += 1 }\nreport score";
    assertThat(failure(body, "1").message()).contains("more choices to think about", "2,000");
  }

  @Test
  void tooManyRolloutsAreRefused() {
    assertThat(failure("report score = choose x in 1..5000", "10000").message())
        .contains("5,000 options", "10,000,000");
  }

  @Test
  void anInterruptStopsATrial() {
    Sampler sampler = Sampler.compile(Trials.program(Thoughts.PIG, THINK));
    assertThatThrownBy(
            () ->
                DeepStack.call(
                    () -> {
                      Kernel kernel = sampler.newKernel(1);
                      Thread.currentThread().interrupt();
                      return kernel.play(1, 10);
                    }))
        .isInstanceOf(CancellationException.class);
  }
}
