package oddsmith.experiments.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oddsmith.experiments.Games;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the search against textbook ones at equal trials, by the true figures of each winner. */
class SearchBenchmarkTest {
  private static final int SEEDS = 7;
  private static final long BUDGET = 2_000_000;

  /** How many seeds succeeded, and the median miss. */
  private record Showing(long met, double median) {
    static Showing of(KnownProblem known, int seeds, LongFunction<List<Integer>> search) {
      TuningProblem problem = known.problem();
      double[] misses =
          LongStream.rangeClosed(1, seeds)
              .mapToDouble(seed -> known.missAt(problem, search.apply(10 * seed)))
              .sorted()
              .toArray();
      return new Showing(
          Arrays.stream(misses).filter(miss -> miss <= known.allowed()).count(), misses[seeds / 2]);
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%d (%.1f)", met, median);
    }
  }

  /** The first stage alone, so that no trial goes on making the change smaller or confirming it. */
  private static Showing ours(KnownProblem known, int seeds, long budget) {
    TuningProblem problem = known.problem();
    return Showing.of(
        known,
        seeds,
        seed -> {
          RunOptions options = new RunOptions(RunOptions.Choice.SAMPLED, 100_000, 0, seed, true);
          Allowance allowance =
              Allowance.of(problem, options, budget * 3 / 4, Games.RUNNER.executor());
          CandidatePool pool =
              new CandidatePool(
                  problem, allowance, Games.RUNNER.executor(), new SearchProgress(Progress.SILENT));
          Candidate start = pool.at(problem.start());
          pool.play(List.of(start), allowance.first());
          Preference preference = new Preference(pool, List.of(0), start);
          Candidate best = new MultiStart(pool, preference, new Random(seed)).best(start);
          // Its budget is loose, so it is given less, and held to the others' here.
          assertThat(pool.played()).isLessThanOrEqualTo(budget);
          return best.levels();
        });
  }

  /** With whichever of these trials for each point suits it best, which is generous. */
  private static Showing theirs(
      PlainSearch.Kind kind, KnownProblem known, int seeds, long budget, Long... each) {
    TuningProblem problem = known.problem();
    return Stream.of(each)
        .map(
            trials ->
                Showing.of(
                    known, seeds, seed -> PlainSearch.best(kind, problem, budget, trials, seed)))
        .min(
            Comparator.comparingLong((Showing one) -> -one.met())
                .thenComparingDouble(Showing::median))
        .orElseThrow();
  }

  @Test
  void findsWhatRandomSearchDoesNot() {
    KnownProblem known = KnownProblem.BONUSES;
    assertThat(ours(known, 1, BUDGET).met()).isOne();
    assertThat(theirs(PlainSearch.Kind.RANDOM, known, 1, BUDGET, 20_000L).met()).isZero();
  }

  /** Five of the factions start within a point of fair, and so needn't move. */
  @Test
  @Tag("slow")
  void leavesAloneTheHandicapsThatNeedNotMove() {
    TuningProblem problem = KnownProblem.FACTIONS.problem();
    for (long seed = 1; seed < 50; seed += 10) {
      RunOptions options = new RunOptions(RunOptions.Choice.SAMPLED, 100_000, 0, seed, true);
      List<Integer> levels =
          Tuning.of(problem, options, 1_000_000, new Runner(2, Progress.SILENT)).winner().levels();
      assertThat(problem.moved(levels)).hasSizeLessThanOrEqualTo(12);
      assertThat(KnownProblem.FACTIONS.missAt(problem, levels)).isLessThan(2);
    }
  }

  /** Prints the table in docs/balancing.md. */
  @Test
  @Tag("slow")
  void beatsTheTextbookSearches() {
    long[] met = new long[1 + PlainSearch.Kind.values().length];
    for (KnownProblem known : KnownProblem.ALL) {
      List<Showing> row = new ArrayList<>(List.of(ours(known, SEEDS, BUDGET)));
      for (PlainSearch.Kind kind : PlainSearch.Kind.values()) {
        row.add(theirs(kind, known, SEEDS, BUDGET, 4_000L, 20_000L));
      }
      Arrays.setAll(met, column -> met[column] + row.get(column).met());
      System.out.printf(
          "| %s | %s | %s |%n",
          known.name(),
          known.allowed(),
          String.join(" | ", row.stream().map(Showing::toString).toList()));
    }
    assertThat(Arrays.stream(met).skip(1).max().orElseThrow()).isLessThan(met[0]);
  }
}
