package oddsmith.engine.exact.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.TrialFailure;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Some trials of a program, up to the first block that fails.
 *
 * @param trials each trial's reports, by the names of the figures
 * @param failure null if there was none
 */
record SampledOdds(List<Map<String, Integer>> trials, TrialFailure failure) {
  /**
   * By Chernoff's bound a count is this surprising less than once in ten billion. A pack has a few
   * hundred counts, so it raises a false alarm less than once in ten million.
   */
  private static final double MOST_SURPRISE = Math.log(2e10);

  static SampledOdds of(Sampler sampler, long seed, int blocks) {
    return DeepStack.call(() -> play(sampler.newKernel(seed), blocks));
  }

  static SampledOdds play(Kernel kernel, int blocks) {
    List<Map<String, Integer>> trials = new ArrayList<>();
    try {
      for (int i = 0; i < blocks; i++) {
        TrialBlock block = kernel.play(trials.size() + 1L, TrialBlock.LANES);
        int first = trials.size();
        Stream.generate(HashMap<String, Integer>::new).limit(block.trials()).forEach(trials::add);
        for (int column = 0; column < block.columnCount(); column++) {
          String figure = block.figure(column).name();
          for (int lane = 0; lane < block.trials(); lane++) {
            if (block.column(column)[lane] != TrialBlock.ABSENT) {
              trials.get(first + lane).put(figure, (int) block.column(column)[lane]);
            }
          }
        }
      }
      return new SampledOdds(trials, null);
    } catch (TrialFailure e) {
      return new SampledOdds(trials, e);
    }
  }

  /** Which trial failed and why, or nothing. */
  String ending() {
    return failure == null ? "" : "trial " + failure.trial() + ": " + failure.getMessage();
  }

  /** Each value, and each value with all those below it, must come about as often as it should. */
  void requireCloseTo(Solution solution) {
    Map<String, Map<Integer, Integer>> counts = new HashMap<>();
    for (Map<String, Integer> trial : trials) {
      trial.forEach(
          (figure, value) ->
              counts.computeIfAbsent(figure, key -> new HashMap<>()).merge(value, 1, Integer::sum));
    }
    solution
        .chances()
        .forEach(
            (figure, chances) -> {
              Map<Integer, Integer> seen =
                  Objects.requireNonNullElse(counts.remove(figure.name()), Map.of());
              assertThat(chances.keySet()).as(figure.name()).containsAll(seen.keySet());
              double chanceSoFar = 0;
              int countSoFar = 0;
              for (Map.Entry<Integer, BigFraction> entry : chances.entrySet()) {
                double chance = Agreement.decimal(entry.getValue());
                int count = seen.getOrDefault(entry.getKey(), 0);
                chanceSoFar += chance;
                countSoFar += count;
                assertThat(Math.max(surprise(count, chance), surprise(countSoFar, chanceSoFar)))
                    .as(
                        "%s was %d in %d trials, with a chance of %s",
                        figure.name(), entry.getKey(), count, chance)
                    .isLessThan(MOST_SURPRISE);
              }
            });
    assertThat(counts).as("figures that can't be reached").isEmpty();
  }

  private double surprise(int count, double chance) {
    return part(count, chance) + part(trials.size() - count, 1 - chance);
  }

  private double part(int count, double chance) {
    return count == 0 ? 0 : count * Math.log(count / (trials.size() * Math.max(chance, 1e-15)));
  }
}
