package oddsmith.experiments.sampling;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import oddsmith.experiments.store.Wire;

/** A whole number of 128 bits that can be added to without allocating. */
final class Int128 {
  private long high;
  private long low;

  void add(long number) {
    add(number >> 63, number);
  }

  /** Adds the number times 2^32. */
  void addShifted(long number) {
    add(number >> 32, number << 32);
  }

  void add(Int128 other) {
    add(other.high, other.low);
  }

  private void add(long moreHigh, long moreLow) {
    low += moreLow;
    high += moreHigh + (Long.compareUnsigned(low, moreLow) < 0 ? 1 : 0);
  }

  void write(Wire.Out out) {
    out.number(high).number(low);
  }

  void addFrom(Wire.In in) {
    add(in.number(), in.number());
  }

  BigInteger value() {
    return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }
}
