package oddsmith.experiments.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.Games;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.sampling.TrialExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each answer is held against a plain walk through the trials, one at a time. */
class TrialSearchTest {
  private static final Setup ROLLS =
      Games.setup(
          """
      enum Weather { sun, rain }
      param fragile = false
      scenario rolls {
        for seat in 1..2 { report score[seat] = d(100) }
        report weather = Weather(d2)
        if d6 == 6 { report bonus = d6 }
        assert not fragile or d(900) != 1 "It broke"
      }
      """);
  private static final List<Map<String, Integer>> TRIALS = trials(6000);

  private static List<Map<String, Integer>> trials(int count) {
    Kernel kernel = Sampler.compileUnoptimised(ROLLS.program()).newKernel(1);
    List<Map<String, Integer>> trials = new ArrayList<>();
    for (int trial = 1; trial <= count; trial++) {
      TrialBlock block = kernel.play(trial, 1);
      Map<String, Integer> reports = new HashMap<>();
      for (int column = 0; column < block.columnCount(); column++) {
        if (block.column(column)[0] != TrialBlock.ABSENT) {
          reports.put(block.figure(column).name(), (int) block.column(column)[0]);
        }
      }
      trials.add(reports);
    }
    return trials;
  }

  /** An unreached report reads as 0. */
  private static int at(long trial, String figure) {
    return TRIALS.get((int) trial - 1).getOrDefault(figure, 0);
  }

  private static OptionalLong find(
      Setup setup, String condition, long first, long budget, int threads) {
    return new TrialSearch(setup, condition, 1, first, budget)
        .run(new TrialExecutor(threads, Progress.SILENT));
  }

  private static long assertFinds(String condition, LongPredicate meets) {
    long first = LongStream.rangeClosed(1, TRIALS.size()).filter(meets).findFirst().orElseThrow();
    for (int threads : new int[] {1, 2, 7}) {
      assertThat(find(ROLLS, condition, 1, 1_000_000, threads)).as(condition).hasValue(first);
    }
    return first;
  }

  @Test
  void findsTheFirstTrialOnAnyNumberOfThreads() {
    assertFinds("score[1] >= 60", n -> at(n, "score[1]") >= 60);
    assertFinds(
        "score[1] + score[2] > 197 and weather == rain",
        n -> at(n, "score[1]") + at(n, "score[2]") > 197 && at(n, "weather") == 1);
    assertFinds(
        "score[1] == score[2] and (bonus == 6 or weather == sun)",
        n ->
            at(n, "score[1]") == at(n, "score[2]")
                && (at(n, "bonus") == 6 || at(n, "weather") == 0));
  }

  @Test
  void aReportThatWasNotReachedNeitherPassesNorFails() {
    assertFinds("not (bonus > 1)", n -> at(n, "bonus") == 1);
    assertFinds(
        "not (bonus > 1 and score[1] > 1)", n -> at(n, "bonus") == 1 || at(n, "score[1]") == 1);
    TrialSearch search = new TrialSearch(ROLLS, "score[3] > 0 and bonus > 0", 1, 1, 1000);
    assertThat(search.run(new TrialExecutor(2, Progress.SILENT))).isEmpty();
    assertThat(search.neverReached()).extracting(Figure::name).containsExactly("score[3]");
  }

  @Test
  void keepsToItsBudgetAndItsStart() {
    String rare = "score[1] == 100 and score[2] > 90";
    long first = assertFinds(rare, n -> at(n, "score[1]") == 100 && at(n, "score[2]") > 90);
    assertThat(find(ROLLS, rare, 1, first - 1, 3)).isEmpty();
    assertThat(find(ROLLS, rare, 1, first, 3)).hasValue(first);
    assertThat(find(ROLLS, rare, first + 1, 1_000_000, 3).orElseThrow()).isGreaterThan(first);
  }

  @Test
  void aTrialThatFailsMattersOnlyBeforeTheAnswer() {
    Setup fragile = ROLLS.with(Settings.parse("fragile=true"));
    TrialFailure failure =
        catchThrowableOfType(TrialFailure.class, () -> find(fragile, "bonus > 6", 1, 100_000, 4));
    assertThat(failure).hasMessageContaining("--trial " + failure.trial());
    assertThat(find(fragile, "score[1] > 0", failure.trial() - 1, 1000, 4))
        .hasValue(failure.trial() - 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scor[1] > 3|did you mean 'score'",
        "score > 3|a value for each key",
        "score[*] > 3|needs one key",
        "bonus > d6|only the report",
        "weather == snow|snow",
        "bonus|condition:1:1",
        "bonus >|condition:1:",
        "1 / (bonus - 3) > 5|in trial"
      })
  void refusesAConditionThatMakesNoSense(String condition, String words) {
    assertThatThrownBy(() -> find(ROLLS, condition, 1, 1000, 1))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining(words);
  }
}
