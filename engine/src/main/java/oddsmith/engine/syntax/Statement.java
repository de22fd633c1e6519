package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** One step of a rule, as written. */
public sealed interface Statement {
  Span span();

  /** {@code let} or {@code var}. */
  record Let(
      Name name, boolean changeable, @Nullable TypeName type, @Nullable Expression value, Span span)
      implements Statement {}

  /** {@code =}, {@code +=} or {@code -=}. */
  record Assign(Expression target, String operator, Expression value, Span span)
      implements Statement {}

  /** A call, an {@code if}, a {@code match}, or the value of a block. */
  record Evaluate(Expression value, Span span) implements Statement {}

  /** {@code for}. */
  record For(Expression.Each each, StatementBlock body, Span span) implements Statement {}

  /** {@code repeat}. */
  record Repeat(Expression times, StatementBlock body, Span span) implements Statement {}

  /** {@code while}. */
  record While(Expression condition, StatementBlock body, Span span) implements Statement {}

  /** {@code break}. */
  record Break(Span span) implements Statement {}

  /** {@code continue}. */
  record Continue(Span span) implements Statement {}

  /** {@code return}. */
  record Return(@Nullable Expression value, Span span) implements Statement {}

  /** {@code assert}. */
  record Assert(Expression condition, @Nullable Template text, Span span) implements Statement {}

  /** {@code note}. */
  record Note(Template text, Span span) implements Statement {}

  /** {@code show}. */
  record Show(Expression value, @Nullable Expression after, Template text, Span span)
      implements Statement {}

  /** {@code luck}. */
  record Luck(List<Expression> keys, StatementBlock body, Span span) implements Statement {}

  /** {@code force}. */
  record Force(List<Expression> rolls, @Nullable Name rule, Span span) implements Statement {}

  /** {@code sort x in xs by score}. */
  record Sort(Name name, Expression items, Expression score, Span span) implements Statement {}

  /** {@code report}, with {@code =}, {@code +=} or {@code -=}. The label may be empty. */
  record Report(
      Name name, List<Expression> keys, String label, String operator, Expression value, Span span)
      implements Statement {}

  /** {@code goal highest won}. */
  record Aim(boolean highest, Name report, Span span) implements Statement {}

  /** {@code input}. */
  record Input(Declaration.Param param, Span span) implements Statement {}
}
