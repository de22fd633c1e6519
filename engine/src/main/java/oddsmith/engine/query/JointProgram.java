package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.RoutineCopier;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.TrialValue;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A program that reports terms in place of its figures, so that the exact evaluator, which finds
 * one distribution for each report, answers questions about several. Each figure that is read is
 * kept in the state, and the terms are worked out when the trial ends.
 */
public final class JointProgram {
  /** A term at one star. */
  public record Column(MeasureTerm term, int star) {}

  /** The trials whose figure lies in this range or, with no range, that don't report it. */
  public record Slice(Figure by, @Nullable Range values) {}

  /** Where a figure is kept: whether it has been reported, and its value. */
  private record Shadow(Place reported, Place value) {}

  private final Span span;
  private final List<Report> reports = new ArrayList<>();
  private final Map<Figure, Shadow> shadows = new LinkedHashMap<>();
  private final List<Figure> kept = new ArrayList<>();
  private final List<List<Figure>> outputs = new ArrayList<>();
  private final Program program;

  /**
   * Reports the columns over the trials that meet the condition, and then over each slice of those.
   */
  public JointProgram(
      Program original, List<Column> columns, @Nullable Condition where, List<Slice> slices) {

    span = original.entry().span();
    // Best play needs its goal, which knows its report by number.
    boolean keepsReports = original.players().lookAhead();
    reports.addAll(keepsReports ? original.reports() : List.of());
    List<Stmt> selected = reportAll(columns);
    for (Slice slice : slices) {
      selected.add(when(isIn(slice), reportAll(columns)));
    }
    List<Stmt> ending = where == null ? selected : when(where, 0, selected);
    Routine entry =
        RoutineCopier.copy(
            original.entry(),
            routine -> {
              List<Stmt> body = shadowed(routine.body(), keepsReports);
              body.addAll(routine.equals(original.entry()) ? ending : List.of());
              return body;
            });
    program =
        new Program(
            original.packHash(),
            original.scenario(),
            original.title(),
            entry,
            List.copyOf(reports),
            original.settings(),
            original.settingsRead(),
            keepsReports ? original.goal() : null,
            original.players(),
            original.statics());
  }

  public Program program() {
    return program;
  }

  /**
   * The figure that every trial of a selection reports: 0 for all that are kept, then the slices.
   */
  public Figure kept(int selection) {
    return kept.get(selection);
  }

  /** The figure that holds the column at this place, over a selection. */
  public Figure output(int selection, int column) {
    return outputs.get(selection).get(column);
  }

  private List<Stmt> reportAll(List<Column> columns) {
    Figure all = newFigure(Query.KEPT, Type.BOOL, span);
    kept.add(all);
    List<Stmt> body =
        new ArrayList<>(List.of(new Stmt.ReportValue(all.report(), null, Expr.ONE, span)));
    List<Figure> figures = new ArrayList<>();
    for (Column column : columns) {
      MeasureTerm term = column.term();
      TrialValue value = term.value();
      Figure figure = newFigure(term.name(), value.type(), term.span());
      figures.add(figure);
      Stmt report =
          ifReached(
              value,
              column.star(),
              new Stmt.ReportValue(figure.report(), null, value.result(), term.span()));
      Condition given = term.given();
      body.add(
          given == null
              ? report
              : when(hasKey(column), when(given, column.star(), List.of(report))));
    }
    outputs.add(figures);
    return body;
  }

  private Figure newFigure(String name, Type type, Span where) {
    reports.add(new Report(reports.size(), name, name, type, null, "", where));
    return new Figure(reports.get(reports.size() - 1), 0);
  }

  /** See {@link MeasureTerm#over}. */
  private Expr hasKey(Column column) {
    return column.term().reads().stream()
        .filter(FigureRef::hasStar)
        .map(read -> isReported(read, column.star()))
        .reduce((first, second) -> FoldingBuilder.binary(Op.OR, first, second, span))
        .orElse(Expr.ONE);
  }

  private Expr isIn(Slice slice) {
    Range values = slice.values();
    if (values == null) {
      return FoldingBuilder.not(isReported(slice.by()), span);
    }
    Expr within =
        FoldingBuilder.within(
            valueOf(slice.by()),
            FoldingBuilder.number(values.low()),
            FoldingBuilder.number(values.high()),
            span);
    return FoldingBuilder.binary(Op.AND, isReported(slice.by()), within, span);
  }

