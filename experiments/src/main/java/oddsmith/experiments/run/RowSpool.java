package oddsmith.experiments.run;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.sampling.TrialSink;

/**
 * Keeps the trials of a run in a temporary file, to be read back as rows. The columns aren't known
 * until the run ends, since a key may first turn up in its last trial.
 */
public final class RowSpool implements TrialSink, AutoCloseable {
  /**
   * A cell is one byte: its value if that is small, or else one of these. An int follows the
   * second.
   */
  private static final byte ABSENT = Byte.MIN_VALUE;

  private static final byte LARGE = Byte.MIN_VALUE + 1;

  /** Holds any row, since a pack has fewer words than this has bytes. */
  private static final int BUFFER_BYTES = 2 << 20;

  private final List<String> wanted;
  private final FileChannel file;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);

  /** Where each figure stands in a row of the file, in the order met; -1 if it isn't wanted. */
  private final Map<Figure, Integer> places = new HashMap<>();

  private int width;

  /** Takes one row. The cells are each an int or {@link PlayedTrials#ABSENT}, and are reused. */
  @FunctionalInterface
  public interface RowReader {
    void accept(long trial, long[] cells) throws IOException;
  }

  /** Keeps the figures that the setup asks for. */
  public RowSpool(Setup setup) {
    wanted = setup.reports();
    try {
      file =
          FileChannel.open(
              Files.createTempFile("oddsmith-rows", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw refusal(e);
    }
  }

  @Override
  public boolean accept(PlayedTrials trials) {
    int[] own = trials.figures().stream().mapToInt(this::placeOf).toArray();
    long[][] columns = new long[width][];
    for (int column = 0; column < own.length; column++) {
      if (own[column] >= 0) {
        columns[own[column]] = trials.column(column);
      }
    }
    for (int row = 0; row < trials.rows(); row++) {
      if (trials.isKept(row)) {
        write(trials.first() + row, columns, row);
      }
    }
    return true;
  }

  private int placeOf(Figure figure) {
    return places.computeIfAbsent(
        figure,
        unused -> wanted.isEmpty() || wanted.stream().anyMatch(figure::isCalled) ? width++ : -1);
  }

  private void write(long trial, long[][] columns, int row) {
    if (buffer.remaining() < mostBytes()) {
      flush();
    }
    buffer.putLong(trial).putInt(columns.length);
    for (long[] column : columns) {
      long cell = column == null ? PlayedTrials.ABSENT : column[row];
      if (cell == PlayedTrials.ABSENT) {
        buffer.put(ABSENT);
      } else if (cell > LARGE && cell <= Byte.MAX_VALUE) {
        buffer.put((byte) cell);
      } else {
        buffer.put(LARGE).putInt((int) cell);
      }
    }
  }

  private int mostBytes() {
    return Long.BYTES + Integer.BYTES + width * (1 + Integer.BYTES);
  }

  private void flush() {
    try {
      for (buffer.flip(); buffer.hasRemaining(); ) {
        file.write(buffer);
      }
      buffer.clear();
    } catch (IOException e) {
      throw refusal(e);
    }
  }

  /** Hands on each row, with a cell for each of these figures. It can be done once. */
  public void replay(List<Figure> figures, RowReader reader) throws IOException {
    flush();
    file.position(0);
    buffer.flip();
    int[] order = figures.stream().mapToInt(figure -> places.getOrDefault(figure, -1)).toArray();
    long[] stored = new long[width];
    long[] cells = new long[order.length];
    while (refill()) {
      long trial = buffer.getLong();
      int count = buffer.getInt();
      for (int place = 0; place < count; place++) {
        byte mark = buffer.get();
        stored[place] =
            mark == ABSENT ? PlayedTrials.ABSENT : mark == LARGE ? buffer.getInt() : mark;
      }
      for (int column = 0; column < cells.length; column++) {
        cells[column] =
            order[column] >= 0 && order[column] < count
                ? stored[order[column]]
                : PlayedTrials.ABSENT;
      }
      reader.accept(trial, cells);
    }
  }

  /** Makes sure that the buffer holds a whole row, and says whether there is one. */
  private boolean refill() throws IOException {
    if (buffer.remaining() < mostBytes()) {
      buffer.compact();
      int read = 0;
      while (read >= 0 && buffer.position() < mostBytes()) {
        read = file.read(buffer);
      }
      buffer.flip();
    }
    return buffer.hasRemaining();
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw refusal(e);
    }
  }

  private static DiagnosticException refusal(IOException cause) {
    return new DiagnosticException(
        Diagnostic.error(
                "can't keep the rows in the folder for temporary files: " + cause.getMessage())
            .help("make room there, or ask for fewer trials or reports"));
  }
}
