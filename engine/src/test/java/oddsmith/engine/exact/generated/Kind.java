package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.List;

/** The types of a generated pack. A scalar is an Integer, and anything else a list of its parts. */
enum Kind {
  INT("int"),
  BOOL("bool"),
  SUIT("Suit"),
  UNIT("Unit"),
  TRIO("int[3]"),
  PURSE("int[Suit]"),
  SQUAD("Unit[2]"),
  BAG("int[up to 4]");

  static final List<String> SUITS = List.of("red", "green", "blue");
  static final int BAG_SIZE = 4;
  static final String DECLARATIONS =
      "enum Suit { red, green, blue }\nrecord Unit { hp: int, gold: int = 2 }\n";

  final String written;

  Kind(String written) {
    this.written = written;
  }

  boolean isScalar() {
    return this == INT || this == BOOL || this == SUIT;
  }

  Object start() {
    return switch (this) {
      case INT, BOOL, SUIT -> 0;
      case UNIT -> new ArrayList<Object>(List.of(0, 2));
      case TRIO, PURSE -> new ArrayList<Object>(List.of(0, 0, 0));
      case SQUAD -> new ArrayList<>(List.of(UNIT.start(), UNIT.start()));
      case BAG -> new ArrayList<Object>();
    };
  }
}