  private static Stmt when(Expr test, List<Stmt> body) {
    return new Stmt.If(test, body, List.of());
  }

  private List<Stmt> when(Condition condition, int star, List<Stmt> body) {
    Local holds = new Local("", Types.rangeOf(Type.BOOL));
    List<Stmt> all = decide(condition, true, star, holds);
    all.add(when(holds, body));
    return all;
  }

  /** Sets the variable to whether the condition is known to come out as wanted. */
  private List<Stmt> decide(Condition condition, boolean wanted, int star, Local known) {
    if (condition instanceof Condition.Not not) {
      return decide(not.operand(), !wanted, star, known);
    } else if (condition instanceof Condition.Reported test) {
      Expr reported = isReported(test.figure(), star);
      return new ArrayList<>(
          List.of(new Stmt.Assign(known, wanted ? reported : FoldingBuilder.not(reported, span))));
    } else if (condition instanceof Condition.Pair pair) {
      List<Stmt> body = decide(pair.left(), wanted, star, known);
      body.add(
          when(
              pair.both() == wanted ? known : FoldingBuilder.not(known, span),
              decide(pair.right(), wanted, star, known)));
      return body;
    }
    TrialValue truth = ((Condition.Test) condition).truth();
    Expr outcome = wanted ? truth.result() : FoldingBuilder.not(truth.result(), span);
    return new ArrayList<>(
        List.of(
            new Stmt.Assign(known, Expr.ZERO),
            ifReached(truth, star, new Stmt.Assign(known, outcome))));
  }

  /** Works the value out and uses it, if the trial has reported all that it reads. */
  private Stmt ifReached(TrialValue value, int star, Stmt use) {
    Expr reached = Expr.ONE;
    List<Stmt> body = new ArrayList<>();
    for (FigureRef read : value.reads()) {
      Optional<Figure> figure = read.at(star);
      if (figure.isEmpty()) {
        return when(Expr.ZERO, List.of());
      }
      reached = FoldingBuilder.binary(Op.AND, reached, isReported(figure.get()), span);
      body.add(new Stmt.Assign(value.inputs().get(body.size()), valueOf(figure.get())));
    }
    body.addAll(value.working());
    body.add(use);
    return when(reached, body);
  }

  private Expr isReported(FigureRef read, int star) {
    return read.at(star).map(this::isReported).orElse(Expr.ZERO);
  }

  private Expr isReported(Figure figure) {
    return new Expr.Load(shadowOf(figure).reported(), Types.rangeOf(Type.BOOL));
  }

  private Expr valueOf(Figure figure) {
    return new Expr.Load(shadowOf(figure).value(), Types.rangeOf(figure.report().type()));
  }

  private Shadow shadowOf(Figure figure) {
    return shadows.computeIfAbsent(
        figure,
        unused ->
            new Shadow(
                Place.startOf(
                    new Storage(figure.name() + " is reported", Storage.Kind.STATE, Type.BOOL)),
                Place.startOf(
                    new Storage(figure.name(), Storage.Kind.STATE, figure.report().type()))));
  }

  private List<Stmt> shadowed(List<Stmt> body, boolean keepsReports) {
    List<Stmt> changed = new ArrayList<>();
    for (Stmt statement : body) {
      if (!(statement instanceof Stmt.ReportValue report)) {
        changed.add(Rewrite.bodies(statement, inner -> shadowed(inner, keepsReports)));
        continue;
      }
      List<Stmt.Case> cases = new ArrayList<>();
      shadows.forEach(
          (figure, shadow) -> {
            if (figure.report().index() == report.report().index()) {
              cases.add(
                  new Stmt.Case(
                      List.of(Range.of(figure.key())),
                      List.of(
                          new Stmt.Store(shadow.reported(), Expr.ONE),
                          new Stmt.Store(shadow.value(), report.value()))));
            }
          });
      if (keepsReports) {
        changed.add(report);
      }
      if (!cases.isEmpty()) {
        changed.addAll(
            report.key() == null
                ? cases.get(0).body()
                : List.of(new Stmt.Switch(report.key(), cases, List.of())));
      }
    }
    return changed;
  }
}
