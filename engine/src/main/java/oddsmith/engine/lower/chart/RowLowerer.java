package oddsmith.engine.lower.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.Branch;
import oddsmith.engine.lower.build.BranchJoiner;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.Chart;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers the rows of one chart, table or match. */
public final class RowLowerer {
  /** The place of a row in its chart, and a roll that reads it. */
  public static final Type ROW_AND_ROLL = new Type.ArrayType(Type.INT, 2, null);

  private final Lowerer lowerer;
  private final BuildContext build;
  private final IrBuilder code;
  private final Scope scope;
  private final String owner;
  private final Span span;
  private final List<Branch> arms = new ArrayList<>();
  private @Nullable RowCoverage coverage;
  private @Nullable Fragment dice;
  private @Nullable FileResults fromFile;
  private final Set<Integer> rowsThatReadTheRoll = new HashSet<>();
  private Value.@Nullable Cells found;
  private @Nullable RowLowerer read;
  private boolean showsRows;
  private boolean countsRows;

  /** Starts on rows that errors will call {@code owner}, at this place. */
  public RowLowerer(Lowerer lowerer, String owner, Span span) {
    this.lowerer = lowerer;
    this.build = lowerer.build();
    this.code = lowerer.code();
    this.scope = lowerer.scope();
    this.owner = owner;
    this.span = span;
  }

  public Value match(Expression.Match match, ExpectedType want) {
    Fragment subject = code.apart(() -> lowerer.scalar(match.subject(), "what a `match` looks at"));
    return lower(subject, match.subject().span(), true, match.rows(), want);
  }

  public Value table(Value.Scalar key, List<Row> rows, ExpectedType want) {
    countsRows = true;
    return lower(new Fragment(List.of(), key), span, true, rows, want);
  }

  /** A chart's rows, after its own roll or else the one given. */
  public Value chart(Declaration.Chart chart, Value.@Nullable Scalar given, ExpectedType want) {
    showsRows = true;
    countsRows = true;
    fromFile = new FileResults(lowerer, chart);
    Fragment rolled = code.apart(() -> lowerer.scalar(chart.dice(), "a chart's roll"));
    dice = rolled;
    if (given == null) {
      return lower(rolled, chart.dice().span(), true, chart.rows(), want);
    }
    if (!given.type().equals(Value.typeOf(rolled.value()))) {
      throw new DiagnosticException(
          chart.dice().span(), "`.at` needs a chart that is rolled on numbers");
    }
    return lower(
        new Fragment(rolled.statements(), given), chart.dice().span(), false, chart.rows(), want);
  }

  /** Rolls on a chart, and gives {@link #ROW_AND_ROLL} without playing the row. */
  public Value rowAndRoll(Declaration.Chart chart, @Nullable RowLowerer rowsForAt) {
    Value.Cells cells = (Value.Cells) code.newSlot("", ROW_AND_ROLL, span);
    found = cells;
    read = rowsForAt;
    Fragment rolled = code.apart(() -> lowerer.scalar(chart.dice(), "a chart's roll"));
    lower(rolled, chart.dice().span(), true, chart.rows(), ExpectedType.NOTHING);
    return cells;
  }

  private Branch finding(Row row, Expr rolled, Value.Cells cells) {
    int index = arms.size();
    Expr roll = read == null ? rolled : read.standIn(index).orElse(rolled);
    Sequence pair = new Sequence(cells, code, span);
    List<Stmt> stores = new ArrayList<>();
    stores.add(new Stmt.Store(pair.placeOf(Expr.ONE), new Expr.Const(index)));
    stores.add(new Stmt.Store(pair.placeOf(new Expr.Const(2)), roll));
    TraceEvent event =
        new TraceEvent(
            TraceEvent.Kind.READING, row.span(), v -> v[0] + " is on the row for " + v[1]);
    Expr differs = FoldingBuilder.binary(Op.NOT_EQUAL, rolled, roll, span);
    Runnable explain = () -> code.add(new Stmt.Log(event, List.of(rolled, roll)));
    stores.add(new Stmt.Traced(code.block(() -> code.when(differs, explain))));
    return new Branch(row.body(), stores, Value.Absent.NOTHING);
  }

