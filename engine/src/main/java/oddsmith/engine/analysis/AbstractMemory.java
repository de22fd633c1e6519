package oddsmith.engine.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;
import org.jspecify.annotations.Nullable;

/**
 * What the cells may hold at any time in a trial. It is flow-insensitive: a store only ever adds to
 * what is known, and the program is gone through again until no store adds anything.
 */
final class AbstractMemory {
  /** A constant that is longer than this is copied as a whole, and its fields run together. */
  private static final int LONGEST_COPIED_BY_CELL = 256;

  private final Map<Storage, Stores> written = new HashMap<>();
  private final Map<Region, AbstractValue> constants = new HashMap<>();
  private int pass;
  private boolean rangesGrew;
  private boolean stepsGrew;

  /** The regions of one storage that are stored in. They may overlap. */
  private static final class Stores {
    private final List<Cells> all = new ArrayList<>();
    private final Map<Offsets, Cells> byOffsets = new HashMap<>();
    private final Map<Offsets, Aliases> aliases = new HashMap<>();

    /** Rises whenever a load might give something new. */
    private int changes;
  }

  /**
   * Which of a storage's first so many regions overlap some other. Finding them is the main cost.
   */
  private static final class Aliases {
    private final List<Cells> found = new ArrayList<>();
    private final Stores stores;
    private int tried;

    /** What a load last gave, without and with luck in the index, and after how many changes. */
    private final @Nullable AbstractValue[] loaded = new AbstractValue[2];

    private int changesSeen;

    Aliases(Stores stores) {
      this.stores = stores;
    }
  }

  /** What has been stored in one region. */
  private static final class Cells {
    private final Stores stores;
    private final Offsets offsets;
    private StridedInterval range = StridedInterval.of(0);
    private double step;

    /** What it is typically set to, unless it is only ever added to. */
    private @Nullable Double base;

    /** How much a trial typically adds to it. */
    private double added;

    private int addedInPass;

    Cells(Stores stores, Offsets offsets) {
      this.stores = stores;
      this.offsets = offsets;
    }
  }

  /**
   * Starts a pass over the program. From the second on, ranges are widened, so that the passes end.
   */
  void startPass() {
    pass++;
    rangesGrew = false;
    stepsGrew = false;
  }

  int passes() {
    return pass;
  }

  boolean rangesGrew() {
    return rangesGrew;
  }

  boolean stepsGrew() {
    return stepsGrew;
  }

  AbstractValue load(Region region) {
    if (region.storage().kind() == Storage.Kind.CONSTANT) {
      return constants.computeIfAbsent(region, AbstractMemory::scan);
    }
    Aliases aliases = aliasesOf(region);
    if (aliases.changesSeen != aliases.stores.changes) {
      aliases.changesSeen = aliases.stores.changes;
      Arrays.fill(aliases.loaded, null);
    }
    int which = region.byChance() ? 1 : 0;
    AbstractValue value = aliases.loaded[which];
    if (value == null) {
      value = joined(aliases.found, region.byChance());
      aliases.loaded[which] = value;
    }
    return value;
  }

  private static AbstractValue joined(List<Cells> aliases, boolean byChance) {
    StridedInterval range = StridedInterval.of(0);
    double step = 0;
    double added = 0;
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (Cells cells : aliases) {
      range = range.join(cells.range);
      step = Math.max(step, cells.step);
      added = Math.abs(cells.added) > Math.abs(added) ? cells.added : added;
      least = cells.base == null ? least : Math.min(least, cells.base);
      most = cells.base == null ? most : Math.max(most, cells.base);
    }
    double base = least > most ? 0 : (least + most) / 2;
    if (byChance) {
      double spread = AbstractValue.isOpen(range) ? most - least : range.high() - range.low();
      step = Math.max(step, Math.max(1, spread));
    }
    return AbstractValue.of(range, range.equals(StridedInterval.TRUTH) ? 0.5 : base + added, step);
  }

  private static AbstractValue scan(Region region) {
    Storage table = region.storage();
    if (table.size() == 0) {
      return AbstractValue.ZERO;
    }
    IntSummaryStatistics all =
        region.offsets().stream().mapToInt(at -> table.constantAt((int) at)).summaryStatistics();
    StridedInterval range = StridedInterval.between(all.getMin(), all.getMax());
    double spread = (double) (range.high() - range.low());
    return AbstractValue.of(range, all.getAverage(), region.byChance() ? spread : 0);
  }

