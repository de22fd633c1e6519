package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/**
 * One number, bool or enum of a setting: all of it, an item of a table or a field of a record.
 *
 * @param part the dial itself
 * @param target the least that {@code --set} can name: the dial, or the record that holds it
 */
public record Dial(Setting setting, Part part, Part target) {
  /** A step is this part of the value. */
  private static final int STEPS_IN_A_VALUE = 10;

  /** A value of 0 has no size to go by, so its step is this part of its range. */
  private static final int STEPS_IN_A_RANGE = 20;

  /** Some of a setting's cells, and their name: {@code jumps[2]}. */
  public record Part(String name, Type type, int offset) {}

  /** In order. An empty list has none. */
  public static List<Dial> allOf(Setting setting) {
    List<Dial> dials = new ArrayList<>();
    Part whole = new Part(setting.name(), setting.type(), 0);
    collect(new Dial(setting, whole, whole), dials);
    return dials;
  }

  private static void collect(Dial outer, List<Dial> dials) {
    Part part = outer.part;
    if (part.type.isScalar()) {
      dials.add(outer);
    } else if (part.type instanceof Type.RecordType record) {
      for (Type.Field field : record.fields()) {
        String name = part.name + "." + field.name();
        Part inner = new Part(name, field.type(), part.offset + field.offset());
        collect(new Dial(outer.setting, inner, outer.target), dials);
      }
    } else {
      List<Datum> items = outer.value().parts();
      int first = part.offset + (part.type instanceof Type.ListType ? 1 : 0);
      Type.EnumType index = part.type instanceof Type.ArrayType array ? array.index() : null;
      for (int i = 0; i < items.size(); i++) {
        String key = index == null ? Integer.toString(i + 1) : index.names().get(i);
        Type type = items.get(i).type();
        Part inner = new Part(part.name + "[" + key + "]", type, first + i * type.size());
        collect(
            new Dial(outer.setting, inner, part.equals(outer.target) ? inner : outer.target),
            dials);
      }
    }
  }

  public String name() {
    return part.name;
  }

  public Datum value() {
    return setting.value().part(part.type, part.offset);
  }

  public boolean isNumber() {
    return part.type.equals(Type.INT);
  }

  /** A step down and a step up, as far as the range allows; or else every other value. */
  List<Turn> nudges() {
    if (!isNumber()) {
      return others(0);
    }
    long value = value().scalar();
    Range declared = setting.range();
    Range range = declared == null ? Range.ALL : declared;
    long ofZero = declared == null ? 0 : declared.size() / STEPS_IN_A_RANGE;
    long step = Math.max(1, value == 0 ? ofZero : Math.abs(value) / STEPS_IN_A_VALUE);
    return turnsTo(
        LongStream.of(Math.max(range.low(), value - step), Math.min(range.high(), value + step)));
  }

  /**
   * What a guess might have been: its leeway each way, or else its range. A number with neither
   * goes half its size each way.
   */
  Range span() {
    Range declared = setting.range();
    Integer leeway = setting.leeway();
    if (!isNumber()) {
      return new Range(0, part.type instanceof Type.EnumType type ? type.names().size() - 1 : 1);
    } else if (declared != null && leeway == null) {
      return declared;
    }
    Range limits = declared == null ? Range.ALL : declared;
    long value = value().scalar();
    long reach = leeway != null ? leeway : Math.max(1, Math.abs(value) / 2);
    return new Range(
        (int) Math.max(limits.low(), value - reach), (int) Math.min(limits.high(), value + reach));
  }

  /** Every other member, or for a number up to so many values, evenly spaced from end to end. */
  public List<Turn> others(int most) {
    Range span = span();
    long count = isNumber() ? Math.min(most, span.size()) : span.size();
    return turnsTo(
        IntStream.range(0, (int) count)
            .mapToLong(i -> span.low() + (span.size() - 1) * i / Math.max(1, count - 1)));
  }

  /** The turns to those of these values that it doesn't have already. */
  List<Turn> turnsTo(LongStream values) {
    return values
        .filter(other -> other != value().scalar())
        .mapToObj(other -> new Turn(this, new Datum(part.type, (int) other)))
        .toList();
  }
}
