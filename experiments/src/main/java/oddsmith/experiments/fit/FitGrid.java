package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sweep.Axis;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.TableEntry;

/**
 * The values of the fitted settings that are tried, in every combination. Where they are too many,
 * whole numbers are taken in steps, and the grid closes in on the likely part. The last setting
 * changes fastest.
 */
final class FitGrid {
  private static final int FEWEST_STEPPED_VALUES = 7;
  private static final int MOST_POINTS = 10_000;

  /** A grid that would still be this part of the last one isn't worth playing. */
  private static final double LITTLE_GAIN = 0.75;

  /**
   * One fitted setting.
   *
   * @param values all that it may take, with numbers in rising order
   * @param usual the pack's own value, or empty if it isn't one value
   * @param tried the places of those in this grid
   */
  record Dimension(
      String name, List<String> values, boolean isNumber, String usual, List<Integer> tried) {
    Dimension between(int first, int last, int most) {
      int count = isNumber ? Math.min(most, last - first + 1) : last - first + 1;
      List<Integer> places =
          IntStream.range(0, count)
              .mapToObj(
                  i ->
                      first
                          + (int) Math.round((double) i * (last - first) / Math.max(1, count - 1)))
              .toList();
      return new Dimension(name, values, isNumber, usual, places);
    }

    int first() {
      return tried.get(0);
    }

    int last() {
      return tried.get(tried.size() - 1);
    }

    boolean isStepped() {
      return tried.size() <= last() - first();
    }

    /** The first place after the value that was tried before this one. */
    int reachBelow(int step) {
      return step == 0 ? first() : tried.get(step - 1) + 1;
    }

    int reachAbove(int step) {
      return step == tried.size() - 1 ? last() : tried.get(step + 1) - 1;
    }
  }

  private final Setup base;
  private final List<Dimension> dimensions;
  private final int[] strides;
  private final int size;

  private FitGrid(Setup base, List<Dimension> dimensions) {
    this.base = base;
    this.dimensions = dimensions;
    this.strides = new int[dimensions.size()];
    if (sizeOf(dimensions) > MOST_POINTS) {
      throw new DiagnosticException(
          Diagnostic.error("that is too many settings to fit at once")
              .help("fit fewer, or give each a few values: `NAME=2,4,8`"));
    }
    int stride = 1;
    for (int axis = strides.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= dimensions.get(axis).tried.size();
    }
    this.size = stride;
  }

  private static double sizeOf(List<Dimension> dimensions) {
    return dimensions.stream().mapToDouble(one -> one.tried.size()).reduce(1, (a, b) -> a * b);
  }

  /** Reads what follows {@code --over}. */
  static List<Dimension> parse(Setup base, List<String> over, Playtests playtests) {
    List<Setting> settings = base.program().settings();
    List<Dimension> dimensions = new ArrayList<>();
    for (String text : over) {
      for (Axis axis : ParameterGrid.parse(base, List.of(text)).axes()) {
        String name = axis.target().replace(" ", "");
        if (dimensions.stream().anyMatch(one -> one.name.equals(name))) {
          throw new DiagnosticException("`" + name + "` is fitted twice");
        }
        if (playtests.games().stream().anyMatch(game -> game.settings().containsKey(name))) {
          throw new DiagnosticException(
              Diagnostic.error(
                      "`" + name + "` can't be fitted, since `" + playtests.file() + "` gives it")
                  .help("to fit it, take its column out of the sheet"));
        }
        dimensions.add(dimension(name, axis.values(), usualValue(name, settings)));
      }
    }
    return dimensions;
  }

  private static String usualValue(String target, List<Setting> settings) {
    Datum value =
        TableEntry.of(target, Setting.changedBy(target, settings).orElseThrow()).get(0).value();
    return value == null ? "" : value.written();
  }

