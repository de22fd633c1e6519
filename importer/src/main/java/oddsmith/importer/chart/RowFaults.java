package oddsmith.importer.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.layout.ChartFile;
import org.apache.commons.math3.fraction.BigFraction;

/** Finds the rolls with no row or with two, and the rows that can't be rolled. */
final class RowFaults {
  private RowFaults() {}

  static List<Diagnostic> of(
      List<ChartFile.Entry> entries, NavigableMap<Integer, BigFraction> odds, String dice) {
    List<Diagnostic> faults = new ArrayList<>();
    NavigableMap<Integer, ChartFile.Entry> rowOf = new TreeMap<>();
    for (ChartFile.Entry entry : entries) {
      Set<Integer> rolls = new TreeSet<>();
      entry
          .ranges()
          .forEach(
              range -> rolls.addAll(odds.subMap(range.low(), true, range.high(), true).keySet()));
      if (!canBeRolled(entry, odds)) {
        faults.add(Diagnostic.warning(entry.span(), "this row can never be rolled on " + dice));
      }
      List<Integer> taken = rolls.stream().filter(rowOf::containsKey).toList();
      if (!taken.isEmpty()) {
        ChartFile.Entry first = Objects.requireNonNull(rowOf.get(taken.get(0)));
        faults.add(
            overlap(
                first,
                entry,
                taken.stream().filter(roll -> first.equals(rowOf.get(roll))).toList()));
      }
      rolls.forEach(roll -> rowOf.putIfAbsent(roll, entry));
    }
    List<Integer> missing =
        odds.keySet().stream().filter(roll -> !rowOf.containsKey(roll)).toList();
    if (!missing.isEmpty()) {
      Map.Entry<Integer, ChartFile.Entry> after = rowOf.higherEntry(missing.get(0));
      Span near = (after == null ? entries.get(entries.size() - 1) : after.getValue()).span();
      faults.add(
          Diagnostic.error(near, "the chart has no row for " + inWords(missing))
              .help("add a row or widen one, or name other dice with `--dice`"));
    }
    return faults;
  }

  /** A modifier may reach any row. Ranges that overlap share an end of one of them. */
  static List<Diagnostic> overlapsAnywhere(List<ChartFile.Entry> entries) {
    NavigableMap<Integer, BigFraction> ends = new TreeMap<>();
    entries.stream()
        .flatMap(entry -> entry.ranges().stream())
        .flatMap(range -> Stream.of(range.low(), range.high()))
        .filter(end -> end != Integer.MIN_VALUE && end != Integer.MAX_VALUE)
        .forEach(end -> ends.put(end, BigFraction.ONE));
    return of(entries, ends, "");
  }

  static boolean canBeRolled(ChartFile.Entry entry, NavigableMap<Integer, BigFraction> odds) {
    return entry.ranges().stream()
        .anyMatch(range -> !odds.subMap(range.low(), true, range.high(), true).isEmpty());
  }

  private static Diagnostic overlap(
      ChartFile.Entry first, ChartFile.Entry second, List<Integer> rolls) {
    return Diagnostic.error(
            second.span(),
            "the chart has two rows for "
                + inWords(rolls)
                + ", on lines "
                + first.span().line()
                + " and "
                + second.span().line())
        .see(first.span(), "the other row")
        .help("change one of them, so that the rows don't overlap");
  }

  private static String inWords(List<Integer> rolls) {
    List<Range> runs = new ArrayList<>();
    for (int roll : rolls) {
      boolean goesOn = !runs.isEmpty() && runs.get(runs.size() - 1).high() == roll - 1;
      runs.add(new Range(goesOn ? runs.remove(runs.size() - 1).low() : roll, roll));
    }
    return Spelling.list(runs, "or");
  }
}
