package oddsmith.engine.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value that is known before any trial: a setting, a constant, a report's key or outcome. */
public final class Datum {
  private final Type type;
  private final int[] cells;

  public Datum(Type type, int... cells) {
    this.type = type;
    this.cells = cells.clone();
  }

  /** What a value of this type starts as. */
  public static Datum initial(Type type) {
    int[] cells = new int[type.size()];
    if (type instanceof Type.RecordType record) {
      for (Type.Field field : record.fields()) {
        System.arraycopy(field.initial().cells, 0, cells, field.offset(), field.type().size());
      }
    } else if (type instanceof Type.ArrayType array) {
      int[] element = initial(array.element()).cells;
      for (int at = 0; at < cells.length; at += element.length) {
        System.arraycopy(element, 0, cells, at, element.length);
      }
    }
    return new Datum(type, cells);
  }

  /** The int, bool, member or pair of keys that is {@link #written} so, if there is one. */
  public static Optional<Datum> parse(Type type, String written) {
    if (type instanceof Type.KeyPair pair) {
      int at = written.indexOf(Type.KeyPair.BETWEEN);
      Optional<Datum> first = parse(pair.first().type(), written.substring(0, Math.max(at, 0)));
      Optional<Datum> second =
          first.flatMap(
              found ->
                  parse(
                      pair.second().type(), written.substring(at + Type.KeyPair.BETWEEN.length())));
      return second
          .map(
              low ->
                  new Datum(
                      type, first.orElseThrow().scalar() * Type.KeyPair.STRIDE + low.scalar()))
          .filter(both -> both.parts().equals(List.of(first.orElseThrow(), second.orElseThrow())));
    }
    if (type.equals(Type.INT)) {
      return Optional.of(written)
          .filter(text -> text.matches("-?\\d{1,10}"))
          .map(Long::parseLong)
          .filter(number -> number == number.intValue())
          .map(number -> new Datum(type, number.intValue()));
    }
    List<String> names =
        type instanceof Type.EnumType members ? members.names() : List.of("false", "true");
    return Optional.of(new Datum(type, names.indexOf(written))).filter(one -> one.scalar() >= 0);
  }

  public Type type() {
    return type;
  }

  public int[] cells() {
    return cells.clone();
  }

  /** The number behind an int, bool or enum member. */
  public int scalar() {
    return cells[0];
  }

  /** The value of the given type that starts at this cell. */
  public Datum part(Type partType, int offset) {
    return new Datum(partType, Arrays.copyOfRange(cells, offset, offset + partType.size()));
  }

  /** The items of an array or list, the fields of a record, or a report's two keys. */
  public List<Datum> parts() {
    if (type instanceof Type.KeyPair pair) {
      return pair.unpack(cells[0]);
    }
    List<Datum> parts = new ArrayList<>();
    if (type instanceof Type.RecordType record) {
      record.fields().forEach(field -> parts.add(part(field.type(), field.offset())));
    } else if (type instanceof Type.ArrayType array) {
      for (int i = 0; i < array.length(); i++) {
        parts.add(part(array.element(), i * array.element().size()));
      }
    } else if (type instanceof Type.ListType list) {
      for (int i = 0; i < cells[0]; i++) {
        parts.add(part(list.element(), 1 + i * list.element().size()));
      }
    }
    return parts;
  }

  /** As a pack or {@code --set} writes it: {@code true}, {@code no_launch}, {@code [1, 2]}. */
  public String written() {
    return text(false);
  }

  /** In the game's own words: "Yes", "No launch". */
  public String label() {
    return text(true);
  }

  /** For JSON: an Integer, a Boolean, a member's name, or a List or Map of those. */
  public Object plain() {
    if (type instanceof Type.RecordType record) {
      Map<String, Object> fields = new LinkedHashMap<>();
      for (Type.Field field : record.fields()) {
        fields.put(field.name(), part(field.type(), field.offset()).plain());
      }
      return fields;
    }
    if (!type.isScalar() || type instanceof Type.KeyPair) {
      return parts().stream().map(Datum::plain).toList();
    }
    if (type instanceof Type.EnumType) {
      return written();
    }
    return type.equals(Type.BOOL) ? (Object) (cells[0] != 0) : (Object) cells[0];
  }

  private String text(boolean inWords) {
    if (type instanceof Type.KeyPair pair) {
      List<Datum> keys = parts();
      return inWords
          ? pair.first().phrase(keys.get(0)) + ", " + pair.second().phrase(keys.get(1))
          : keys.get(0).written() + Type.KeyPair.BETWEEN + keys.get(1).written();
    }
    if (type instanceof Type.EnumType enumType) {
      Type.Member member = enumType.members().get(cells[0]);
      return inWords ? member.label() : member.name();
    }
    if (type.equals(Type.BOOL)) {
      return inWords ? (cells[0] != 0 ? "Yes" : "No") : Boolean.toString(cells[0] != 0);
    }
    if (type.isScalar()) {
      return Integer.toString(cells[0]);
    }
    if (type instanceof Type.RecordType record) {
      StringJoiner fields = new StringJoiner(", ", record.name() + "(", ")");
      for (Type.Field field : record.fields()) {
        fields.add(field.name() + ": " + part(field.type(), field.offset()).text(inWords));
      }
      return fields.toString();
    }
    return parts().stream().map(p -> p.text(inWords)).collect(Collectors.joining(", ", "[", "]"));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Datum that
        && type.equals(that.type)
        && Arrays.equals(cells, that.cells);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(cells);
  }

  @Override
  public String toString() {
    return written();
  }
}
