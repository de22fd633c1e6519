package oddsmith.engine.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.StridedInterval;
import org.jspecify.annotations.Nullable;

/**
 * A set of offsets: a first one, plus any step along each of some axes. It keeps an array inside an
 * array of records apart from the fields beside it, which one stride can't. It is a linear memory
 * access descriptor (Paek, Hoeflinger and Padua, 1998).
 *
 * @param axes the longest stride first, and no two alike
 */
record Offsets(long first, List<Axis> axes) {
  static final Offsets ZERO = new Offsets(0, List.of());

  /** An axis with more positions than this to try is assumed to have one that fits. */
  private static final int MOST_TRIED = 4;

  /** The multiples of the stride from 0 to the span. */
  record Axis(long stride, long span) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Axis that && stride == that.stride && span == that.span;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(stride * 31 + span);
    }
  }

  static Offsets of(StridedInterval range) {
    long span = range.high() - range.low();
    return new Offsets(
        range.low(), span == 0 ? List.of() : List.of(new Axis(range.stride(), span)));
  }

  /** Every sum of one of these and one of the other's. */
  Offsets plus(Offsets other) {
    if (axes.isEmpty() || other.axes.isEmpty()) {
      return new Offsets(first + other.first, axes.isEmpty() ? other.axes : axes);
    }
    List<Axis> all = new ArrayList<>(axes);
    int at = 0;
    for (Axis axis : other.axes) {
      while (at < all.size() && all.get(at).stride() > axis.stride()) {
        at++;
      }
      if (at < all.size() && all.get(at).stride() == axis.stride()) {
        all.set(at, new Axis(axis.stride(), axis.span() + all.get(at).span()));
      } else {
        all.add(at, axis);
      }
    }
    return new Offsets(first + other.first, all);
  }

  /** Every difference between one of these and one of the other's. */
  Offsets minus(Offsets other) {
    return plus(new Offsets(-other.last(), other.axes));
  }

  long last() {
    return first + spanFrom(0);
  }

  private long spanFrom(int axis) {
    long span = 0;
    for (int i = axis; i < axes.size(); i++) {
      span += axes.get(i).span();
    }
    return span;
  }

  /** Whether the two may share an offset. */
  boolean overlaps(Offsets other) {
    if (last() < other.first || other.last() < first) {
      return false;
    }
    Offsets gaps = minus(other);
    return gaps.reaches(-gaps.first, 0);
  }

  private boolean reaches(long distance, int from) {
    if (from == axes.size()) {
      return distance == 0;
    }
    long stride = axes.get(from).stride();
    long least = leastStep(distance, from);
    long most = mostStep(distance, from);
    for (long step = least; step <= most; step += stride) {
      if (step - least >= MOST_TRIED * stride || reaches(distance - step, from + 1)) {
        return true;
      }
    }
    return false;
  }

  /** The shortest step along an axis from which the later axes can go this far. */
  private long leastStep(long distance, int axis) {
    long needed = Math.max(0, distance - spanFrom(axis + 1));
    return needed + Math.floorMod(-needed, axes.get(axis).stride());
  }

  /** The longest step along an axis that goes no further than this. */
  private long mostStep(long distance, int axis) {
    return Math.min(
        axes.get(axis).span(), distance - Math.floorMod(distance, axes.get(axis).stride()));
  }

  /** Those that lie in a run of this length from 0, and perhaps more of that run. */
  Offsets within(long length) {
    if (first >= 0 && last() < length) {
      return this;
    } else if (axes.size() > 1) {
      long least = leastStep(-first, 0);
      long most = mostStep(length - 1 - first, 0);
      if (least <= most && most - least < axes.get(0).span()) {
        return new Offsets(first, axes.subList(1, axes.size()))
            .plus(of(new StridedInterval(least, most, axes.get(0).stride())))
            .within(length);
      }
    }
    return of(hull().within(0, Math.max(0, length - 1)));
  }

  StridedInterval hull() {
    StridedInterval hull = StridedInterval.of(first);
    for (Axis axis : axes) {
      hull = StridedInterval.of(Op.ADD, hull, new StridedInterval(0, axis.span(), axis.stride()));
    }
    return hull;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Offsets that)
        || first != that.first
        || axes.size() != that.axes.size()) {
      return false;
    }
    for (int i = 0; i < axes.size(); i++) {
      if (!axes.get(i).equals(that.axes.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(first * 8_191 + spanFrom(0));
  }

  /** Each offset, in order. */
  LongStream stream() {
    StridedInterval hull = hull();
    long stride = Math.max(1, hull.stride());
    return LongStream.iterate(hull.low(), at -> at <= hull.high(), at -> at + stride)
        .filter(at -> axes.size() < 2 || reaches(at - first, 0));
  }
}
