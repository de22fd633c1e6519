package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.types.Type;

/**
 * Allocates the cells of one graph's memory. An inlined routine uses the same cells at each call,
 * since it is never recursive.
 */
public final class CellAllocator {
  /** The first cells hold the latest report: its index, key and value. */
  public static final int REPORT = 0;

  public static final int KEY = 1;
  public static final int VALUE = 2;

  /**
   * Within a recursive routine, the unknown of the linear equations that a state's chance is a
   * multiple of; 0 for none.
   */
  public static final int UNKNOWN = 3;

  /** How many cells, from the first, make up a row of reports. */
  public static final int REPORT_ROW = 4;

  /** The target of a value that is evaluated but not used. */
  static final int SCRATCH = 4;

  /** The number parameters come next, and then the cells that are shared with the caller. */
  public static final int PARAMETERS = 5;

  private final Budget budget;
  private final Map<Object, Integer> addresses = new HashMap<>();
  private final NavigableMap<Integer, String> names = new TreeMap<>();
  private final NavigableMap<Integer, Storage> constants = new TreeMap<>();
  private final NavigableMap<Integer, Object> owners = new TreeMap<>();
  private int size = PARAMETERS;

  CellAllocator(Budget budget) {
    this.budget = budget;
  }

  int cell(Local local) {
    return cells(local, local.name(), 1);
  }

  int start(Storage storage) {
    int start = cells(storage, storage.name(), storage.size());
    if (storage.kind() == Storage.Kind.CONSTANT) {
      constants.put(start, storage);
    }
    return start;
  }

  /** The cells that belong to some owner, given out when it first asks. */
  int cells(Object owner, String name, int count) {
    Integer start = addresses.get(owner);
    if (start == null) {
      start = reserve(count);
      addresses.put(owner, start);
      names.put(start, name);
      owners.put(start, owner instanceof Temporaries.Saved saved ? saved.owner : owner);
    }
    return start;
  }

  /** Where a cell of a scenario's graph comes from. */
  CellOrigin origin(int cell) {
    Map.Entry<Integer, Object> owner = Objects.requireNonNull(owners.floorEntry(cell));
    return new CellOrigin(owner.getValue(), cell - owner.getKey());
  }

  int reserve(int count) {
    budget.spend(20L + count);
    budget.hold(4L * count);
    names.put(size, "");
    size += count;
    return size - count;
  }

  /** Says where some shared cells lie, among those reserved for them. */
  void place(Storage storage, int start) {
    addresses.put(storage, start);
    names.put(start, storage.name());
  }

  /** Lets a working value go by the name of the variable that it is a copy of. */
  void nameAfter(int cell, int original) {
    if (name(cell).isEmpty()) {
      names.put(cell, name(original));
    }
  }

  /** What the designer calls a cell, or nothing. */
  String name(int cell) {
    Map.Entry<Integer, String> owner = names.floorEntry(cell);
    return owner == null ? "" : owner.getValue();
  }

  /** What a cell of a fixed table holds. */
  OptionalInt constantAt(int cell) {
    Map.Entry<Integer, Storage> table = constants.floorEntry(cell);
    if (table == null || cell >= table.getKey() + table.getValue().size()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(table.getValue().constantAt(cell - table.getKey()));
  }

  /** Fresh memory: zeros, and the fixed tables. */
  int[] memory() {
    int[] memory = new int[size];
    constants.forEach(
        (start, table) -> {
          for (int i = 0; i < table.size(); i++) {
            memory[start + i] = table.constantAt(i);
          }
        });
    return memory;
  }

  BitSet constantCells() {
    BitSet cells = new BitSet();
    constants.forEach((start, table) -> cells.set(start, start + table.size()));
    return cells;
  }

  /**
   * The cells of each list or array of numbers that can change, in the order of their addresses.
   */
  Map<Storage, BitSet> lists() {
    Map<Storage, BitSet> lists = new LinkedHashMap<>();
    owners.forEach(
        (start, owner) -> {
          if (owner instanceof Storage list && isOfNumbers(list) && !list.isReadOnly()) {
            BitSet cells = new BitSet();
            cells.set(start, start + list.size());
            lists.put(list, cells);
          }
        });
    return lists;
  }

  private static boolean isOfNumbers(Storage storage) {
    Type type = storage.type();
    return type == null
        ? storage.size() > 1
        : (type instanceof Type.ListType list && list.element().isScalar())
            || (type instanceof Type.ArrayType array && array.element().isScalar());
  }

  int size() {
    return size;
  }
}
