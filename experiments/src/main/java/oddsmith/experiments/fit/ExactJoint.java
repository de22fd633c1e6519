package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.RoutineCopier;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Solves for several figures jointly. A first solution gives the values that each can take. The
 * program is then solved again with one more report: a mixed-radix number that has a digit for each
 * figure.
 */
final class ExactJoint {
  private final Program program;
  private final List<Figure> figures;
  private final Place code = Place.startOf(new Storage("", Storage.Kind.STATE, 1));

  /** For each figure, the value of each digit. Digit 0 is blank where a trial may not reach it. */
  private final List<List<Integer>> digits = new ArrayList<>();

  private final int[] strides;

  /** Added for a value that lay in the first solution's cut-off tail, so that it is dropped. */
  private final Place lost = Place.startOf(new Storage("", Storage.Kind.STATE, 1));

  private ExactJoint(Program program, List<Figure> figures, Solution apart) {
    this.program = program;
    this.figures = figures;
    this.strides = new int[figures.size()];
    long stride = 1;
    for (Figure figure : figures) {
      SortedMap<Integer, BigFraction> chances = chancesOf(apart, figure);
      List<Integer> values = new ArrayList<>(chances.keySet());
      if (missing(apart, chances) > 0) {
        values.add(0, JointTable.BLANK);
      }
      strides[digits.size()] = (int) stride;
      digits.add(values);
      stride *= values.size();
      if (stride > Integer.MAX_VALUE) {
        throw new Unsolvable(
            Diagnostic.error("the sheet's reports have too many combinations to solve together")
                .help("leave out `--exact` to sample them"));
      }
    }
  }

  /** It fails with {@link Unsolvable} where the joint odds are out of reach. */
  static JointTable of(Program program, List<Figure> figures, Effort effort) {
    Solution apart = ExactSolver.solve(program, effort);
    JointTable.Builder table = new JointTable.Builder(figures.size());
    if (figures.size() == 1) {
      SortedMap<Integer, BigFraction> chances = chancesOf(apart, figures.get(0));
      chances.forEach((value, chance) -> table.add(new int[] {value}, positive(chance)));
      if (missing(apart, chances) > 0) {
        table.add(new int[] {JointTable.BLANK}, missing(apart, chances));
      }
      return table.build();
    }
    ExactJoint joint = new ExactJoint(program, figures, apart);
    Span span = program.entry().span();
    Report together = new Report(program.reports().size(), "", "", Type.INT, null, "", span);
    chancesOf(ExactSolver.solve(joint.reporting(together), effort), new Figure(together, 0))
        .forEach((number, chance) -> table.add(joint.decoded(number), positive(chance)));
    return table.build();
  }

  private static SortedMap<Integer, BigFraction> chancesOf(Solution solution, Figure figure) {
    return solution.chances().getOrDefault(figure, Collections.emptySortedMap());
  }

  /** The chance that a trial ends without the figure. */
  private static double missing(Solution solution, SortedMap<Integer, BigFraction> chances) {
    double reached = chances.values().stream().mapToDouble(BigFraction::doubleValue).sum();
    // Summing long fractions is slow, so it is kept for where the decimals leave doubt.
    if (reached < 1 - 1e-9) {
      return 1 - reached;
    }
    BigFraction all = chances.values().stream().reduce(solution.unresolved(), BigFraction::add);
    return Math.max(0, BigFraction.ONE.subtract(all).doubleValue());
  }

  /** A chance too small for a double is still no impossibility. */
  private static double positive(BigFraction chance) {
    double value = chance.doubleValue();
    return value >= Double.MIN_NORMAL ? value : Double.MIN_NORMAL;
  }

  private int[] decoded(int number) {
    int[] values = new int[figures.size()];
    for (int column = 0; column < values.length; column++) {
      List<Integer> own = digits.get(column);
      values[column] = own.get(number / strides[column] % own.size());
    }
    return values;
  }

  private Program reporting(Report together) {
    Stmt last =
        new Stmt.If(
            new Expr.Load(lost),
            List.of(),
            List.of(new Stmt.ReportValue(together, null, new Expr.Load(code), together.span())));
    Routine entry =
        RoutineCopier.copy(
            program.entry(),
            routine -> {
              List<Stmt> body = coding(routine.body());
              if (routine.equals(program.entry())) {
                body.add(last);
              }
              return body;
            });
    List<Report> reports = new ArrayList<>(program.reports());
    reports.add(together);
    return new Program(
        program.packHash(),
        program.scenario(),
        program.title(),
        entry,
        reports,
        program.settings(),
        program.settingsRead(),
        program.goal(),
        program.players(),
        program.statics());
  }

  /** Each report adds its digit in place of being reported, but best play needs its goal. */
  private List<Stmt> coding(List<Stmt> body) {
    List<Stmt> coded = new ArrayList<>();
    for (Stmt statement : body) {
      if (!(statement instanceof Stmt.ReportValue report)) {
        coded.add(Rewrite.bodies(statement, this::coding));
        continue;
      }
      if (program.goal() != null && program.goal().report().index() == report.report().index()) {
        coded.add(report);
      }
      for (int column = 0; column < figures.size(); column++) {
        if (figures.get(column).report().index() == report.report().index()) {
          coded.add(addingDigit(report, column));
        }
      }
    }
    return coded;
  }

  private Stmt addingDigit(Stmt.ReportValue report, int column) {
    List<Stmt.Case> cases = new ArrayList<>();
    List<Integer> values = digits.get(column);
    for (int digit = 0; digit < values.size(); digit++) {
      Expr step = new Expr.Const(digit * strides[column]);
      Expr sum = new Expr.Binary(Op.ADD, new Expr.Load(code), step, report.span());
      cases.add(
          new Stmt.Case(List.of(Range.of(values.get(digit))), List.of(new Stmt.Store(code, sum))));
    }
    Stmt adding = new Stmt.Switch(report.value(), cases, List.of(new Stmt.Store(lost, Expr.ONE)));
    if (report.key() == null) {
      return adding;
    }
    Expr key = new Expr.Const(figures.get(column).key());
    return new Stmt.If(
        new Expr.Binary(Op.EQUAL, report.key(), key, report.span()), List.of(adding), List.of());
  }
}