  /** Sets cells. Where luck decides whether they are set, the change is a step. */
  void store(Region region, AbstractValue value, boolean byChance) {
    boolean fresh = region.storage().kind() == Storage.Kind.LOCAL && cellsOf(region).base == null;
    boolean random = !fresh && (byChance || region.byChance());
    double gap = Math.abs(value.mean() - load(region).mean());
    Cells cells = cellsOf(region);
    grow(cells, value.range(), random ? Math.max(1, gap + value.step() / 2) : 0);
    grow(cells, value.range(), value.step());
    if (!random && cells.added == 0 && !Objects.equals(cells.base, value.mean())) {
      cells.base = value.mean();
      cells.stores.changes++;
    }
  }

  /** Notes that something is added to cells. How much it comes to is told by {@link #total}. */
  void increment(Region region, AbstractValue sum) {
    Cells cells = cellsOf(region);
    grow(cells, AbstractValue.widen(cells.range, sum.range()), sum.step());
  }

  /**
   * Notes what a whole trial adds to cells. Only the first pass's estimate counts, since one that
   * feeds on itself, as when players take from each other, would grow with every pass.
   */
  void total(Region region, AbstractValue added) {
    Cells cells = cellsOf(region);
    grow(cells, cells.range, added.step());
    if (cells.added == 0 || cells.addedInPass == pass) {
      cells.added += added.typical();
      cells.addedInPass = pass;
      cells.stores.changes++;
    }
  }

  /** Zeroes cells, which any may hold anyway. */
  void clear(Region run, boolean byChance) {
    if (byChance && run.storage().kind() == Storage.Kind.STATE) {
      for (Cells cells : aliasesOf(run).found) {
        double typical = load(new Region(run.storage(), cells.offsets, false)).mean();
        grow(cells, cells.range, Math.abs(typical));
      }
    }
  }

  /** Copies a run of at most this many cells, field by field. */
  void copy(Region target, Region source, long size, boolean byChance) {
    if (source.storage().kind() == Storage.Kind.CONSTANT && size > LONGEST_COPIED_BY_CELL) {
      store(target.run(size), load(source.run(size)), byChance);
    } else if (source.storage().kind() == Storage.Kind.CONSTANT) {
      for (int cell = 0; cell < size; cell++) {
        copyField(target, source, Offsets.of(StridedInterval.of(cell)), byChance);
      }
    } else if (size > 0) {
      clear(target.run(size), byChance);
      for (Cells cells : List.copyOf(aliasesOf(source.run(size)).found)) {
        copyField(target, source, cells.offsets.minus(source.offsets()).within(size), byChance);
      }
    }
  }

  /**
   * Closes a gap in a list. Its place and the number of cells moved go together, which ranges can't
   * say: as a copy it would seem to run on into the next field.
   */
  void closeGap(Region gap, long itemSize, long mostCells) {
    List<Offsets.Axis> axes = new ArrayList<>(gap.offsets().axes());
    axes.removeIf(axis -> axis.stride() == itemSize);
    Offsets items =
        new Offsets(gap.offsets().first(), axes)
            .plus(Offsets.of(new StridedInterval(0, mostCells - mostCells % itemSize, itemSize)));
    for (int field = 0; field < itemSize; field++) {
      Region column =
          new Region(gap.storage(), items, false)
              .plus(Offsets.of(StridedInterval.of(field)), false);
      Region any = new Region(gap.storage(), column.offsets(), gap.byChance());
      store(column, load(any), false);
    }
  }

  private void copyField(Region target, Region source, Offsets field, boolean byChance) {
    AbstractValue value = load(source.plus(field, false)).withSummands(Set.of());
    store(target.plus(field, false), value, byChance);
  }

  private void grow(Cells cells, StridedInterval range, double step) {
    StridedInterval joined =
        pass > 1 ? AbstractValue.widen(cells.range, range) : cells.range.join(range);
    boolean wider = !joined.equals(cells.range);
    cells.stores.changes += wider || !(step <= cells.step) ? 1 : 0;
    rangesGrew |= wider;
    stepsGrew |= step > 1.5 * cells.step;
    cells.range = joined;
    cells.step = Math.max(cells.step, step);
  }

  private Cells cellsOf(Region region) {
    Stores stores = written.computeIfAbsent(region.storage(), unused -> new Stores());
    Cells cells = stores.byOffsets.get(region.offsets());
    if (cells == null) {
      cells = new Cells(stores, region.offsets());
      stores.byOffsets.put(region.offsets(), cells);
      stores.all.add(cells);
    }
    return cells;
  }

  private Aliases aliasesOf(Region region) {
    Stores stores = written.computeIfAbsent(region.storage(), unused -> new Stores());
    Aliases aliases =
        stores.aliases.computeIfAbsent(region.offsets(), unused -> new Aliases(stores));
    while (aliases.tried < stores.all.size()) {
      Cells cells = stores.all.get(aliases.tried++);
      if (region.offsets().overlaps(cells.offsets)) {
        aliases.found.add(cells);
      }
    }
    return aliases;
  }
}
