package oddsmith.experiments.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.TrialBlock;

/**
 * Results as bytes, for the store and for a cluster. Numbers are zigzag varints, as in Protocol
 * Buffers. Only the build that wrote them reads them, so there is no format to keep.
 */
public final class Wire {
  private Wire() {}

  public static byte[] deflate(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static byte[] inflate(byte[] packed) {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes. */
  public static final class Out {
    private static final int LONGEST_NUMBER = 10;

    private byte[] buffer = new byte[256];
    private int size;

    public Out number(long number) {
      makeRoom(LONGEST_NUMBER);
      long left = (number << 1) ^ (number >> 63);
      for (; (left & ~0x7FL) != 0; left >>>= 7) {
        buffer[size++] = (byte) (left | 0x80);
      }
      buffer[size++] = (byte) left;
      return this;
    }

    public Out data(byte[] data) {
      number(data.length).makeRoom(data.length);
      System.arraycopy(data, 0, buffer, size, data.length);
      size += data.length;
      return this;
    }

    public Out text(String text) {
      return data(text.getBytes(UTF_8));
    }

    public Out texts(List<String> texts) {
      number(texts.size());
      texts.forEach(this::text);
      return this;
    }

    public Out figure(Figure figure) {
      return number(figure.report().index()).number(figure.key());
    }

    /** A column of a block. Its absent cells are common, so they take the shortest code. */
    public Out cells(long[] cells) {
      for (long cell : cells) {
        number(cell == TrialBlock.ABSENT ? 0 : cell >= 0 ? cell + 1 : cell);
      }
      return this;
    }

    public int size() {
      return size;
    }

    public byte[] bytes() {
      return Arrays.copyOf(buffer, size);
    }

    private void makeRoom(int more) {
      if (size + more > buffer.length) {
        buffer = Arrays.copyOf(buffer, Math.max(size + more, 2 * buffer.length));
      }
    }
  }

  /** Reads what {@link Out} wrote, in the same order. */
  public static final class In {
    private final ByteBuffer buffer;

    public In(byte[] bytes) {
      buffer = ByteBuffer.wrap(bytes);
    }

    public long number() {
      long code = 0;
      byte next;
      int shift = 0;
      do {
        next = buffer.get();
        code |= (next & 0x7FL) << shift;
        shift += 7;
      } while (next < 0);
      return (code >>> 1) ^ -(code & 1);
    }

    public int integer() {
      return Math.toIntExact(number());
    }

    public byte[] data() {
      byte[] data = new byte[integer()];
      buffer.get(data);
      return data;
    }

    public String text() {
      return new String(data(), UTF_8);
    }

    public List<String> texts() {
      int count = integer();
      return Stream.generate(this::text).limit(count).toList();
    }

    public Figure figure(List<Report> reports) {
      return new Figure(reports.get(integer()), integer());
    }

    public long[] cells(int count) {
      long[] cells = new long[count];
      for (int row = 0; row < count; row++) {
        long code = number();
        cells[row] = code == 0 ? TrialBlock.ABSENT : code > 0 ? code - 1 : code;
      }
      return cells;
    }
  }
}
