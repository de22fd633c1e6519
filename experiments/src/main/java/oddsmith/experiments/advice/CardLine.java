package oddsmith.experiments.advice;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** A line of a strategy card: if all its bounds hold and its move is allowed, make that move. */
public record CardLine(List<Bound> bounds, Move move) {
  /** A test of a gauge: at least the limit, or at most. */
  public record Bound(Gauge gauge, boolean atLeast, long limit) {
    boolean holds(long reading) {
      return reading != Facts.UNSEEN && (atLeast ? reading >= limit : reading <= limit);
    }
  }

  /**
   * An option by its value or, with none, the one at an end: the highest or lowest number, or else
   * the last or first on offer.
   */
  public record Move(@Nullable Datum value, boolean last) {
    /** Its place among these options, or -1 if it isn't on offer. */
    int among(List<Datum> options) {
      if (value != null) {
        return options.indexOf(value);
      }
      if (!options.get(0).type().equals(Type.INT)) {
        return last ? options.size() - 1 : 0;
      }
      Comparator<Datum> order = Comparator.comparingInt(Datum::scalar);
      return options.indexOf(Collections.max(options, last ? order : order.reversed()));
    }
  }

  /** How hard some bounds are to read at the table. A sum is as hard as two more of them. */
  static int effort(List<Bound> bounds) {
    return bounds.stream().mapToInt(bound -> bound.gauge().sign() == 0 ? 1 : 3).sum();
  }

  boolean fits(Facts facts) {
    for (Bound bound : bounds) {
      if (!bound.holds(bound.gauge().read(facts))) {
        return false;
      }
    }
    return true;
  }

  /** The place of the option that the first line to apply takes, or -1 if none applies. */
  static int follow(List<CardLine> lines, Situation situation) {
    for (CardLine line : lines) {
      int place = line.fits(situation.facts) ? line.move().among(situation.options) : -1;
      if (place >= 0) {
        return place;
      }
    }
    return -1;
  }
}
