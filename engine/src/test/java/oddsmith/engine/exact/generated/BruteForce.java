package oddsmith.engine.exact.generated;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.commons.math3.fraction.BigFraction;

/** The odds of a generated pack, found by playing every path from the start. */
final class BruteForce {
  /** Says that there are too many paths. */
  static final class TooMany extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int MOST_PATHS = 10_000;

  final Map<String, Map<Integer, BigFraction>> chances = new TreeMap<>();
  final Set<String> faults = new TreeSet<>();

  /** The chance of the paths that were abandoned. */
  BigFraction missing = BigFraction.ZERO;

  /** Plays every path, but for those that go round again when rarer than one in {@code rarest}. */
  BruteForce(Consumer<Playthrough> trial, long rarest) {
    Map<String, Map<Integer, Map<BigInteger, Integer>>> paths = new HashMap<>();
    Map<BigInteger, Integer> abandoned = new HashMap<>();
    List<int[]> script = new ArrayList<>();
    int played = 0;
    do {
      if (++played > MOST_PATHS) {
        throw new TooMany();
      }
      Playthrough play = new Playthrough(script, rarest);
      try {
        trial.accept(play);
        play.reports.forEach(
            (figure, value) ->
                paths
                    .computeIfAbsent(figure, key -> new HashMap<>())
                    .computeIfAbsent(value, key -> new HashMap<>())
                    .merge(play.oneIn(), 1, Integer::sum));
      } catch (Playthrough.Fault fault) {
        faults.add(fault.getMessage());
      } catch (Playthrough.Abandoned e) {
        abandoned.merge(play.oneIn(), 1, Integer::sum);
      }
    } while (advance(script));
    missing = total(abandoned);
    paths.forEach(
        (figure, values) -> {
          chances.put(figure, new TreeMap<>());
          values.forEach((value, counts) -> chances.get(figure).put(value, total(counts)));
        });
  }

  /** Turns the script on as an odometer does. */
  private static boolean advance(List<int[]> script) {
    while (!script.isEmpty()) {
      int[] last = script.get(script.size() - 1);
      if (++last[0] < last[1]) {
        return true;
      }
      script.remove(script.size() - 1);
    }
    return false;
  }

  private static BigFraction total(Map<BigInteger, Integer> pathsByRarity) {
    BigFraction total = BigFraction.ZERO;
    for (Map.Entry<BigInteger, Integer> paths : pathsByRarity.entrySet()) {
      total = total.add(new BigFraction(BigInteger.valueOf(paths.getValue()), paths.getKey()));
    }
    return total;
  }
}