  /** One roll for all of a row's, if the row can't tell them apart. It saves exact states. */
  private Optional<Expr> standIn(int row) {
    if (coverage == null || rowsThatReadTheRoll.contains(row)) {
      return Optional.empty();
    }
    return coverage.ownRoll(row).map(Expr.Const::new);
  }

  private Value lower(
      Fragment subject, Span subjectSpan, boolean rollsIt, List<Row> rows, ExpectedType want) {
    Value.Scalar given = (Value.Scalar) subject.value();
    if (rollsIt) {
      code.addAll(subject.statements());
    }
    Value.Scalar held = new Value.Scalar(given.type(), code.pin(given.expr()));
    if (rows.isEmpty()) {
      throw new DiagnosticException(span, owner + " has no rows");
    }
    RowHeads heads = new RowHeads(lowerer, held.type(), rows);
    for (Row row : rows) {
      ExpectedType hinted =
          arms.stream()
              .filter(arm -> Value.typeOf(arm.value()) != null)
              .findFirst()
              .map(arm -> BranchJoiner.hinted(want, arm))
              .orElse(want);
      arms.add(scope.inner(() -> arm(row, held, hinted)));
    }
    if (!heads.isSound()) {
      throw new AlreadyReported();
    }
    BranchJoiner branches = new BranchJoiner(build, code);
    Value value = branches.join(arms, branches.typeOf(arms, want, span), span);
    Routine roll = null;
    Fragment rolled = rollsIt ? subject : Objects.requireNonNull(dice);
    boolean checked = rollsIt || build.isLinting();
    if (checked && !rolled.statements().isEmpty()) {
      roll = Purity.closed(rolled.statements(), rolled.value().expr(), subjectSpan).orElse(null);
    }
    RowCoverage covered = new RowCoverage(owner, span, held.type(), rows);
    List<List<Stmt>> bodies = arms.stream().map(Branch::statements).toList();
    Optional<List<List<Range>>> fixed = heads.fixed();
    if (fixed.isPresent()) {
      coverage = covered;
      covered.fill(fixed.get(), PossibleRolls.digitsOf(subject.statements(), subjectSpan));
      // With settings open the rolls are unknown, and each folded program has had this check.
      if (checked && !build.staging().isOpening()) {
        PossibleRolls.check(covered, rolled, roll, showsRows, rollsIt, build);
      }
      if (!rollsIt) {
        covered.refuseOverlaps(held.expr(), code);
      }
      code.add(covered.asSwitch(held.expr(), bodies));
    } else {
      heads.testInTurn(held.expr(), bodies, covered);
    }
    if (Value.typeOf(value) != null && rows.stream().allMatch(this::isTraced)) {
      code.log(TraceEvent.Kind.RESULT, span, "", value);
    }
    return value;
  }

  private boolean isTraced(Row row) {
    return showsRows || !row.label().isEmpty();
  }

  private Branch arm(Row row, Value.Scalar subject, ExpectedType want) {
    if (found != null) {
      return finding(row, subject.expr(), found);
    }
    boolean rollIsFree = !lowerer.isDeclared("roll");
    if (showsRows && rollIsFree) {
      scope.declare(new Name("roll", span), subject, Scope.Role.FIXED);
    }
    Branch arm =
        row.source() == null
            ? lowerer.arm(row.body(), want)
            : Objects.requireNonNull(fromFile).arm(row, want);
    if (showsRows && reads(arm, subject.expr())) {
      rowsThatReadTheRoll.add(arms.size());
    }
    if (countsRows) {
      arm.statements().addAll(0, code.block(() -> lowerer.probe(row.span())));
    }
    if (isTraced(row)) {
      String label = row.label().isEmpty() ? row.span().text() : row.label();
      arm.statements()
          .addAll(0, code.block(() -> code.log(TraceEvent.Kind.ROW, row.span(), label, subject)));
    }
    return arm;
  }

