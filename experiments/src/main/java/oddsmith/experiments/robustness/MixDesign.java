package oddsmith.experiments.robustness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.why.Dial;
import oddsmith.experiments.why.Turn;

/**
 * The combinations of rulings and guesses to try: all of them if they are few, and otherwise a
 * Latin hypercube (McKay, Beckman and Conover, 1979), in which each value comes up equally often.
 *
 * @param factors the values of each dial, with the one that it has first. A number has that one and
 *     the two ends of its span
 * @param mixes for each, the place of every factor's value
 */
record MixDesign(List<List<Turn>> factors, List<List<Integer>> mixes, boolean exhaustive) {

  static MixDesign of(List<Setting> settings, int most, long seed) {
    List<List<Turn>> factors =
        settings.stream()
            .flatMap(setting -> Dial.allOf(setting).stream())
            .map(MixDesign::valuesOf)
            .filter(values -> values.size() > 1)
            .toList();
    boolean few = factors.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) <= most;
    return new MixDesign(
        factors, few ? everyCombination(factors) : hypercube(factors, most, seed), few);
  }

  private static List<Turn> valuesOf(Dial dial) {
    return Stream.concat(Stream.of(new Turn(dial, dial.value())), dial.others(2).stream()).toList();
  }

  private static List<List<Integer>> everyCombination(List<List<Turn>> factors) {
    List<List<Integer>> mixes = List.of(List.of());
    for (List<Turn> factor : factors) {
      mixes =
          mixes.stream()
              .flatMap(
                  start ->
                      IntStream.range(0, factor.size())
                          .mapToObj(at -> Stream.concat(start.stream(), Stream.of(at)).toList()))
              .toList();
    }
    return mixes;
  }

  private static List<List<Integer>> hypercube(List<List<Turn>> factors, int count, long seed) {
    Random random = new Random(seed);
    List<List<Integer>> columns = new ArrayList<>();
    for (List<Turn> factor : factors) {
      int start = random.nextInt(factor.size());
      List<Integer> column = new ArrayList<>();
      for (int mix = 0; mix < count; mix++) {
        column.add((start + mix) % factor.size());
      }
      Collections.shuffle(column, random);
      columns.add(column);
    }
    return IntStream.range(0, count)
        .mapToObj(mix -> columns.stream().map(column -> column.get(mix)).toList())
        .toList();
  }

  /** Every dial's value in one mix. */
  List<Turn> turns(int mix) {
    return IntStream.range(0, factors.size())
        .mapToObj(factor -> factors.get(factor).get(mixes.get(mix).get(factor)))
        .toList();
  }
}
