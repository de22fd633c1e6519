package oddsmith.engine.analysis;

import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;
import org.jspecify.annotations.Nullable;

/**
 * The cells that a place may stand for.
 *
 * @param byChance whether luck decides which of them it is
 */
record Region(Storage storage, Offsets offsets, boolean byChance) {
  /** The cells so much further on. */
  Region plus(Offsets cells, boolean random) {
    Offsets moved = offsets.plus(cells).within(storage.size());
    return new Region(storage, moved, (byChance || random) && !moved.axes().isEmpty());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Region that
        && storage.equals(that.storage)
        && byChance == that.byChance
        && offsets.equals(that.offsets);
  }

  @Override
  public int hashCode() {
    return storage.hashCode() * 31 + offsets.hashCode();
  }

  /** The run of cells that starts here, and is at most this long. */
  Region run(long size) {
    return plus(Offsets.of(StridedInterval.between(0, size - 1)), false);
  }
}