  private static boolean reads(Branch arm, Expr roll) {
    Set<Expr> parts = Collections.newSetFromMap(new IdentityHashMap<>());
    Walk.expressions(arm.statements(), parts::add);
    if (arm.value() instanceof Value.Scalar scalar) {
      Walk.parts(scalar.expr(), parts::add);
    } else if (arm.value() instanceof Value.Cells cells) {
      Walk.parts(cells.place().offset(), parts::add);
    }
    return parts.contains(roll);
  }

  /** The value for each member of the key, if every row is a fixed value with no label to trace. */
  public Optional<Datum> fixedValues(Type.ArrayType type) {
    if (coverage == null || !build.isSound()) {
      return Optional.empty();
    }
    int size = type.element().size();
    int[] cells = new int[type.size()];
    for (int member = 0; member < type.length(); member++) {
      int row = coverage.rowOf(member);
      Optional<Datum> value =
          row < 0 || arms.get(row).statements().size() > 1
              ? Optional.empty()
              : Value.known(arms.get(row).value());
      if (value.isEmpty() || !value.get().type().equals(type.element())) {
        return Optional.empty();
      }
      System.arraycopy(value.get().cells(), 0, cells, member * size, size);
    }
    return Optional.of(new Datum(type, cells));
  }

  /** Refuses a roll for {@code .at} that is sure to be possible, and has no row. */
  public void checkReading(Fragment roll, Span use) {
    if (coverage != null) {
      PossibleRolls.checkReading(coverage, roll, use, build);
    }
  }

  /** What is left of a row's head. */
  private String headOf(List<Range> ranges) {
    Type type = Objects.requireNonNull(dice).value().type();
    Stream<String> parts =
        type.equals(Type.INT)
            ? ranges.stream().map(Range::toString)
            : ranges.stream()
                .flatMapToInt(range -> IntStream.rangeClosed(range.low(), range.high()))
                .mapToObj(value -> new Datum(type, value).written());
    return parts.collect(Collectors.joining(", "));
  }

  /** An extension's rows are printed among the others, by their rolls. */
  private static int place(Chart.Row row) {
    return row.head().equals("else") || row.ranges().isEmpty()
        ? Integer.MAX_VALUE
        : row.ranges().get(0).low();
  }

  /** The chart as a handout shows it. Takes the types of its scalar parameters. */
  public Chart asPrinted(String name, Declaration.Chart chart, Map<Local, Type> parameters) {
    List<Chart.Row> printed = new ArrayList<>();
    List<List<Range>> ranges = coverage == null ? null : coverage.rangesByRow();
    for (int i = 0; i < arms.size(); i++) {
      Row row = chart.rows().get(i);
      String result =
          Value.known(arms.get(i).value()).map(Datum::label).orElse(row.body().span().text());
      String head = row.source() == null ? row.span().text() : FileResults.head(row);
      List<Range> own = ranges == null ? List.of() : ranges.get(i);
      boolean replaced = coverage != null && coverage.isReplaced(i);
      if (!replaced || !own.isEmpty()) {
        printed.add(
            new Chart.Row(replaced ? headOf(own) : head, own, row.label(), result, row.span()));
      }
    }
    if (ranges != null && chart.rows().stream().anyMatch(row -> row.layer() > 0)) {
      printed.sort(Comparator.comparingInt(RowLowerer::place));
    }
    List<Chart.Roll> rolls =
        ChartRolls.of(Objects.requireNonNull(dice), parameters, chart.dice().span());
    return new Chart(
        name, chart.title(), chart.dice().span().text(), dice.value().type(), rolls, printed, span);
  }
}
