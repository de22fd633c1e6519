package oddsmith.engine.optimiser;

import java.util.HashMap;
import java.util.Map;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import org.jspecify.annotations.Nullable;

/** A constant plus multiples of variables, so that two ways of writing an offset compare equal. */
record LinearForm(Map<Local, Integer> terms, int constant) {
  /** Null unless the expression has that form. A variable stands for its definition, if given. */
  static @Nullable LinearForm of(Expr expr, Map<Local, LinearForm> definitions) {
    if (expr instanceof Expr.Const number) {
      return new LinearForm(Map.of(), number.value());
    } else if (expr instanceof Local local) {
      return definitions.getOrDefault(local, new LinearForm(Map.of(local, 1), 0));
    } else if (expr instanceof Expr.Binary e
        && (e.op() == Op.SAFE_ADD || e.op() == Op.SAFE_MULTIPLY)) {
      LinearForm left = of(e.left(), definitions);
      LinearForm right = of(e.right(), definitions);
      if (left != null && right != null && e.op() == Op.SAFE_ADD) {
        return left.plus(right);
      } else if (left != null && right != null && right.terms.isEmpty()) {
        return left.times(right.constant);
      }
    }
    return null;
  }

  private LinearForm plus(LinearForm other) {
    Map<Local, Integer> sum = new HashMap<>(terms);
    other.terms.forEach((local, factor) -> sum.merge(local, factor, Integer::sum));
    return new LinearForm(sum, constant + other.constant);
  }

  private LinearForm times(int factor) {
    Map<Local, Integer> product = new HashMap<>(terms);
    product.replaceAll((local, old) -> old * factor);
    return new LinearForm(product, constant * factor);
  }
}
