package oddsmith.engine.lower.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** Which row each value leads to, and the errors for values with no row or with two. */
final class RowCoverage {
  private record Segment(Range range, int row) {}

  private record Overlap(Range range, int first, int second) {}

  private final String owner;
  private final Span span;
  private final Type type;
  private final List<Row> rows;
  private final NavigableMap<Integer, Segment> segments = new TreeMap<>();
  private final List<Overlap> overlaps = new ArrayList<>();

  /** The rows that an extension has taken some rolls from. */
  private final Set<Integer> replaced = new HashSet<>();

  private int elseRow = -1;

  RowCoverage(String owner, Span span, Type type, List<Row> rows) {
    this.owner = owner;
    this.span = span;
    this.type = type;
    this.rows = rows;
  }

  /** The places of the rows, those of the latest extension first. */
  static List<Integer> byPrecedence(List<Row> rows) {
    return IntStream.range(0, rows.size())
        .boxed()
        .sorted(Comparator.comparingInt(row -> -rows.get(row).layer()))
        .toList();
  }

  /** Gives each value to the first row that has it. Values outside {@code faces} are ignored. */
  void fill(List<List<Range>> ranges, List<Range> faces) {
    for (int row : byPrecedence(rows)) {
      if (rows.get(row).heads().isEmpty() && elseRow >= 0) {
        replaced.add(row);
      } else if (rows.get(row).heads().isEmpty()) {
        elseRow = row;
      }
      for (Range range : ranges.get(row)) {
        for (Range part : within(range, faces)) {
          assign(part, row);
        }
      }
    }
  }

  private void assign(Range range, int row) {
    for (Segment earlier : touching(range)) {
      if (rows.get(earlier.row()).layer() > rows.get(row).layer()) {
        replaced.add(row);
      } else if (earlier.row() != row) {
        overlaps.add(
            new Overlap(within(range, List.of(earlier.range())).get(0), earlier.row(), row));
      }
    }
    uncovered(range).forEach(free -> segments.put(free.low(), new Segment(free, row)));
  }

  /** Whether an extension has taken any of its rolls. */
  boolean isReplaced(int row) {
    return replaced.contains(row);
  }

  /** Fails the trial on a value with two rows, where that can't be ruled out before. */
  void refuseOverlaps(Expr value, IrBuilder code) {
    for (Overlap overlap : overlaps) {
      Range range = overlap.range();
      code.when(
          FoldingBuilder.within(
              value, FoldingBuilder.number(range.low()), FoldingBuilder.number(range.high()), span),
          () ->
              code.fail(
                  v -> overlap(List.of(Range.of(v[0])), overlap.first(), overlap.second()), value));
    }
  }

  /** The error for reading these values, if any of them has no row. */
  Optional<Diagnostic> gapAmong(List<Range> values) {
    List<Range> missing = values.stream().flatMap(range -> uncovered(range).stream()).toList();
    return elseRow >= 0 || missing.isEmpty() ? Optional.empty() : Optional.of(gap(missing));
  }

  int rowOf(int value) {
    List<Segment> found = touching(Range.of(value));
    return found.isEmpty() ? elseRow : found.get(0).row();
  }

  List<List<Range>> rangesByRow() {
    List<List<Range>> ranges = new ArrayList<>();
    rows.forEach(row -> ranges.add(new ArrayList<>()));
    segments.values().forEach(segment -> ranges.get(segment.row()).add(segment.range()));
    if (elseRow >= 0) {
      ranges.get(elseRow).addAll(uncovered(Types.rangeOf(type)));
    }
    return ranges;
  }

  /** The roll that a row's head starts with, unless another row has it too. */
  Optional<Integer> ownRoll(int row) {
    return segments.values().stream()
        .filter(segment -> segment.row() == row)
        .map(Segment::range)
        .map(range -> range.low() == Integer.MIN_VALUE ? range.high() : range.low())
        .filter(roll -> overlaps.stream().noneMatch(both -> both.range().contains(roll)))
        .findFirst();
  }

