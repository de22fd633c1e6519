package oddsmith.engine.program;

import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/**
 * A test of one trial's reports, in Kleene's three-valued logic: a comparison is unknown if the
 * trial didn't reach a report that it reads. A trial matches only if the whole test is true.
 */
public sealed interface Condition {
  /** Stands for a figure that the trial didn't reach. */
  long UNREACHED = Long.MIN_VALUE;

  /** Picks the rows of these columns in which it is known to come out as {@code wanted}. */
  IntPredicate over(boolean wanted, Function<FigureRef, long[]> columns);

  /** The figures that it reads. */
  Stream<FigureRef> figures();

  /** One comparison. */
  record Test(TrialValue truth) implements Condition {
    @Override
    public IntPredicate over(boolean wanted, Function<FigureRef, long[]> columns) {
      IntToLongFunction rows = truth.over(columns);
      long value = wanted ? 1 : 0;
      return row -> rows.applyAsLong(row) == value;
    }

    @Override
    public Stream<FigureRef> figures() {
      return truth.reads().stream();
    }
  }

  /** {@code reported(x)}, which is never unknown. */
  record Reported(FigureRef figure) implements Condition {
    @Override
    public IntPredicate over(boolean wanted, Function<FigureRef, long[]> columns) {
      long[] cells = columns.apply(figure);
      return row -> (cells[row] != UNREACHED) == wanted;
    }

    @Override
    public Stream<FigureRef> figures() {
      return Stream.of(figure);
    }
  }

  /** {@code not}. */
  record Not(Condition operand) implements Condition {
    @Override
    public IntPredicate over(boolean wanted, Function<FigureRef, long[]> columns) {
      return operand.over(!wanted, columns);
    }

    @Override
    public Stream<FigureRef> figures() {
      return operand.figures();
    }
  }

  /** {@code and} where both are needed, or else {@code or}. */
  record Pair(boolean both, Condition left, Condition right) implements Condition {
    @Override
    public IntPredicate over(boolean wanted, Function<FigureRef, long[]> columns) {
      IntPredicate first = left.over(wanted, columns);
      IntPredicate second = right.over(wanted, columns);
      return both == wanted ? first.and(second) : first.or(second);
    }

    @Override
    public Stream<FigureRef> figures() {
      return Stream.concat(left.figures(), right.figures());
    }
  }
}
