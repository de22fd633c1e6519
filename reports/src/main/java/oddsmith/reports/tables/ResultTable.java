package oddsmith.reports.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.wording.Labels;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.aggregate.AggregateFunctions;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.Row;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.sorting.Sort;

/**
 * Figures of one kind as a tidy Tablesaw table (Wickham, "Tidy Data", 2014): a row for each figure,
 * with its level in each factor, its value and its interval. Rows are sorted by their levels. A
 * figure that no trial reached has no row. A figure's levels are its <em>place</em>.
 */
public final class ResultTable {
  private static final String VALUE = "value";
  private static final String LOW = "low";
  private static final String HIGH = "high";
  private static final String EXACT = "exact";
  private static final String UNIT = "unit";
  private static final String UNVARIED = "unvaried";
  private static final List<IntervalEstimate.Unit> UNITS = List.of(IntervalEstimate.Unit.values());

  /** Tablesaw has no column of fractions, so this one holds indexes into {@link #fractions}. */
  private static final String FRACTION = "fraction";

  private final String quantity;
  private final List<Factor> factors;

  /** Its first columns are the factors, in order, and hold the indexes of their levels. */
  private final Table rows;

  private final List<@Nullable BigFraction> fractions;
  private volatile @Nullable Map<List<Integer>, IntervalEstimate> cells;

  /**
   * Puts figures in a table.
   *
   * @param quantity what the figures are: "Chance of arriving"
   * @param figures by their places
   */
  public ResultTable(
      String quantity, List<Factor> factors, Map<List<Integer>, IntervalEstimate> figures) {
    this(
        quantity,
        factors,
        tabulate(factors.size(), figures),
        figures.values().stream().map(IntervalEstimate::fraction).toList());
  }

  private ResultTable(
      String quantity, List<Factor> factors, Table rows, List<@Nullable BigFraction> fractions) {
    this.quantity = quantity;
    this.factors = List.copyOf(factors);
    this.fractions = fractions;
    String[] names = new String[rank()];
    for (int f = 0; f < rank(); f++) {
      names[f] = rows.column(f).setName("factor " + f).name();
    }
    this.rows = rank() == 0 ? rows : rows.sortAscendingOn(names);
  }

  private static Table tabulate(int rank, Map<List<Integer>, IntervalEstimate> figures) {
    Table rows = Table.create();
    for (int f = 0; f < rank; f++) {
      int factor = f;
      IntStream levels = figures.keySet().stream().mapToInt(place -> place.get(factor));
      rows.addColumns(IntColumn.create("factor " + f, levels));
    }
    Collection<IntervalEstimate> all = figures.values();
    return rows.addColumns(
        DoubleColumn.create(VALUE, all.stream().mapToDouble(IntervalEstimate::value)),
        DoubleColumn.create(LOW, all.stream().mapToDouble(IntervalEstimate::low)),
        DoubleColumn.create(HIGH, all.stream().mapToDouble(IntervalEstimate::high)),
        BooleanColumn.create(EXACT, all.stream().map(IntervalEstimate::exact)),
        IntColumn.create(UNIT, all.stream().mapToInt(one -> UNITS.indexOf(one.unit()))),
        IntColumn.indexColumn(FRACTION, all.size(), 0),
        LongColumn.create(UNVARIED, all.stream().mapToLong(IntervalEstimate::unvaried)));
  }

  /** Takes the rows as its own, so they must be a copy. */
  private ResultTable with(List<Factor> others, Table changed) {
    return new ResultTable(quantity, others, changed, fractions);
  }

  public String quantity() {
    return quantity;
  }

  public List<Factor> factors() {
    return factors;
  }

  public Factor factor(int which) {
    return factors.get(which);
  }