  Stmt asSwitch(Expr value, List<List<Stmt>> bodies) {
    List<List<Range>> ranges = rangesByRow();
    List<Stmt.Case> cases = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      if (row != elseRow && !ranges.get(row).isEmpty()) {
        cases.add(new Stmt.Case(ranges.get(row), bodies.get(row)));
      }
    }
    Stmt noRow = new Stmt.Fail(v -> gap(List.of(Range.of(v[0]))), List.of(value));
    return new Stmt.Switch(value, cases, elseRow >= 0 ? bodies.get(elseRow) : List.of(noRow));
  }

  /** Reports the values among these that have two rows. */
  void checkOverlaps(List<Range> possible, Diagnostics diagnostics) {
    Map<List<Integer>, List<Range>> byPair = new LinkedHashMap<>();
    for (Overlap overlap : overlaps) {
      for (Range part : within(overlap.range(), possible)) {
        byPair
            .computeIfAbsent(List.of(overlap.first(), overlap.second()), pair -> new ArrayList<>())
            .add(part);
      }
    }
    byPair.forEach((pair, values) -> diagnostics.add(overlap(values, pair.get(0), pair.get(1))));
  }

  /**
   * Reports the values among these that have no row, and warns of rows that none of them reaches.
   */
  void checkGaps(List<Range> possible, boolean warnOfIdleRows, Diagnostics diagnostics) {
    Set<Integer> reached = new HashSet<>();
    for (Range range : possible) {
      touching(range).forEach(segment -> reached.add(segment.row()));
    }
    overlaps.forEach(overlap -> reached.add(overlap.second()));
    gapAmong(possible).ifPresent(diagnostics::add);
    for (int row = 0; warnOfIdleRows && row < rows.size(); row++) {
      if (row != elseRow && !reached.contains(row) && !isReplaced(row)) {
        diagnostics.add(Diagnostic.warning(rows.get(row).span(), "this row can never be rolled"));
      }
    }
  }

  /** Warns of gaps between rows, for a chart whose possible rolls aren't known. */
  void warnOfHoles(Diagnostics diagnostics) {
    if (elseRow < 0 && !segments.isEmpty()) {
      List<Range> holes = uncovered(new Range(segments.firstKey(), segments.lastKey()));
      if (!holes.isEmpty()) {
        diagnostics.add(
            Diagnostic.warning(span, owner + " has no row for " + inWords(holes))
                .note("it is an error if that is ever rolled"));
      }
    }
  }

  Diagnostic gap(List<Range> values) {
    return Diagnostic.error(span, owner + " has no row for " + inWords(values))
        .help(
            type.equals(Type.INT)
                ? "add a row, or widen one: `7+` and `..0` are open at one end"
                : "add a row, or an `else` row for all the rest");
  }

  Diagnostic overlap(List<Range> values, int first, int second) {
    Span a = rows.get(first).span();
    Span b = rows.get(second).span();
    String lines =
        a.line() == b.line() ? "line " + a.line() : "lines " + a.line() + " and " + b.line();
    return Diagnostic.error(b, owner + " has two rows for " + inWords(values) + ", on " + lines)
        .see(a, "the other row")
        .help("change one of them, so that the rows don't overlap");
  }

  private String inWords(List<Range> ranges) {
    List<String> words = new ArrayList<>();
    for (Range range : ranges) {
      if (type.equals(Type.INT) && range.size() > 2) {
        words.add(range.toString());
      } else {
        IntStream.rangeClosed(range.low(), range.high())
            .mapToObj(value -> new Datum(type, value).written())
            .forEach(value -> words.add(type.equals(Type.INT) ? value : "`" + value + "`"));
      }
    }
    return Spelling.list(words, "or");
  }

  private List<Segment> touching(Range range) {
    Integer before = segments.floorKey(range.low());
    List<Segment> found =
        new ArrayList<>(
            segments
                .subMap(before == null ? range.low() : before, true, range.high(), true)
                .values());
    found.removeIf(segment -> segment.range().high() < range.low());
    return found;
  }

  private List<Range> uncovered(Range range) {
    List<Range> free = new ArrayList<>();
    long next = range.low();
    for (Segment segment : touching(range)) {
      if (segment.range().low() > next) {
        free.add(new Range((int) next, segment.range().low() - 1));
      }
      next = segment.range().high() + 1L;
    }
    if (next <= range.high()) {
      free.add(new Range((int) next, range.high()));
    }
    return free;
  }

  private static List<Range> within(Range range, List<Range> allowed) {
    List<Range> parts = new ArrayList<>();
    for (Range each : allowed) {
      Range part =
          new Range(Math.max(range.low(), each.low()), Math.min(range.high(), each.high()));
      if (part.size() > 0) {
        parts.add(part);
      }
    }
    return parts;
  }
}
