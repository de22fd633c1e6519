package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.program.Favour;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.handout.GridFigures.Cell;
import oddsmith.reports.handout.GridFigures.Side;
import oddsmith.reports.model.TextTable;

/** Lays a grid's figures out, with one of its sides across the top and the others down the left. */
final class GridTable {
  static final int MOST_ROWS = 120;
  private static final int MOST_COLUMNS = 7;

  /** A line for more members than this, and for most of them, is called "Any other". */
  private static final int MOST_NAMED = 5;

  private final List<Side> sides;
  private final Map<List<Integer>, Cell> cells;
  private final boolean signed;

  /** The side whose members share lines, which stays on the left; or -1. */
  private int merged = -1;

  private boolean blanks;
  private boolean cutShort;

  GridTable(GridFigures figures) {
    sides = figures.sides;
    cells = figures.cells;
    signed = cells.values().stream().anyMatch(cell -> cell.figure().value() < 0);
  }

  /**
   * Gives one line to the members of a side that have the same figures. Only the lines with a
   * member among the first so many, which were asked for, are kept, and the members of the others
   * are given back.
   */
  List<String> merge(int side, int asked) {
    Map<Integer, String> levels = sides.get(side).levels();
    Map<Integer, Map<List<Integer>, Cell>> slices = new LinkedHashMap<>();
    levels.keySet().forEach(level -> slices.put(level, new LinkedHashMap<>()));
    cells.forEach(
        (place, cell) -> {
          List<Integer> rest = new ArrayList<>(place);
          int level = rest.remove(side);
          Objects.requireNonNull(slices.get(level)).put(rest, cell);
        });
    Map<Object, List<Integer>> groups = new LinkedHashMap<>();
    slices.forEach(
        (level, slice) -> groups.computeIfAbsent(slice, k -> new ArrayList<>()).add(level));
    List<Integer> largest =
        groups.values().stream().max(Comparator.comparingInt(List::size)).orElseThrow();
    boolean whole = groups.values().stream().allMatch(group -> group.get(0) < asked);
    boolean most = largest.size() > Math.max(MOST_NAMED, levels.size() / 2);
    List<String> dropped = new ArrayList<>();
    for (List<Integer> group : groups.values()) {
      List<String> names = group.stream().map(levels::remove).toList();
      if (group.get(0) >= asked) {
        dropped.addAll(names);
      } else if (whole && most && group.equals(largest)) {
        levels.put(group.get(group.size() - 1), groups.size() == 1 ? "Any" : "Any other");
      } else {
        levels.put(group.get(0), String.join(", ", names));
      }
      merged = group.size() > 1 ? side : merged;
    }
    return dropped;
  }

  boolean hasBlanks() {
    return blanks;
  }

  boolean isCutShort() {
    return cutShort;
  }

  /** The words for the measure, where there is just one and it heads no column. */
  String soleMeasure() {
    Side last = sides.get(sides.size() - 1);
    return last.levels().size() == 1 && across() != sides.size() - 1
        ? String.join("", last.levels().values())
        : "";
  }

  /**
   * The last side that is short enough, if another is left for the rows; otherwise the very last.
   */
  private int across() {
    List<Integer> varied = varied();
    return varied.stream()
        .filter(side -> varied.size() > 1 && side != merged)
        .filter(side -> sides.get(side).levels().size() <= MOST_COLUMNS)
        .reduce((first, last) -> last)
        .orElse(sides.get(sides.size() - 1).levels().size() == 1 ? sides.size() - 1 : -1);
  }

  private List<Integer> varied() {
    return IntStream.range(0, sides.size())
        .filter(side -> sides.get(side).levels().size() != 1 || side < sides.size() - 1)
        .boxed()
        .toList();
  }

  TextTable table(Favour favour, String blank) {
    int across = across();
    List<Integer> down = varied().stream().filter(side -> side != across).toList();
    if (down.isEmpty() && across >= 0) {
      return table(List.of(across), -1, favour, blank);
    }
    return table(down, across, favour, blank);
  }

  private TextTable table(List<Integer> down, int across, Favour favour, String blank) {
    TextTable table = new TextTable();
    down.forEach(side -> table.words(sides.get(side).heading()));
    Map<Integer, String> top = across < 0 ? Map.of(0, "") : sides.get(across).levels();
    table
        .mayBreakAfterThese()
        .figures(top.values().toArray(String[]::new))
        .spanning(across < 0 ? "" : sides.get(across).heading());
    Map<Integer, Double> largest = largest();
    for (List<Integer> place : places(down)) {
      List<String> row = new ArrayList<>();
      down.forEach(side -> row.add(sides.get(side).levels().get(place.get(side))));
      Map<Integer, TextTable.Shade> shades = new LinkedHashMap<>();
      for (int level : top.keySet()) {
        if (across >= 0) {
          place.set(across, level);
        }
        Cell cell = cells.get(place);
        blanks |= cell == null;
        if (cell != null && !cell.inWords()) {
          double scale = largest.getOrDefault(place.get(place.size() - 1), 1.0);
          shades.put(row.size(), shade(cell.figure(), scale, favour));
        }
        row.add(cell == null ? blank : cell.text());
      }
      table.row(row);
      shades.forEach(table::shade);
    }
    return table;
  }

  /** The size of each measure's largest figure. */
  private Map<Integer, Double> largest() {
    return cells.entrySet().stream()
        .collect(
            Collectors.toMap(
                cell -> cell.getKey().get(cell.getKey().size() - 1),
                cell -> Math.abs(cell.getValue().figure().value()),
                Math::max));
  }

  /** An amount below zero counts the other way. Among such amounts, more is better unless told. */
  private TextTable.Shade shade(IntervalEstimate figure, double largest, Favour favour) {
    if (figure.unit() == IntervalEstimate.Unit.CHANCE) {
      return new TextTable.Shade(favour, figure.value());
    }
    Favour way = favour;
    if (figure.value() < 0) {
      way = favour == Favour.LOSS ? Favour.GAIN : Favour.LOSS;
    } else if (signed && favour == Favour.NEITHER) {
      way = Favour.GAIN;
    }
    return new TextTable.Shade(way, largest == 0 ? 0 : Math.abs(figure.value()) / largest);
  }

  /** A place for each line. The sides that don't go down the left stand at their first level. */
  private List<List<Integer>> places(List<Integer> down) {
    List<List<Integer>> places = List.of(List.of());
    for (int side = 0; side < sides.size(); side++) {
      List<List<Integer>> longer = new ArrayList<>();
      long count = down.contains(side) ? Long.MAX_VALUE : 1;
      for (List<Integer> place : places) {
        for (int level : sides.get(side).levels().keySet().stream().limit(count).toList()) {
          List<Integer> next = new ArrayList<>(place);
          next.add(level);
          longer.add(next);
        }
      }
      cutShort |= longer.size() > MOST_ROWS;
      places = longer.subList(0, Math.min(longer.size(), MOST_ROWS));
    }
    return places;
  }
}
