package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Query;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.store.Wire;

/** The joint tallies of pairs of figures: one figure on two arms, or two terms of one measure. */
final class JointTallies {
  private final Map<List<String>, JointTally> byNames = new HashMap<>();
  private final List<Link> links = new ArrayList<>();
  private int linkedBefore;
  private int linkedAfter;

  private record Link(int columnBefore, int columnAfter, JointTally pairing) {}

  /** Counts the same trials as two kernels played them. It takes those two kernels' blocks only. */
  void addFigures(TrialBlock before, TrialBlock after) {
    if (hasNewColumns(before, after)) {
      link(before, after, (first, second) -> first.name().equals(second.name()), true);
    }
    count(before, after);
  }

  /** The same for the terms that a query joins, which may be those of one arm. */
  void addTerms(TrialBlock before, TrialBlock after, Query query) {
    if (hasNewColumns(before, after)) {
      boolean oneArm = before.equals(after);
      link(
          before,
          after,
          (first, second) ->
              (first.name().equals(Query.KEPT) && second.name().equals(Query.KEPT))
                  || (query.joins(first.name(), second.name())
                      && !(oneArm && first.equals(second))),
          false);
    }
    count(before, after);
  }

  private boolean hasNewColumns(TrialBlock before, TrialBlock after) {
    return linkedBefore < before.columnCount() || linkedAfter < after.columnCount();
  }

  private void count(TrialBlock before, TrialBlock after) {
    for (int place = 0; place < links.size(); place++) {
      Link link = links.get(place);
      link.pairing.add(
          before.column(link.columnBefore), after.column(link.columnAfter), before.trials());
    }
  }

  /** Links the columns of the reports that go together, but never two different keys. */
  private void link(
      TrialBlock before, TrialBlock after, BiPredicate<Report, Report> together, boolean typed) {
    Map<Report, Map<String, Integer>> columnsBefore = columnsOf(before);
    Map<Report, Map<String, Integer>> columnsAfter = columnsOf(after);
    links.clear();
    columnsBefore.forEach(
        (first, ours) ->
            columnsAfter.forEach(
                (second, theirs) -> {
                  if (together.test(first, second) && (!typed || isComparable(first, second))) {
                    boolean byKey = first.keyType() != null && second.keyType() != null;
                    ours.forEach(
                        (key, column) ->
                            (byKey ? Stream.ofNullable(theirs.get(key)) : theirs.values().stream())
                                .forEach(
                                    match ->
                                        links.add(
                                            new Link(
                                                column,
                                                match,
                                                tallyOf(
                                                    before.figure(column),
                                                    after.figure(match),
                                                    typed)))));
                  }
                }));
    linkedBefore = before.columnCount();
    linkedAfter = after.columnCount();
  }

  private static boolean isComparable(Report first, Report second) {
    return JointTally.fits(first.type(), second.type())
        && (first.keyType() == null) == (second.keyType() == null);
  }

  private JointTally tallyOf(Figure before, Figure after, boolean typed) {
    Type first = before.report().type();
    Type second = after.report().type();
    return byNames.computeIfAbsent(
        List.of(before.name(), after.name()),
        unused ->
            typed || first.equals(second)
                ? new JointTally(first, second)
                : new JointTally(Type.INT, Type.INT));
  }

  /** For each report, its columns by their keys as written. */
  private static Map<Report, Map<String, Integer>> columnsOf(TrialBlock block) {
    Map<Report, Map<String, Integer>> columns = new HashMap<>();
    for (int column = 0; column < block.columnCount(); column++) {
      Figure figure = block.figure(column);
      columns
          .computeIfAbsent(figure.report(), unused -> new HashMap<>())
          .put(figure.keyValue().map(Datum::written).orElse(""), column);
    }
    return columns;
  }

  void add(JointTallies other) {
    other.byNames.forEach(
        (names, pairing) ->
            byNames.computeIfAbsent(names, n -> new JointTally(pairing)).add(pairing));
  }

  void write(Wire.Out out) {
    out.number(byNames.size());
    byNames.forEach((names, pairing) -> pairing.write(out.texts(names)));
  }

  /** Fills one that is empty. */
  void read(Wire.In in) {
    for (int left = in.integer(); left > 0; left--) {
      byNames.put(in.texts(), JointTally.read(in));
    }
  }

  Optional<JointTally> of(String figure) {
    return Optional.ofNullable(byNames.get(List.of(figure, figure)));
  }

  JointSums sums(String before, String after) {
    JointTally pairing = byNames.get(List.of(before, after));
    return pairing == null ? JointSums.NONE : pairing.ofValues();
  }
}