  private static Dimension dimension(String name, List<String> typed, String usual) {
    List<Integer> all = IntStream.range(0, typed.size()).boxed().toList();
    if (!typed.stream().allMatch(FitGrid::isNumber) || !isNumber(usual)) {
      return new Dimension(name, typed, false, usual, all);
    }
    long[] numbers = typed.stream().mapToLong(Long::parseLong).sorted().distinct().toArray();
    List<String> values = Arrays.stream(numbers).mapToObj(Long::toString).toList();
    return new Dimension(name, values, true, usual, all.subList(0, values.size()));
  }

  private static boolean isNumber(String text) {
    return text.matches("[+-]?\\d{1,10}");
  }

  /** The setup with each fitted setting at its own value if that is allowed, or else midway. */
  static Setup usual(Setup base, List<Dimension> dimensions) {
    Settings settings = Settings.NONE;
    for (Dimension one : dimensions) {
      if (!one.values.contains(one.usual)) {
        settings = settings.with(one.name, one.values.get(one.values.size() / 2));
      }
    }
    return base.with(settings);
  }

  /** The finest grid over these that has about so many points or fewer. */
  static FitGrid over(Setup base, List<Dimension> dimensions, int points) {
    int most = dimensions.stream().mapToInt(one -> one.last() - one.first() + 1).max().orElse(1);
    while (true) {
      int each = most;
      List<Dimension> thinned =
          dimensions.stream().map(one -> one.between(one.first(), one.last(), each)).toList();
      if (sizeOf(thinned) <= Math.min(points, MOST_POINTS) || most <= FEWEST_STEPPED_VALUES) {
        return new FitGrid(base, thinned);
      }
      most -= Math.max(1, most / 50);
    }
  }

  /** A finer grid round the points that are kept, if that gains enough. */
  Optional<FitGrid> closerTo(int[] kept, int points) {
    List<Dimension> closer = new ArrayList<>();
    double part = 1;
    for (int axis = 0; axis < dimensions.size(); axis++) {
      Dimension old = dimensions.get(axis);
      int at = axis;
      int[] steps = Arrays.stream(kept).map(point -> step(point, at)).sorted().toArray();
      // A neighbour that was ruled out stays, so that the new grid reaches past the likely part.
      int first = old.tried.get(Math.max(0, steps[0] - 1));
      int last = old.tried.get(Math.min(old.tried.size() - 1, steps[steps.length - 1] + 1));
      Dimension next = old.isNumber ? old.between(first, last, 2) : old;
      part *= (next.last() - next.first() + 1.0) / (old.last() - old.first() + 1);
      closer.add(next);
    }
    FitGrid finer = over(base, closer, points);
    return part < LITTLE_GAIN || !finer.isStepped() ? Optional.of(finer) : Optional.empty();
  }

  boolean isStepped() {
    return dimensions.stream().anyMatch(Dimension::isStepped);
  }

  List<Dimension> dimensions() {
    return dimensions;
  }

  int size() {
    return size;
  }

  /** Which of a setting's tried values a point has. */
  int step(int point, int axis) {
    return point / strides[axis] % dimensions.get(axis).tried.size();
  }

  /** The point that differs only in having this step. */
  int moved(int point, int axis, int step) {
    return point + (step - step(point, axis)) * strides[axis];
  }

  /** How far a point is from the pack's own values, to settle ties. */
  double distanceFromUsual(int point) {
    double distance = 0;
    for (int axis = 0; axis < dimensions.size(); axis++) {
      Dimension one = dimensions.get(axis);
      String value = one.values.get(one.tried.get(step(point, axis)));
      distance +=
          one.isNumber
              ? (double) Math.abs(Long.parseLong(value) - Long.parseLong(one.usual))
                  / one.values.size()
              : value.equals(one.usual) ? 0 : 1;
    }
    return distance;
  }

  Setup setup(int point) {
    Settings settings = Settings.NONE;
    for (int axis = 0; axis < dimensions.size(); axis++) {
      Dimension one = dimensions.get(axis);
      settings = settings.with(one.name, one.values.get(one.tried.get(step(point, axis))));
    }
    return base.with(settings);
  }
}
