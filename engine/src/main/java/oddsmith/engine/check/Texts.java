package oddsmith.engine.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Event;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fold;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.ir.Writes;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.Template;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/** Lowers {@code note} and {@code assert}, whose texts show values. */
final class Texts {
  private static final int MOST_CELLS_SHOWN = 300;

  private final Body body;
  private final Code code;

  Texts(Body body) {
    this.body = body;
    this.code = body.code;
  }

  void note(Statement.Note note) {
    code.add(
        new Stmt.Traced(
            code.block(
                () -> {
                  List<Expr> values = new ArrayList<>();
                  Event.Wording wording = wording(note.text(), values);
                  code.add(new Stmt.Log(new Event(Event.Kind.NOTE, note.span(), wording), values));
                })));
  }

  void assertion(Statement.Assert assertion) {
    Expr holds = body.expressions.condition(assertion.condition());
    Template text = assertion.text();
    code.branch(
        holds,
        List.of(),
        code.block(
            () -> {
              List<Expr> values = new ArrayList<>();
              Event.Wording wording =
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
  private Event.Wording wording(Template template, List<Expr> cells) {
    List<Type> types = new ArrayList<>();
    for (Expression expression : template.values()) {
      Span span = expression.span();
      Fragment fragment = code.apart(() -> body.expressions.value(expression, null));
      body.checker.checkLast(() -> requireHarmless(fragment.statements(), span));
      Value value = code.place(fragment);
      Type type = Objects.requireNonNull(Value.typeOf(value));
      if (cells.size() + type.size() > MOST_CELLS_SHOWN) {
        throw Wording.mistake(span, "a text can show at most " + MOST_CELLS_SHOWN + " numbers");
      }
      types.add(type);
      if (value instanceof Value.Cells shown) {
        Place start = code.pin(shown.place());
        IntStream.range(0, type.size())
            .forEach(cell -> cells.add(Fold.load(Fold.after(start, Fold.number(cell), span))));
      } else {
        cells.add(code.pin(((Value.Scalar) value).expr()));
      }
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
    boolean setsVariable =
        Walk.any(
            working,
            statement ->
                (statement instanceof Stmt.Call call
                    && Writes.placesOf(call).size() > (call.routine().givesBackCells() ? 1 : 0)));
    if (harm.isPresent() || setsVariable) {
      throw Wording.mistake(
          span,
          "a value in text may not roll dice or change anything, but "
              + harm.orElse("it changes a variable"),
          "work it out first with `let`, and show that");
    }
  }
}
