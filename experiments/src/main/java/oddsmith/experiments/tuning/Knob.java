package oddsmith.experiments.tuning;

import java.util.Comparator;
import java.util.List;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.sweep.Axis;
import oddsmith.experiments.sweep.TableEntry;
import org.jspecify.annotations.Nullable;

/**
 * A setting, or an entry of one, that the search may move. A level is a place among its values.
 *
 * @param name as {@code --set} takes it
 * @param ordered whether the values are whole numbers, which are then in order
 * @param original the value that it has now; null if that can't be told
 * @param start the level of that value, or the nearest
 */
public record Knob(
    String name,
    Setting setting,
    Type type,
    List<String> values,
    boolean ordered,
    @Nullable Datum original,
    int start) {

  static Knob of(Axis axis, Setting setting) {
    TableEntry entry = TableEntry.of(axis.target(), setting).get(0);
    Datum original = entry.value();
    List<String> values = axis.values();
    boolean ordered =
        entry.type().equals(Type.INT)
            && (axis.isRange() || values.stream().allMatch(one -> one.matches("-?\\d{1,10}")));
    if (ordered && !axis.isRange()) {
      values = values.stream().sorted(Comparator.comparingLong(Long::parseLong)).toList();
    }
    Knob knob = new Knob(axis.target(), setting, entry.type(), values, ordered, original, 0);
    int start = 0;
    if (original != null && ordered) {
      start = knob.nearest(original.scalar());
    } else if (original != null) {
      while (start < values.size() - 1 && knob.direction(start) != 0) {
        start++;
      }
    }
    return new Knob(axis.target(), setting, entry.type(), values, ordered, original, start);
  }

  int size() {
    return values.size();
  }

  long number(int level) {
    return Long.parseLong(values.get(level));
  }

  /** The level whose number is nearest. */
  int nearest(double number) {
    int low = 0;
    int high = size() - 1;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (number(middle) <= number) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return number - (double) number(low) <= (double) number(high) - number ? low : high;
  }

  int clamp(long level) {
    return (int) Math.max(0, Math.min(size() - 1, level));
  }

  /** Whether it is a quantity such as a cost, which acts through its ratio to others. */
  boolean isPositive() {
    return ordered && number(0) > 0;
  }

  /** Zero for the original value, and the same number for levels that are the same kind of move. */
  int direction(int level) {
    if (original != null && ordered) {
      return Long.signum(number(level) - original.scalar());
    }
    boolean same =
        original != null
            && original.written().replace(" ", "").equals(values.get(level).replace(" ", ""));
    return same ? 0 : level + 1;
  }

  /** Whether the level is other than the original value. */
  public boolean moves(int level) {
    return direction(level) != 0;
  }

  /** How far a level is from the original, as a part of the range. Any other word counts as 1. */
  double distance(int level) {
    if (original == null || !ordered) {
      return moves(level) ? 1 : 0;
    }
    return Math.abs(number(level) - original.scalar())
        / (double) Math.max(1, number(size() - 1) - number(0));
  }

  /** Whether it is the lowest or highest of three or more numbers. */
  public boolean isAtEnd(int level) {
    return ordered && size() > 2 && (level == 0 || level == size() - 1);
  }

  /** Whether the pack allows no number past this one. */
  public boolean isAtDeclaredEnd(int level) {
    Range range = setting.range();
    return range != null && number(level) == (level == 0 ? range.low() : range.high());
  }

  /** The values that may be mistakes. Any other that is refused is the rules' own doing. */
  List<String> doubtful() {
    if (original == null) {
      return List.of(values.get(0), values.get(size() - 1));
    } else if (ordered) {
      Range range = setting.range();
      long low = range == null ? Integer.MIN_VALUE : range.low();
      long high = range == null ? Integer.MAX_VALUE : range.high();
      return List.of(0, size() - 1).stream()
          .filter(level -> number(level) < low || number(level) > high)
          .map(values::get)
          .toList();
    }
    List<String> known =
        type instanceof Type.EnumType members
            ? members.names()
            : type.equals(Type.BOOL) ? List.of("false", "true") : List.of();
    return values.stream().filter(value -> !known.contains(value)).limit(1000).toList();
  }
}
