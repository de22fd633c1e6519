package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.Template;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers {@code note}, {@code show} and {@code assert}, whose texts show values. */
final class MessageLowerer extends NodeLowerer {
  MessageLowerer(RoutineContext routine) {
    super(routine);
  }

  void note(Statement.Note note) {
    code.add(
        new Stmt.Traced(
            code.block(
                () -> {
                  List<Expr> values = new ArrayList<>();
                  TraceEvent.Wording wording = wording(note.text(), values);
                  code.add(
                      new Stmt.Log(
                          new TraceEvent(TraceEvent.Kind.NOTE, note.span(), wording), values));
                })));
  }

  /** Shows which card came out of a deck, since the die that chose it would mean nothing. */
  void drawn(Value card, String deck, Span span) {
    log(TraceEvent.Kind.DRAW, card, span, label -> label + " from " + deck);
  }

  /** Shows what an expression made of the dice that were rolled for it. */
  void reading(Value value, Span span) {
    log(TraceEvent.Kind.READING, value, span, label -> span.text() + " gives " + label);
  }

  void remark(String text, Span span) {
    TraceEvent event = new TraceEvent(TraceEvent.Kind.READING, span, values -> text);
    code.add(new Stmt.Traced(List.of(new Stmt.Log(event, List.of()))));
  }

  private void log(TraceEvent.Kind kind, Value value, Span span, Function<String, String> words) {
    Type type = value.type();
    if (type.size() <= TraceEvent.MOST_CELLS) {
      TraceEvent event =
          new TraceEvent(kind, span, cells -> words.apply(new Datum(type, cells).label()));
      code.add(
          new Stmt.Traced(
              code.block(() -> code.add(new Stmt.Log(event, code.cellsOf(value, span))))));
    }
  }

  /** The event is also how {@link Purity} knows of a choice, so every choice has one. */
  void chosen(String label, Value.Scalar seat, Value option, Span span) {
    Type type = option.type();
    Type seatType = seat.type();
    boolean shown = type.size() <= TraceEvent.MOST_CELLS;
    TraceEvent event =
        new TraceEvent(
            TraceEvent.Kind.CHOSEN,
            span,
            values ->
                Decision.seatLabel(seatType, values[0])
                    + " chooses "
                    + (shown
                        ? new Datum(type, Arrays.copyOfRange(values, 1, values.length)).label()
                        : "one")
                    + " ("
                    + label
                    + ")");
    code.add(
        new Stmt.Traced(
            code.block(
                () -> {
                  List<Expr> values = new ArrayList<>(List.of(seat.expr()));
                  values.addAll(shown ? code.cellsOf(option, span) : List.of());
                  code.add(new Stmt.Log(event, values));
                })));
  }

  void show(Statement.Show show) {
    code.add(new Stmt.Traced(code.block(() -> logShown(show))));
  }

  private void logShown(Statement.Show show) {
    Span span = show.span();
    Value value = harmless(show.value(), null);
    TraceEvent cell = new TraceEvent(TraceEvent.Kind.CELL, span, values -> "");
    Type type = value.type();
    if (value instanceof Value.Cells cells) {
      Place start = code.pin(cells.place());
      code.count(
          number(0),
          number(type.size() - 1),
          span,
          at ->
              code.add(
                  new Stmt.Log(
                      cell, List.of(FoldingBuilder.load(FoldingBuilder.after(start, at, span))))));
    } else {
      code.add(new Stmt.Log(cell, List.of(code.pin(value.expr()))));
    }
    List<Expr> values = new ArrayList<>();
    TraceEvent.Wording wording = wording(show.text(), values);
    Expression after = show.after();
    values.add(after == null ? number(0) : code.pin(harmless(after, Type.INT).expr()));
    code.add(new Stmt.Log(new TraceEvent(TraceEvent.Kind.SHOW, span, wording, type), values));
  }

  private Value harmless(Expression expression, @Nullable Type type) {
    Fragment fragment = code.apart(() -> routine.consulting(() -> routine.value(expression, type)));
    build.defer(() -> requireHarmless(fragment.statements(), expression.span()));
    return code.place(fragment);
  }

  void assertion(Statement.Assert assertion) {
    Expr holds = routine.condition(assertion.condition());
    Template text = assertion.text();
    code.branch(
        holds,
        List.of(),
        code.block(
            () -> {
              List<Expr> values = new ArrayList<>();
              TraceEvent.Wording wording =
                  text == null ? v -> assertion.condition().span().text() : wording(text, values);
              code.add(
                  new Stmt.Fail(
                      v ->
                          Diagnostic.error(
                              assertion.span(), "an assertion failed: " + wording.of(v)),
                      values));
            }));
  }

  /**
   * Works out the text's values, as cells added to the list, and gives what puts them into words.
   */
  private TraceEvent.Wording wording(Template template, List<Expr> cells) {
    List<Type> types = new ArrayList<>();
    for (Expression expression : template.values()) {
      Span span = expression.span();
      Value value = harmless(expression, null);
      Type type = value.type();
      if (cells.size() + type.size() > TraceEvent.MOST_CELLS) {
        throw new DiagnosticException(
            span, "a text can show at most " + TraceEvent.MOST_CELLS + " numbers");
      }
      types.add(type);
      cells.addAll(code.cellsOf(value, span));
    }
    return values -> {
      StringBuilder text = new StringBuilder(template.pieces().get(0));
      int at = 0;
      for (int i = 0; i < types.size(); i++) {
        Datum shown =
            new Datum(types.get(i), Arrays.copyOfRange(values, at, at + types.get(i).size()));
        text.append(shown.type().equals(Type.BOOL) ? shown.written() : shown.label())
            .append(template.pieces().get(i + 1));
        at += types.get(i).size();
      }
      return text.toString();
    };
  }

  private static void requireHarmless(List<Stmt> working, Span span) {
    Optional<String> harm = Purity.firstRoll(working).or(() -> Purity.firstChange(working));
    boolean setsVariable = Walk.any(working, statement -> setsVariable(Effects.of(statement)));
    if (harm.isPresent() || setsVariable) {
      throw new DiagnosticException(
          span,
          "a value in text may not roll dice or change anything, but "
              + harm.orElse("it changes a variable"),
          "work it out first with `let`, and show that");
    }
  }

  /** Whether a call writes to more than the cells that its result comes back in. */
  private static boolean setsVariable(Effects call) {
    return call.callees().stream()
        .anyMatch(callee -> call.writes().size() > (callee.givesBackCells() ? 1 : 0));
  }
}
