package oddsmith.engine.ir;

import oddsmith.engine.source.BadInput;
import java.util.function.ToIntFunction;

/** Works out an expression that reads only variables and constant tables. */
public final class Evaluation {
  private Evaluation() {}

  /** The value, or a {@link BadInput} that says why there is none. */
  public static int of(Expr expr, ToIntFunction<Local> variables) {
    if (expr instanceof Expr.Const constant) {
      return constant.value();
    } else if (expr instanceof Local local) {
      return variables.applyAsInt(local);
    } else if (expr instanceof Expr.Load load) {
      return load.place().storage().constantAt(of(load.place().offset(), variables));
    } else if (expr instanceof Expr.Choose choose) {
      return of(of(choose.condition(), variables) != 0 ? choose.whenTrue() : choose.whenFalse(), variables);
    } else if (expr instanceof Expr.Bounded bounded) {
      int value = of(bounded.value(), variables);
      int low = of(bounded.low(), variables);
      int high = of(bounded.high(), variables);
      if (value < low || value > high) {
        throw new BadInput(bounded.fault().describe(value, low, high));
      }
      return value;
    }
    Expr.Binary binary = (Expr.Binary) expr;
    int left = of(binary.left(), variables);
    if (binary.op() == (left == 0 ? Op.AND : Op.OR)) {
      return left;
    }
    int right = of(binary.right(), variables);
    long result = binary.op().apply(left, right);
    if (!Op.fits(result)) {
      throw new BadInput(Faults.arithmetic(binary, left, right));
    }
    return (int) result;
  }
}
