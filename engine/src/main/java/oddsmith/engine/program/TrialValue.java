package oddsmith.engine.program;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprInterpreter;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/**
 * A value worked out from one trial's reports, such as {@code a - b}. It is IR, which the exact
 * evaluator runs at the end of the scenario, and is compiled to closures for sampled trials.
 */
public final class TrialValue {
  private final List<FigureRef> reads;
  private final List<Local> inputs;
  private final List<Stmt> working;
  private final Expr result;
  private final Type type;
  private final Map<Local, Integer> slots = new HashMap<>();
  private final ToIntFunction<int[]> compiled;

  /**
   * Makes a value.
   *
   * @param inputs a variable for each figure read
   * @param working assignments and branches, which come before the result
   */
  public TrialValue(
      List<FigureRef> reads, List<Local> inputs, List<Stmt> working, Expr result, Type type) {
    this.reads = List.copyOf(reads);
    this.inputs = List.copyOf(inputs);
    this.working = List.copyOf(working);
    this.result = result;
    this.type = type;
    inputs.forEach(this::slot);
    Consumer<int[]> steps = compile(working);
    ToIntFunction<int[]> last = result.accept(new Closures());
    compiled =
        working.isEmpty()
            ? last
            : frame -> {
              steps.accept(frame);
              return last.applyAsInt(frame);
            };
  }

  /** The figure itself. */
  public static TrialValue of(FigureRef figure) {
    Local input = new Local("", Range.ALL);
    return new TrialValue(
        List.of(figure), List.of(input), List.of(), input, figure.report().type());
  }

  /** True in every trial that reports the figure. */
  public static TrialValue presenceOf(FigureRef figure) {
    return new TrialValue(
        List.of(figure), List.of(new Local("", Range.ALL)), List.of(), Expr.ONE, Type.BOOL);
  }

  public List<FigureRef> reads() {
    return reads;
  }

  public List<Local> inputs() {
    return inputs;
  }

  public List<Stmt> working() {
    return working;
  }

  public Expr result() {
    return result;
  }

  public Type type() {
    return type;
  }

  /** Whether it is one figure, unchanged. */
  public boolean isBare() {
    return inputs.size() == 1 && result.equals(inputs.get(0));
  }

  /** For a value that reads one figure: what it comes to where that has this value. */
  public int given(int only) {
    int[] frame = new int[slots.size()];
    frame[0] = only;
    return compiled.applyAsInt(frame);
  }

  /**
   * The value in each row of these columns, or {@link Condition#UNREACHED} where the row lacks a
   * figure that it reads. It allocates nothing, and so serves one thread.
   */
  public IntToLongFunction over(Function<FigureRef, long[]> columns) {
    long[][] cells = reads.stream().map(columns).toArray(long[][]::new);
    if (isBare()) {
      long[] only = cells[0];
      return row -> only[row];
    }
    int[] frame = new int[slots.size()];
    return row -> {
      for (int input = 0; input < cells.length; input++) {
        if (cells[input][row] == Condition.UNREACHED) {
          return Condition.UNREACHED;
        }
        frame[input] = (int) cells[input][row];
      }
      return compiled.applyAsInt(frame);
    };
  }

  private int slot(Local local) {
    return slots.computeIfAbsent(local, unused -> slots.size());
  }

  private Consumer<int[]> compile(List<Stmt> body) {
    List<Consumer<int[]>> steps = body.stream().map(this::compile).toList();
    return frame -> {
      for (int step = 0; step < steps.size(); step++) {
        steps.get(step).accept(frame);
      }
    };
  }

  private Consumer<int[]> compile(Stmt statement) {
    if (statement instanceof Stmt.If branch) {
      ToIntFunction<int[]> test = branch.condition().accept(new Closures());
      Consumer<int[]> then = compile(branch.then());
      Consumer<int[]> otherwise = compile(branch.otherwise());
      return frame -> (test.applyAsInt(frame) != 0 ? then : otherwise).accept(frame);
    }
    Stmt.Assign assign = (Stmt.Assign) statement;
    ToIntFunction<int[]> value = assign.value().accept(new Closures());
    int target = slot(assign.target());
    return frame -> frame[target] = value.applyAsInt(frame);
  }

  private final class Closures implements Expr.Visitor<ToIntFunction<int[]>> {
    @Override
    public ToIntFunction<int[]> visitConst(Expr.Const e) {
      int value = e.value();
      return frame -> value;
    }

    @Override
    public ToIntFunction<int[]> visitLocal(Local e) {
      int slot = slot(e);
      return frame -> frame[slot];
    }

    @Override
    public ToIntFunction<int[]> visitLoad(Expr.Load e) {
      ToIntFunction<int[]> offset = e.place().offset().accept(this);
      return frame -> e.place().storage().constantAt(offset.applyAsInt(frame));
    }

    @Override
    public ToIntFunction<int[]> visitBinary(Expr.Binary e) {
      ToIntFunction<int[]> left = e.left().accept(this);
      ToIntFunction<int[]> right = e.right().accept(this);
      return frame -> {
        int first = left.applyAsInt(frame);
        return ExprInterpreter.isSettled(e, first)
            ? first
            : ExprInterpreter.apply(e, first, right.applyAsInt(frame));
      };
    }

    @Override
    public ToIntFunction<int[]> visitSelect(Expr.Select e) {
      ToIntFunction<int[]> test = e.condition().accept(this);
      ToIntFunction<int[]> yes = e.whenTrue().accept(this);
      ToIntFunction<int[]> no = e.whenFalse().accept(this);
      return frame -> (test.applyAsInt(frame) != 0 ? yes : no).applyAsInt(frame);
    }

    @Override
    public ToIntFunction<int[]> visitRangeCheck(Expr.RangeCheck e) {
      ToIntFunction<int[]> value = e.value().accept(this);
      ToIntFunction<int[]> low = e.low().accept(this);
      ToIntFunction<int[]> high = e.high().accept(this);
      return frame ->
          ExprInterpreter.checked(
              e, value.applyAsInt(frame), low.applyAsInt(frame), high.applyAsInt(frame));
    }
  }
}
