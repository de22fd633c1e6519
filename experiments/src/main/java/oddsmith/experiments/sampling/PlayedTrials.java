package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.Question;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.experiments.store.Wire;
import org.jspecify.annotations.Nullable;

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

  private final Query query;

  /** The terms that have no {@code [*]}, by name. */
  private final Map<String, long[]> terms = new HashMap<>();

  PlayedTrials(long first, TrialBlock block, @Nullable TermEvaluator evaluator) {
    this.first = first;
    query = evaluator == null ? Query.NONE : evaluator.query();
    kept = new boolean[block.trials()];
    for (int row = 0; row < kept.length; row++) {
      kept[row] = evaluator == null || evaluator.isKept(row);
    }
    for (int column = 0; column < block.columnCount(); column++) {
      figures.add(block.figure(column));
      columns.add(Arrays.copyOf(block.column(column), kept.length));
    }
    for (int column = 0; evaluator != null && column < evaluator.terms().columnCount(); column++) {
      Report term = evaluator.terms().figure(column).report();
      if (term.keyType() == null) {
        terms.put(term.name(), Arrays.copyOf(evaluator.terms().column(column), kept.length));
      }
    }
  }

  /** Reads what was written for an arm that plays the same trials as this. */
  PlayedTrials(Wire.In in, Arm like) {
    first = in.number();
    query = like.query();
    kept = new boolean[in.integer()];
    for (int row = 0; row < kept.length; row++) {
      kept[row] = in.number() != 0;
    }
    for (int left = in.integer(); left > 0; left--) {
      figures.add(in.figure(like.program().reports()));
      columns.add(in.cells(kept.length));
    }
    for (int left = in.integer(); left > 0; left--) {
      terms.put(in.text(), in.cells(kept.length));
    }
  }

  void write(Wire.Out out) {
    out.number(first).number(kept.length);
    for (boolean isKept : kept) {
      out.number(isKept ? 1 : 0);
    }
    out.number(figures.size());
    for (int place = 0; place < figures.size(); place++) {
      out.figure(figures.get(place)).cells(columns.get(place));
    }
    out.number(terms.size());
    terms.forEach((name, cells) -> out.text(name).cells(cells));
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
    Question question =
        query.questions().stream()
            .filter(one -> one.measure().written().equals(measure.written()))
            .findFirst()
            .orElseThrow();
    List<long[]> found = new ArrayList<>();
    for (MeasureTerm term : question.terms()) {
      long[] cells = Objects.requireNonNull(terms.get(term.name())).clone();
      for (int row = 0; row < cells.length && term.kind() == Measure.Kind.SHARE; row++) {
        cells[row] = kept[row] && cells[row] == ABSENT ? 0 : cells[row];
      }
      found.add(cells);
    }
    return found;
  }

  /** The cells of a figure with no {@code [*]}, which are all absent if it has no column. */
  public long[] column(FigureRef figure) {
    int place = figure.at(0).map(figures::indexOf).orElse(-1);
    return place >= 0
        ? columns.get(place)
        : LongStream.generate(() -> ABSENT).limit(rows()).toArray();
  }
}
