package oddsmith.engine.types;

/** What the parts of a variable are called, as in {@code hands[2].rank} or {@code size of deck}. */
public final class PartNames {
  private static final String SIZE_OF = "size of ";

  private PartNames() {}

  /** A field or item, counted from 0. */
  public static String part(String whole, Type type, int place) {
    if (type instanceof Type.RecordType record) {
      return whole + "." + record.fields().get(place).name();
    }
    return type instanceof Type.ArrayType table && table.index() != null
        ? whole + "[" + table.index().names().get(place) + "]"
        : whole + "[" + (place + 1) + "]";
  }

  public static String size(String list) {
    return SIZE_OF + list;
  }

  /** Whether the first name is that of a list's size, and the second lies in one of its items. */
  public static boolean isSizeOver(String size, String part) {
    return size.startsWith(SIZE_OF) && part.startsWith(size.substring(SIZE_OF.length()) + "[");
  }
}
