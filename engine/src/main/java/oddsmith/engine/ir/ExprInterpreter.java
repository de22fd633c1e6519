package oddsmith.engine.ir;

import java.util.function.ToIntFunction;
import oddsmith.engine.source.DiagnosticException;

/** A tree-walking interpreter of expressions, for use outside compiled trials. */
public final class ExprInterpreter implements Expr.Visitor<Integer> {
  /** Reads a cell. */
  @FunctionalInterface
  public interface Memory {
    int at(Storage storage, int offset);
  }

  private final ToIntFunction<Local> variables;
  private final Memory memory;

  public ExprInterpreter(ToIntFunction<Local> variables, Memory memory) {
    this.variables = variables;
    this.memory = memory;
  }

  /** The value, or a {@link DiagnosticException} that says why there is none. */
  public static int of(Expr expr, ToIntFunction<Local> variables, Memory memory) {
    return expr.accept(new ExprInterpreter(variables, memory));
  }

  @Override
  public Integer visitConst(Expr.Const e) {
    return e.value();
  }

  @Override
  public Integer visitLocal(Local e) {
    return variables.applyAsInt(e);
  }

  @Override
  public Integer visitLoad(Expr.Load e) {
    return memory.at(e.place().storage(), e.place().offset().accept(this));
  }

  @Override
  public Integer visitBinary(Expr.Binary e) {
    int left = e.left().accept(this);
    return isSettled(e, left) ? left : apply(e, left, e.right().accept(this));
  }

  /** Whether the left operand is the result, so that the right one is skipped. */
  public static boolean isSettled(Expr.Binary e, int left) {
    return e.op() == (left == 0 ? Op.AND : Op.OR);
  }

  /** The operation's result, or a {@link DiagnosticException} that says why there is none. */
  public static int apply(Expr.Binary e, int left, int right) {
    long result = e.op().apply(left, right);
    if (!Op.fits(result)) {
      throw new DiagnosticException(Faults.arithmetic(e, left, right));
    }
    return (int) result;
  }

  @Override
  public Integer visitSelect(Expr.Select e) {
    return (e.condition().accept(this) != 0 ? e.whenTrue() : e.whenFalse()).accept(this);
  }

  @Override
  public Integer visitRangeCheck(Expr.RangeCheck e) {
    return checked(e, e.value().accept(this), e.low().accept(this), e.high().accept(this));
  }

  /** The value, or the check's fault. */
  public static int checked(Expr.RangeCheck e, int value, int low, int high) {
    if (value < low || value > high) {
      throw new DiagnosticException(e.fault().describe(value, low, high));
    }
    return value;
  }
}
