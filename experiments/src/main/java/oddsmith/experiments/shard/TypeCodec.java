package oddsmith.experiments.shard;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.Limits;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.store.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * Types as nested lists, such as {@code ["list", 6, ["int"]]}, so that shards merge with no pack.
 *
 * @param path the place in the file that is being decoded
 */
record TypeCodec(StoredFile file, String path) {
  static List<Object> encode(Type type) {
    if (type instanceof Type.EnumType it) {
      return List.of(
          "enum",
          it.name(),
          it.members().stream().map(m -> List.of(m.name(), m.label(), m.description())).toList());
    } else if (type instanceof Type.RecordType it) {
      return List.of(
          "record",
          it.name(),
          it.fields().stream().map(field -> List.of(field.name(), encode(field.type()))).toList());
    } else if (type instanceof Type.ArrayType it) {
      return List.of("array", it.length(), encode(it.element()));
    } else if (type instanceof Type.ListType it) {
      return List.of("list", it.capacity(), encode(it.element()));
    } else if (type instanceof Type.KeyPair it) {
      return List.of(
          "keys",
          it.first().label(),
          encode(it.first().type()),
          it.second().label(),
          encode(it.second().type()));
    }
    return List.of(type.written());
  }

  Type decode(List<?> list) {
    return switch (text(list, 0)) {
      case "int" -> Type.INT;
      case "bool" -> Type.BOOL;
      case "enum" ->
          new Type.EnumType(
              text(list, 1),
              parts(list).stream()
                  .map(one -> new Type.Member(text(one, 0), text(one, 1), text(one, 2)))
                  .toList());
      case "record" -> record(text(list, 1), parts(list));
      case "array", "list" -> {
        Type item = decode(item(list, 2, List.class));
        int length = item(list, 1, Integer.class);
        file.within(path, length, 1, Limits.VALUE_SIZE / item.size());
        yield text(list, 0).equals("list")
            ? new Type.ListType(item, length)
            : new Type.ArrayType(item, length, null);
      }
      default -> throw file.wrong(path, "a type");
    };
  }

  Type decodeScalar(List<?> list) {
    Type type = decode(list);
    file.require(type.isScalar(), path, "an int, a bool or an enum");
    return type;
  }

  /** The type of a report's key, or of its two. */
  Type decodeKey(List<?> list) {
    return text(list, 0).equals("keys")
        ? new Type.KeyPair(key(list, 1), key(list, 3))
        : decodeScalar(list);
  }

  private Type.Key key(List<?> list, int place) {
    return new Type.Key(decodeScalar(item(list, place + 1, List.class)), text(list, place));
  }

  private Type record(String name, List<List<?>> stored) {
    List<Type.Field> fields = new ArrayList<>();
    int size = 0;
    for (List<?> field : stored) {
      Type type = decode(item(field, 1, List.class));
      fields.add(new Type.Field(text(field, 0), type, size, Datum.initial(type)));
      size += type.size();
      file.require(size <= Limits.VALUE_SIZE, path, "smaller");
    }
    return new Type.RecordType(name, List.copyOf(fields), size);
  }

  /** The members of an enum, or the fields of a record. */
  private List<List<?>> parts(List<?> type) {
    List<?> all = item(type, 2, List.class);
    List<List<?>> parts = new ArrayList<>();
    do {
      parts.add(item(all, parts.size(), List.class));
    } while (parts.size() < all.size());
    return parts;
  }

  private String text(List<?> list, int place) {
    return item(list, place, String.class);
  }

  private <T> T item(List<?> list, int place, Class<T> kind) {
    file.require(place < list.size() && kind.isInstance(list.get(place)), path, "a type");
    return kind.cast(list.get(place));
  }

  /** Whether the cells are ones that the value's type allows. */
  static boolean isSound(Datum value) {
    if (value.type().isScalar() && !(value.type() instanceof Type.KeyPair)) {
      return valuesOf(value.type()).contains(value.scalar());
    }
    return (!(value.type() instanceof Type.ListType list)
            || new Range(0, list.capacity()).contains(value.scalar()))
        && value.parts().stream().allMatch(TypeCodec::isSound);
  }

  /** What an int, bool or enum can be. With no type, as for a report without keys, only 0. */
  static Range valuesOf(@Nullable Type type) {
    if (type instanceof Type.EnumType it) {
      return new Range(0, it.members().size() - 1);
    }
    return type == null ? Range.of(0) : type.equals(Type.BOOL) ? new Range(0, 1) : Range.ALL;
  }
}
