package oddsmith.engine.lower.build;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import oddsmith.engine.resolve.Builtins;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives the arms of an {@code if}, a chart or a {@code match} one type, and one place for their
 * value.
 */
public final class BranchJoiner {

  private final BuildContext build;
  private final IrBuilder code;

  public BranchJoiner(BuildContext build, IrBuilder code) {
    this.build = build;
    this.code = code;
  }

  /** What is wanted of an arm, given one before it. */
  public static ExpectedType hinted(ExpectedType want, Branch earlier) {
    return want.type() != null
        ? want
        : new ExpectedType(want.need(), Value.typeOf(earlier.value()));
  }

  /** The type that all the arms give, or null if they give none. */
  public @Nullable Type typeOf(List<Branch> arms, ExpectedType want, Span span) {
    Optional<Branch> silent =
        arms.stream().filter(arm -> arm.value().equals(Value.Absent.NOTHING)).findFirst();
    List<Branch> giving =
        arms.stream().filter(arm -> !(arm.value() instanceof Value.Absent)).toList();
    if (silent.isPresent()) {
      Optional<Branch> insistent =
          giving.stream().filter(arm -> !onlyActs(arm.written())).findFirst();
      if (want.need() == ExpectedType.Need.VALUE || insistent.isPresent()) {
        Diagnostic error =
            Diagnostic.error(
                silent.get().written().span(), "this gives no value, but one is needed here");
        throw new DiagnosticException(
            insistent
                .map(arm -> error.see(valueSpan(arm.written()), "since this one gives a value"))
                .orElse(error)
                .help("end it with a value, or let none of them give one"));
      }
      return null;
    }
    if (giving.isEmpty()) {
      return null;
    }
    List<Value> values = giving.stream().map(Branch::value).toList();
    Type type =
        want.type() != null && values.stream().allMatch(value -> fits(value, want.type()))
            ? want.type()
            : Conversions.common(values, span);
    // A setting can decide whether an arm gives a value at all, and so the room in a list.
    return type.isScalar() ? type : build.staging().note(span, type);
  }

  private static boolean fits(Value value, @Nullable Type type) {
    return value instanceof Value.AmbiguousMember ambiguous
        ? ambiguous.candidates().contains(type)
        : Objects.equals(Value.typeOf(value), type)
            || (type instanceof Type.ListType list
                && list.element().equals(Types.itemOf(Value.typeOf(value))));
  }

  /** Has each arm leave its value in one place, and gives that. */
  public Value join(List<Branch> arms, @Nullable Type type, Span span) {
    if (type == null) {
      return arms.stream().allMatch(arm -> arm.value().equals(Value.Absent.NEVER))
          ? Value.Absent.NEVER
          : Value.Absent.NOTHING;
    }
    Value slot = code.newSlot("", type, span);
    for (Branch arm : arms) {
      if (!(arm.value() instanceof Value.Absent)) {
        build.attempt(
            () ->
                arm.statements()
                    .addAll(
                        code.block(
                            () ->
                                code.fill(
                                    slot,
                                    Conversions.convert(
                                        code, arm.value(), type, valueSpan(arm.written()))))));
      }
    }
    return slot;
  }

  /** Whether the block's value, if any, is only that of a call made for what it does. */
  private static boolean onlyActs(StatementBlock block) {
    Expression last = lastExpression(block);
    if (last instanceof Expression.If choice) {
      return onlyActs(choice.then())
          && (choice.otherwise() == null || onlyActs(choice.otherwise()));
    }
    if (last instanceof Expression.Match match) {
      return match.rows().stream().allMatch(row -> onlyActs(row.body()));
    }
    return last == null || (last instanceof Expression.Call call && !Builtins.isCalledBy(call));
  }

  public static Span valueSpan(StatementBlock block) {
    Expression last = lastExpression(block);
    return last == null ? block.span() : last.span();
  }

  private static @Nullable Expression lastExpression(StatementBlock block) {
    List<Statement> statements = block.statements();
    return !statements.isEmpty()
            && statements.get(statements.size() - 1) instanceof Statement.Evaluate last
        ? last.value()
        : null;
  }
}
