package oddsmith.engine.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type of a value. A bool is 0 or 1, and an enum member is its place, counted from 0. */
public sealed interface Type {
  Type INT = Basic.INT;
  Type BOOL = Basic.BOOL;

  /** How many cells a value takes. */
  int size();

  /** Whether a value is one number: an int, a bool or an enum member. */
  boolean isScalar();

  /** The type as a pack writes it. */
  String written();

  /** The types that have no parts. */
  enum Basic implements Type {
    INT,
    BOOL;

    @Override
    public int size() {
      return 1;
    }

    @Override
    public boolean isScalar() {
      return true;
    }

    @Override
    public String written() {
      return this == Basic.INT ? "int" : "bool";
    }
  }

  /** An enum, or the readings of a ruling. */
  record EnumType(String name, List<Member> members) implements Type {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public boolean isScalar() {
      return true;
    }

    @Override
    public String written() {
      return name;
    }

    /** The place of the member with this name, or -1. */
    public int indexOf(String member) {
      for (int i = 0; i < members.size(); i++) {
        if (members.get(i).name().equals(member)) {
          return i;
        }
      }
      return -1;
    }

    public List<String> names() {
      return members.stream().map(Member::name).toList();
    }
  }

  /**
   * One member of an enum.
   *
   * @param label what results call it
   * @param description for a ruling's reading, what it means; otherwise empty
   */
  record Member(String name, String label, String description) {}

  /**
   * The two keys of a report, packed into one cell so that tallies and solvers see one key. The
   * number is {@code first * STRIDE + second}, which keeps pairs in the order of a dictionary.
   */
  record KeyPair(Key first, Key second) implements Type {
    public static final int STRIDE = 1 << Short.SIZE;

    /** What stands between the two when they are written, as in {@code earned[dwarfs][mines]}. */
    public static final String BETWEEN = "][";

    @Override
    public int size() {
      return 1;
    }

    @Override
    public boolean isScalar() {
      return true;
    }

    @Override
    public String written() {
      return first.type().written() + BETWEEN + second.type().written();
    }

    public List<Datum> unpack(int packed) {
      int low = (short) packed;
      return List.of(
          new Datum(first.type(), (packed - low) / STRIDE), new Datum(second.type(), low));
    }
  }

  /**
   * One key of a report.
   *
   * @param label what its values are, such as "Seat"
   */
  record Key(Type type, String label) {
    /** One of its values in words that stand alone: "Dwarfs", "Seat 2". */
    public String phrase(Datum value) {
      return type instanceof EnumType ? value.label() : (label + " " + value.label()).strip();
    }
  }

  /** A record: its fields, one after another. */
  record RecordType(String name, List<Field> fields, int size) implements Type {
    @Override
    public boolean isScalar() {
      return false;
    }

    @Override
    public String written() {
      return name;
    }
  }

  /** A field of a record, with the value that it starts as. */
  record Field(String name, Type type, int offset, Datum initial) {}

  /** An array, counted from 1, or indexed by an enum where {@code index} is given. */
  record ArrayType(Type element, int length, @Nullable EnumType index) implements Type {
    @Override
    public boolean isScalar() {
      return false;
    }

    @Override
    public int size() {
      return element.size() * length;
    }

    @Override
    public String written() {
      return withBrackets(element, index == null ? Integer.toString(length) : index.name());
    }
  }

  /** A list: a cell for its size, then room for its items. Removing an item zeroes its cells. */
  record ListType(Type element, int capacity) implements Type {
    @Override
    public boolean isScalar() {
      return false;
    }

    @Override
    public int size() {
      return 1 + element.size() * capacity;
    }

    @Override
    public String written() {
      return withBrackets(element, "up to " + capacity);
    }
  }

  /** Brackets read from the outside in, as indexes do: {@code int[2][3]} is two rows of three. */
  private static String withBrackets(Type element, String size) {
    String inner = element.written();
    int at = inner.contains("[") ? inner.indexOf('[') : inner.length();
    return inner.substring(0, at) + "[" + size + "]" + inner.substring(at);
  }
}
