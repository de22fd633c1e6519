package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import oddsmith.engine.runtime.TrialBlock;

/**
 * A copy of what some neighbouring trials reported: a column for each figure, and a row for each.
 */
public final class PlayedTrials {
  /** Stands in a row whose trial didn't reach the figure. */
  public static final long ABSENT = TrialBlock.ABSENT;

  private final long first;
  private final boolean[] kept;
  private final List<Figure> figures = new ArrayList<>();
  private final List<long[]> columns = new ArrayList<>();

  PlayedTrials(long first, TrialBlock block) {
    this.first = first;
    kept = new boolean[block.trials()];
    Arrays.fill(kept, true);
    for (int column = 0; column < block.columnCount(); column++) {
      figures.add(block.figure(column));
      columns.add(Arrays.copyOf(block.column(column), block.trials()));
    }
  }

  /** The number of the trial in row 0. */
  public long first() {
    return first;
  }

  public int rows() {
    return kept.length;
  }

  /** Whether the trial meets the setup's condition. If it doesn't, all its cells are absent. */
  public boolean isKept(int row) {
    return kept[row];
  }

  /** The figures that have a column. Which, and in what order, differs from block to block. */
  public List<Figure> figures() {
    return Collections.unmodifiableList(figures);
  }

  /** The cells of the figure at this place: each an int, or {@link #ABSENT}. */
  public long[] column(int place) {
    return columns.get(place);
  }

  /**
   * What an asked measure of one key takes in from each trial: the amount, or 1 or 0 for a chance,
   * or {@link #ABSENT} if the trial doesn't count. Arithmetic has a column for each of its terms.
   */
  public List<long[]> columnsOf(Measure measure) {
    long[] cells = new long[rows()];
    Arrays.fill(cells, measure.kind() == Measure.Kind.SHARE ? 0 : ABSENT);
    for (int place = 0; place < figures.size(); place++) {
      for (int row = 0; row < rows() && measure.covers(figures.get(place)); row++) {
        long value = columns.get(place)[row];
        if (value != ABSENT) {
          boolean amount =
              measure.kind() != Measure.Kind.CHANCE && measure.kind() != Measure.Kind.SHARE;
          cells[row] = amount ? value : measure.outcomes().test((int) value) ? 1 : 0;
        }
      }
    }
    return List.of(cells);
  }
}
