package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.results.Group;
import org.jspecify.annotations.Nullable;

/**
 * Applies a query to the blocks of one kernel: it drops the trials that aren't kept, and works out
 * each term. The rules' own code is untouched, so asking changes no die and compiles nothing.
 */
final class TermEvaluator {
  private final Query query;
  private final List<Report> reports;
  private final List<Report> derived;
  private final TrialBlock terms;
  private final long[] kept;
  private final long[] nowhere = new long[TrialBlock.LANES];
  private final List<Bound> bound = new ArrayList<>();
  private IntPredicate keeps = lane -> true;
  private long[] by = nowhere;
  private int columnsBound = -1;
  private int keptCount;
  private @Nullable TrialBlock someFigures;
  private @Nullable TrialBlock someTerms;

  @SuppressWarnings("ArrayRecordComponent") // It is private, and never compared.
  private record Bound(IntToLongFunction value, long[] column) {}

  /** Takes some of a block's trials, and their terms. */
  @FunctionalInterface
  interface GroupSink {
    /** The start is that of their range of values, or {@link TrialBlock#ABSENT}. */
    void accept(long start, TrialBlock figures, TrialBlock terms);
  }

  TermEvaluator(Query query, Program program) {
    this.query = query;
    reports = program.reports();
    derived = query.derived(program);
    terms = new TrialBlock(derived);
    kept = columnOf(terms, new Figure(derived.get(derived.size() - 1), 0));
    Arrays.fill(nowhere, TrialBlock.ABSENT);
  }

  Query query() {
    return query;
  }

  /** The derived reports of the latest block. */
  TrialBlock terms() {
    return terms;
  }

  int keptCount() {
    return keptCount;
  }

  boolean isKept(int lane) {
    return kept[lane] != TrialBlock.ABSENT;
  }

  /**
   * Empties the lanes of the trials that aren't kept, and fills in the terms of the rest.
   *
   * @throws TrialFailure for some trial in which the query can't be worked out
   */
  void evaluate(TrialBlock block, long firstTrial) {
    int lane = 0;
    try {
      if (columnsBound != block.columnCount()) {
        bind(block);
      }
      terms.start(block.trials());
      keptCount = 0;
      for (lane = 0; lane < block.trials(); lane++) {
        if (keeps.test(lane)) {
          kept[lane] = 1;
          keptCount++;
        } else {
          drop(block, lane);
        }
      }
      for (int term = 0; term < bound.size(); term++) {
        Bound one = bound.get(term);
        for (lane = 0; lane < block.trials(); lane++) {
          one.column[lane] = one.value.applyAsLong(lane);
        }
      }
    } catch (DiagnosticException unworkable) {
      throw new TrialFailure(unworkable.diagnostics().get(0), firstTrial + lane);
    }
  }

  /** Hands on the trials that were kept, by ranges of this width of the figure that splits them. */
  void split(TrialBlock block, long width, GroupSink sink) {
    if (someFigures == null || someTerms == null) {
      someFigures = new TrialBlock(reports);
      someTerms = new TrialBlock(derived);
    }
    // Each is a range's start and a lane, with a start above any int for no value.
    long[] order = new long[keptCount];
    for (int lane = 0, next = 0; lane < block.trials(); lane++) {
      if (isKept(lane)) {
        long start =
            by[lane] == TrialBlock.ABSENT ? 1L << Integer.SIZE : Group.startOf(by[lane], width);
        order[next++] = start * TrialBlock.LANES + lane;
      }
    }
    Arrays.sort(order);
    int[] lanes = new int[keptCount];
    int count = 0;
    for (int next = 0; next < keptCount; next++) {
      long start = Math.floorDiv(order[next], TrialBlock.LANES);
      lanes[count++] = Math.floorMod(order[next], TrialBlock.LANES);
      if (next + 1 == keptCount || Math.floorDiv(order[next + 1], TrialBlock.LANES) != start) {
        gather(block, lanes, count, someFigures);
        gather(terms, lanes, count, someTerms);
        sink.accept(start > Integer.MAX_VALUE ? TrialBlock.ABSENT : start, someFigures, someTerms);
        count = 0;
      }
    }
  }

  private static void gather(TrialBlock from, int[] lanes, int count, TrialBlock to) {
    to.start(count);
    for (int column = 0; column < from.columnCount(); column++) {
      long[] source = from.column(column);
      long[] target = columnOf(to, from.figure(column));
      for (int place = 0; place < count; place++) {
        target[place] = source[lanes[place]];
      }
    }
  }

  private static void drop(TrialBlock block, int lane) {
    for (int column = 0; column < block.columnCount(); column++) {
      block.column(column)[lane] = TrialBlock.ABSENT;
    }
  }

  private void bind(TrialBlock block) {
    Map<Figure, long[]> columns = new HashMap<>();
    for (int column = 0; column < block.columnCount(); column++) {
      columns.put(block.figure(column), block.column(column));
    }
    IntFunction<Function<FigureRef, long[]>> atStar =
        star -> read -> read.at(star).map(columns::get).orElse(nowhere);
    Condition where = query.where();
    keeps = where == null ? keeps : where.over(true, atStar.apply(0));
    by = query.by() == null ? nowhere : columns.getOrDefault(query.by(), nowhere);
    bound.clear();
    for (int place = 0; place < query.terms().size(); place++) {
      MeasureTerm term = query.terms().get(place);
      for (int star : term.starsAmong(columns.keySet())) {
        bound.add(
            new Bound(
                term.over(atStar.apply(star)),
                columnOf(terms, new Figure(derived.get(place), star))));
      }
    }
    columnsBound = block.columnCount();
  }

  private static long[] columnOf(TrialBlock block, Figure figure) {
    long[] column = block.columnFor(figure.report().index(), figure.key());
    if (column == null) {
      throw new DiagnosticException(Faults.tooManyKeys(figure.report().span()));
    }
    return column;
  }
}
