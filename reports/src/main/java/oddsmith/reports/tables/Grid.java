package oddsmith.reports.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Estimate;
import org.jspecify.annotations.Nullable;

/**
 * Figures of one kind, laid out by what varies. A cell is empty where no trial reached its figure.
 *
 * @param quantity what the figures are: "Chance of arriving"
 * @param cells by their level in each dimension
 */
public record Grid(
    String quantity, List<Dimension> dimensions, Map<List<Integer>, Estimate> cells) {
  private static final Comparator<List<Integer>> IN_ORDER =
      (a, b) -> {
        for (int i = 0; i < a.size(); i++) {
          if (!a.get(i).equals(b.get(i))) {
            return Integer.compare(a.get(i), b.get(i));
          }
        }
        return 0;
      };

  /** Cells are kept in reading order. */
  public Grid {
    dimensions = List.copyOf(dimensions);
    SortedMap<List<Integer>, Estimate> sorted = new TreeMap<>(IN_ORDER);
    sorted.putAll(cells);
    cells = Collections.unmodifiableMap(sorted);
  }

  public int rank() {
    return dimensions.size();
  }

  public Dimension dimension(int which) {
    return dimensions.get(which);
  }

  public Optional<Estimate> at(Integer... place) {
    return Optional.ofNullable(cells.get(List.of(place)));
  }

  public Estimate.Unit unit() {
    return cells.values().stream().findFirst().map(Estimate::unit).orElse(Estimate.Unit.AMOUNT);
  }

  public boolean isExact() {
    return cells.values().stream().allMatch(Estimate::exact);
  }

  /** The levels of the first dimensions in words: "Winter, Seat 2". */
  public String phrase(List<Integer> place) {
    return IntStream.range(0, place.size())
        .mapToObj(d -> dimension(d).phrase(place.get(d)))
        .filter(words -> !words.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** The same within a sentence: "Winter and sailing target 4". */
  public String prose(List<Integer> place) {
    return Spelling.list(
        IntStream.range(0, place.size())
            .mapToObj(d -> dimension(d).prose(place.get(d)))
            .filter(words -> !words.isEmpty())
            .toList(),
        "and");
  }

  /** Every combination of the levels of the first dimensions, in reading order, up to a limit. */
  public List<List<Integer>> places(int leading, int most) {
    return places(dimensions.subList(0, leading), most);
  }

  /** Every combination of levels, in reading order, up to a limit. */
  public static List<List<Integer>> places(List<Dimension> dimensions, int most) {
    List<List<Integer>> places = List.of(List.of());
    for (Dimension dimension : dimensions) {
      places =
          places.stream()
              .flatMap(
                  start ->
                      IntStream.range(0, dimension.size()).mapToObj(level -> join(start, level)))
              .limit(most)
              .toList();
    }
    return places;
  }

  /** How many combinations the first dimensions have. */
  public long count(int leading) {
    return dimensions.stream().limit(leading).mapToLong(Dimension::size).reduce(1, (a, b) -> a * b);
  }

  public static List<Integer> join(List<Integer> place, int level) {
    List<Integer> longer = new ArrayList<>(place);
    longer.add(level);
    return longer;
  }

  /** The part where the first dimensions have these levels, without those dimensions. */
  public Grid slice(List<Integer> start) {
    int fixed = start.size();
    return moved(
        dimensions.subList(fixed, rank()),
        place -> place.subList(0, fixed).equals(start) ? place.subList(fixed, rank()) : null);
  }

  /** The dimensions in another order. One left out must have a single level. */
  public Grid arranged(List<Integer> order) {
    return moved(
        order.stream().map(dimensions::get).toList(),
        place -> order.stream().map(place::get).toList());
  }

  /** With one dimension moved to the end. */
  public Grid withLast(int which) {
    List<Integer> others = IntStream.range(0, rank()).filter(d -> d != which).boxed().toList();
    return arranged(join(others, which));
  }

  /** With an unnamed dimension of one level put in at this place. */
  public Grid padded(int at) {
    List<Dimension> more = new ArrayList<>(dimensions);
    more.add(at, Dimension.NONE);
    return moved(
        more,
        place -> {
          List<Integer> longer = new ArrayList<>(place);
          longer.add(at, 0);
          return longer;
        });
  }

  /** Without the dimensions that have a single level, but with one at least. */
  public Grid squeezed() {
    List<Integer> varied =
        IntStream.range(0, rank()).filter(d -> dimension(d).size() > 1).boxed().toList();
    int named =
        IntStream.range(0, rank())
            .filter(d -> !dimension(d).equals(Dimension.NONE))
            .max()
            .orElse(0);
    return arranged(varied.isEmpty() ? List.of(named) : varied);
  }

  /** Only these levels of one dimension, in the order given. */
  public Grid keeping(int which, List<Integer> levels) {
    List<Dimension> kept = new ArrayList<>(dimensions);
    kept.set(which, dimension(which).keeping(levels));
    Map<Integer, Integer> renumbered = new HashMap<>();
    levels.forEach(level -> renumbered.put(level, renumbered.size()));
    return moved(
        kept,
        place -> {
          Integer level = renumbered.get(place.get(which));
          if (level == null) {
            return null;
          }
          List<Integer> changed = new ArrayList<>(place);
          changed.set(which, level);
          return changed;
        });
  }

  /** With the levels of one dimension in order of their mean figure, highest first. */
  public Grid ranked(int which) {
    Map<Integer, Double> means =
        cells.entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    cell -> cell.getKey().get(which),
                    Collectors.averagingDouble(cell -> cell.getValue().value())));
    Comparator<Integer> byMean =
        Comparator.comparing(level -> -means.getOrDefault(level, Double.NEGATIVE_INFINITY));
    return keeping(
        which, IntStream.range(0, dimension(which).size()).boxed().sorted(byMean).toList());
  }

  private interface Move {
    @Nullable List<Integer> of(List<Integer> place);
  }

  private Grid moved(List<Dimension> to, Move move) {
    Map<List<Integer>, Estimate> kept = new HashMap<>();
    cells.forEach(
        (place, estimate) -> {
          List<Integer> moved = move.of(place);
          if (moved != null) {
            kept.put(moved, estimate);
          }
        });
    return new Grid(quantity, to, kept);
  }
}
