package oddsmith.experiments.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.game.Setup;

/** Every combination of some axes' values. The last axis changes fastest. */
public record ParameterGrid(Setup base, List<Axis> axes) {
  public static final int MOST_POINTS = 10_000;

  /** Reads the axes, and refuses a value that its setting can't take before anything is run. */
  public static ParameterGrid parse(Setup base, List<String> texts) {
    List<Axis> axes = Axis.parseAll(texts, base.program().settings());
    requireFewPoints(pointsOf(axes));
    ParameterGrid grid = new ParameterGrid(base, axes);
    for (int place = 0; place < axes.size(); place++) {
      for (String value : worthChecking(axes.get(place).values())) {
        List<String> values = new ArrayList<>(grid.values(0));
        values.set(place, value);
        grid.setup(values).program();
      }
    }
    return grid;
  }

  /** Of the whole numbers, only the lowest and highest can be out of range. */
  private static List<String> worthChecking(List<String> values) {
    List<String> words = new ArrayList<>();
    NavigableMap<Long, String> numbers = new TreeMap<>();
    for (String value : values) {
      if (value.matches("-?\\d{1,10}")) {
        numbers.put(Long.parseLong(value), value);
      } else {
        words.add(value);
      }
    }
    if (!numbers.isEmpty()) {
      words.addAll(List.of(numbers.firstEntry().getValue(), numbers.lastEntry().getValue()));
    }
    return words;
  }

  /** How many combinations some axes have, which may be far too many for an int. */
  public static double pointsOf(List<Axis> axes) {
    return axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
  }

  static void requireFewPoints(double points) {
    if (points > MOST_POINTS) {
      throw new DiagnosticException(
          Diagnostic.error(
                  (points < 1e18
                          ? "that is " + Spelling.number((long) points) + " points, "
                          : "that is ")
                      + "more than the limit of "
                      + Spelling.number(MOST_POINTS))
              .help("vary fewer settings, or take steps: `10..200:10`"));
    }
  }

  public int size() {
    return axes.stream().mapToInt(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
  }

  public List<String> targets() {
    return axes.stream().map(Axis::target).toList();
  }

  /** Each axis's value at a point, counted from 0. */
  public List<String> values(int point) {
    String[] values = new String[axes.size()];
    int rest = point;
    for (int place = axes.size() - 1; place >= 0; place--) {
      List<String> choices = axes.get(place).values();
      values[place] = choices.get(rest % choices.size());
      rest /= choices.size();
    }
    return List.of(values);
  }

  public List<Setup> setups() {
    return IntStream.range(0, size()).mapToObj(point -> setup(values(point))).toList();
  }

  private Setup setup(List<String> values) {
    Settings settings = Settings.NONE;
    for (int place = 0; place < axes.size(); place++) {
      settings = settings.with(axes.get(place).target(), values.get(place));
    }
    return base.with(settings);
  }
}