  /** How many factors there are. */
  public int rank() {
    return factors.size();
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  public IntervalEstimate.Unit unit() {
    return isEmpty() ? IntervalEstimate.Unit.AMOUNT : estimate(0).unit();
  }

  public boolean isExact() {
    return rows.booleanColumn(EXACT).countFalse() == 0;
  }

  /** The figures by their places, in order. */
  public Map<List<Integer>, IntervalEstimate> cells() {
    Map<List<Integer>, IntervalEstimate> indexed = cells;
    if (indexed == null) {
      Map<List<Integer>, IntervalEstimate> read = new LinkedHashMap<>();
      for (int row = 0; row < rows.rowCount(); row++) {
        read.put(place(rows, row, rank()), estimate(row));
      }
      indexed = Collections.unmodifiableMap(read);
      cells = indexed;
    }
    return indexed;
  }

  public Optional<IntervalEstimate> at(Integer... place) {
    return Optional.ofNullable(cells().get(List.of(place)));
  }

  private static List<Integer> place(Table table, int row, int rank) {
    return IntStream.range(0, rank).mapToObj(f -> table.intColumn(f).getInt(row)).toList();
  }

  private IntervalEstimate estimate(int row) {
    int first = rank();
    return new IntervalEstimate(
        UNITS.get(rows.intColumn(first + 4).getInt(row)),
        rows.doubleColumn(first).getDouble(row),
        rows.doubleColumn(first + 1).getDouble(row),
        rows.doubleColumn(first + 2).getDouble(row),
        rows.booleanColumn(first + 3).get(row),
        fractions.get(rows.intColumn(first + 5).getInt(row)),
        rows.longColumn(first + 6).getLong(row));
  }

  /** For a table of one factor: the value at each level, or not a number where there is none. */
  public double[] values() {
    return byLevel(VALUE);
  }

  /** As {@link #values}, for the low end of each interval. */
  public double[] lows() {
    return byLevel(LOW);
  }

  /** As {@link #values}, for the high end. */
  public double[] highs() {
    return byLevel(HIGH);
  }

  private double[] byLevel(String column) {
    double[] numbers = new double[factor(0).size()];
    Arrays.fill(numbers, Double.NaN);
    rows.forEach(row -> numbers[row.getInt(0)] = row.getDouble(column));
    return numbers;
  }

  /** Every value, and both ends of every interval. */
  public DoubleStream ends() {
    return Stream.of(LOW, VALUE, HIGH)
        .flatMapToDouble(name -> Arrays.stream(rows.doubleColumn(name).asDoubleArray()));
  }

  /** The levels of a factor that have a figure other than zero, in order. */
  public List<Integer> levelsNotZero(int which) {
    Table notZero = rows.where(rows.doubleColumn(VALUE).isNotEqualTo(0));
    return notZero.intColumn(which).unique().asList().stream().sorted().toList();
  }

  /** The figures above zero. */
  public ResultTable positive() {
    return with(factors, rows.where(rows.doubleColumn(VALUE).isPositive()));
  }

  /** The figures below zero. */
  public ResultTable negative() {
    return with(factors, rows.where(rows.doubleColumn(VALUE).isNegative()));
  }

  /** The part where the first factors have these levels, without those factors. */
  public ResultTable slice(List<Integer> start) {
    ResultTable part = this;
    for (int level : start) {
      part = part.fixing(0, level);
    }
    return part;
  }

  /** The part where the last factor has this level, without that factor. */
  public ResultTable series(int level) {
    return fixing(rank() - 1, level);
  }

  private ResultTable fixing(int which, int level) {
    List<Factor> others = new ArrayList<>(factors);
    others.remove(which);
    return with(others, rows.where(rows.intColumn(which).isEqualTo(level)).removeColumns(which));
  }

  /** The factors in another order. One left out must have a single level. */
  public ResultTable arranged(List<Integer> order) {
    List<String> names = rows.columnNames();
    String[] columns =
        Stream.concat(order.stream().map(names::get), names.stream().skip(rank()))
            .toArray(String[]::new);
    return with(order.stream().map(factors::get).toList(), rows.selectColumns(columns));
  }

  /** With one factor moved to the end. */
  public ResultTable withLast(int which) {
    return arranged(
        join(IntStream.range(0, rank()).filter(f -> f != which).boxed().toList(), which));
  }

  /** With an unnamed factor of one level put in at this position. */
  public ResultTable padded(int at) {
    List<Factor> more = new ArrayList<>(factors);
    more.add(at, Factor.NONE);
    return with(more, rows.copy().insertColumn(at, IntColumn.create("", new int[rows.rowCount()])));
  }

  /** Without the factors that have a single level, but with one at least. */
  public ResultTable squeezed() {
    List<Integer> varied =
        IntStream.range(0, rank()).filter(f -> factor(f).size() > 1).boxed().toList();
    int named =
        IntStream.range(0, rank()).filter(f -> !factor(f).equals(Factor.NONE)).max().orElse(0);
    return arranged(varied.isEmpty() ? List.of(named) : varied);
  }

  /** Only these levels of one factor, in the order given. */
  public ResultTable keeping(int which, List<Integer> levels) {
    int[] renumbered = new int[factor(which).size()];
    Arrays.fill(renumbered, -1);
    IntStream.range(0, levels.size()).forEach(to -> renumbered[levels.get(to)] = to);
    IntColumn recoded = rows.intColumn(which).map(level -> renumbered[level]);
    List<Factor> kept = new ArrayList<>(factors);
    kept.set(
        which, factor(which).withLevels(levels.stream().map(factor(which).levels()::get).toList()));
    return with(kept, rows.copy().replaceColumn(which, recoded).where(recoded.isNonNegative()));
  }

  /** With the levels of one factor in order of their mean figure, highest first. */
  public ResultTable ranked(int which) {
    Set<Integer> order = new LinkedHashSet<>();
    if (!isEmpty()) {
      Table means = rows.summarize(VALUE, AggregateFunctions.mean).by(rows.intColumn(which));
      means.column(1).setName(VALUE);
      Sort highestFirst =
          Sort.on(VALUE, Sort.Order.DESCEND).next(means.column(0).name(), Sort.Order.ASCEND);
      order.addAll(means.sortOn(highestFirst).intColumn(0).asList());
    }
    IntStream.range(0, factor(which).size()).forEach(order::add);
    return keeping(which, List.copyOf(order));
  }

  /** The sums over the last of several factors. They have no intervals. */
  public ResultTable totals() {
    int last = rank() - 1;
    Map<List<Integer>, IntervalEstimate> totals = new HashMap<>();
    if (!isEmpty()) {
      String[] by = rows.columnNames().subList(0, last).toArray(String[]::new);
      Table sums = rows.summarize(VALUE, AggregateFunctions.sum).by(by);
      for (int row = 0; row < sums.rowCount(); row++) {
        double sum = sums.doubleColumn(last).getDouble(row);
        totals.put(place(sums, row, last), IntervalEstimate.solved(unit(), sum));
      }
    }
    return new ResultTable(quantity, factors.subList(0, last), totals);
  }

  /** With the first few levels of the last factor, and then the total of the rest as one level. */
  public ResultTable lumping(int few, Factor.Level rest) {
    int last = rank() - 1;
    IntColumn levels = rows.intColumn(last);
    Map<List<Integer>, IntervalEstimate> figures =
        new HashMap<>(with(factors, rows.where(levels.isLessThan(few))).cells());
    with(factors, rows.where(levels.isGreaterThanOrEqualTo(few)))
        .totals()
        .cells()
        .forEach((place, total) -> figures.put(join(place, few), total));
    List<Factor.Level> named = new ArrayList<>(factor(last).levels().subList(0, few));
    named.add(rest);
    List<Factor> lumped = new ArrayList<>(factors);
    lumped.set(last, factor(last).withLevels(named));
    return new ResultTable(quantity, lumped, figures);
  }

  /**
   * The figures with the last factor across the top. There is a row for each of the first {@link
   * #places} of the other factors.
   */
  public List<List<Optional<IntervalEstimate>>> pivot(int mostRows) {
    int last = rank() - 1;
    Map<List<Integer>, Integer> lines = new HashMap<>();
    places(last, mostRows).forEach(place -> lines.put(place, lines.size()));
    IntColumn line = IntColumn.create("line");
    for (int row = 0; row < rows.rowCount(); row++) {
      line.append(lines.getOrDefault(place(rows, row, last), -1));
    }
    // Tablesaw pivots one number, so it is given the number of each figure's row.
    Table shown =
        Table.create(line, rows.column(last), IntColumn.indexColumn("row", line.size(), 0))
            .where(line.isNonNegative());
    Table wide =
        shown.pivot(
            shown.intColumn(0), shown.intColumn(1), shown.intColumn(2), AggregateFunctions.max);
    List<List<Optional<IntervalEstimate>>> pivot = new ArrayList<>();
    lines.forEach(
        (place, n) ->
            pivot.add(new ArrayList<>(Collections.nCopies(factor(last).size(), Optional.empty()))));
    for (Row row : wide) {
      for (int c = 1; c < wide.columnCount(); c++) {
        if (!Double.isNaN(row.getDouble(c))) {
          int level = Integer.parseInt(wide.column(c).name());
          pivot.get(row.getInt(0)).set(level, Optional.of(estimate((int) row.getDouble(c))));
        }
      }
    }
    return pivot;
  }

  /**
   * The table as users get it: the label of each level, then {@code value}, {@code low}, {@code
   * high} and {@code method}.
   */
  public Table labelled() {
    Table table = rows.selectColumns(VALUE, LOW, HIGH);
    table.addColumns(
        rows.booleanColumn(EXACT)
            .mapInto(
                exact -> exact ? "exact" : "sampled",
                StringColumn.create("method", rows.rowCount())));
    List<String> figures = table.columnNames();
    // A setting may be called `value` too, and the columns of figures keep their names.
    List<String> names =
        Labels.distinct(
            factors.stream()
                .map(factor -> Lettering.clean(factor.name()))
                .map(
                    name ->
                        figures.contains(name.toLowerCase(Locale.ROOT))
                            ? name + " (setting)"
                            : name)
                .toList());
    for (int f = 0; f < rank(); f++) {
      List<String> labels = factor(f).labels().stream().map(Lettering::clean).toList();
      StringColumn column = StringColumn.create(names.get(f), rows.rowCount());
      table.insertColumn(f, rows.intColumn(f).mapInto(labels::get, column));
    }
    return table;
  }

  /** The levels of the first factors in words: "Winter, Seat 2". */
  public String phrase(List<Integer> place) {
    return IntStream.range(0, place.size())
        .mapToObj(d -> factor(d).phrase(place.get(d)))
        .filter(words -> !words.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** The same within a sentence: "Winter and sailing target 4". */
  public String prose(List<Integer> place) {
    return Spelling.list(
        IntStream.range(0, place.size())
            .mapToObj(d -> factor(d).prose(place.get(d)))
            .filter(words -> !words.isEmpty())
            .toList(),
        "and");
  }

  /** Every combination of the levels of the first factors, in reading order, up to a limit. */
  public List<List<Integer>> places(int leading, int most) {
    return places(factors.subList(0, leading), most);
  }

  /** Every combination of levels, in reading order, up to a limit. */
  public static List<List<Integer>> places(List<Factor> factors, int most) {
    List<List<Integer>> places = List.of(List.of());
    for (Factor factor : factors) {
      places =
          places.stream()
              .flatMap(
                  start -> IntStream.range(0, factor.size()).mapToObj(level -> join(start, level)))
              .limit(most)
              .toList();
    }
    return places;
  }

  /** How many combinations the first factors have. */
  public long count(int leading) {
    return factors.stream().limit(leading).mapToLong(Factor::size).reduce(1, (a, b) -> a * b);
  }

  public static List<Integer> join(List<Integer> place, int level) {
    List<Integer> longer = new ArrayList<>(place);
    longer.add(level);
    return longer;
  }
}
