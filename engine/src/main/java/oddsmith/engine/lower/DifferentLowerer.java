package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.lower.chart.PossibleRolls;
import oddsmith.engine.lower.chart.RowLowerer;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/**
 * Lowers {@code different(n, ...)}, which rolls again on a repeat. What has come up is kept sorted,
 * so that the exact evaluator has a state for each set, and not for each order.
 */
final class DifferentLowerer extends NodeLowerer {
  private final Expression.Call call;
  private final Span span;
  private final PoolLowerer pools;

  DifferentLowerer(RoutineContext routine, Expression.Call call) {
    super(routine);
    this.call = call;
    this.span = call.span();
    this.pools = new PoolLowerer(routine, span);
  }

  Value lower() {
    List<Expression> written = Arguments.exactly(call, "different", "how_many", "d20");
    Expr wanted = routine.number(written.get(0));
    if (written.get(1) instanceof Expression.Call chart) {
      RuleResolver.ChartInSteps steps = names.chartInSteps(chart);
      if (steps != null) {
        return rows(wanted, chart, steps);
      }
    }
    Fragment roll = code.apart(() -> routine.scalar(written.get(1), "what `different` rolls"));
    if (roll.statements().isEmpty()) {
      throw new DiagnosticException(
          written.get(1).span(),
          "`different` needs something to roll, and this never changes",
          "write the dice or the chart in its place, as in `different(3, d20)`");
    }
    long possible = PossibleRolls.howMany(roll).orElse(Long.MAX_VALUE);
    int most = (int) Math.min(possible, Limits.UNSIZED_LIST);
    Expr count = checked(wanted, most, "values of this roll");
    Value.Cells values = pools.empty(roll.value().type(), room(wanted, most));
    untilNew(count, pools.items(values), () -> code.pin(code.place(roll)), () -> {});
    new MessageLowerer(routine).reading(values, span);
    return values;
  }

  private Value rows(Expr wanted, Expression.Call chart, RuleResolver.ChartInSteps steps) {
    Expr count = checked(wanted, steps.rows(), "rows of this chart");
    int room = room(wanted, steps.rows());
    CallLowerer.Passed passed = new CallLowerer(routine).pass(steps.whole(), chart);
    List<Expr> values = passed.values().stream().map(code::pin).toList();
    List<Place> places = passed.places().stream().map(code::pin).toList();
    if (steps.whole().broken || steps.at().broken) {
      throw new AlreadyReported();
    }
    Sequence rolls = pools.items(pools.empty(Type.INT, room));
    Value.Cells found = (Value.Cells) code.newSlot("", RowLowerer.ROW_AND_ROLL, span);
    untilNew(
        count,
        pools.items(pools.empty(Type.INT, room)),
        () -> {
          invoke(steps.finder(), values, places, found);
          return code.pin(pools.items(found).item(Expr.ONE));
        },
        () -> pools.insert(rolls, pools.items(found).item(number(2)).expr()));
    Type type = steps.at().result.type();
    if (!steps.at().result.isSettled()) {
      throw new DiagnosticException(
          chart.span(),
          "this chart rolls on itself, so it must say what it gives",
          "write `-> int`, say, after its name and parameters");
    }
    Types.requireFits(type == null ? 0 : (long) room * type.size(), span);
    Value results = type == null ? Value.Absent.NOTHING : pools.empty(type, room);
    Expr end = code.pin(FoldingBuilder.binary(Op.SAFE_ADD, count, Expr.ONE, span));
    code.count(
        Expr.ONE,
        count,
        span,
        turn -> {
          Local place = new Local("", new Range(1, rolls.capacity()));
          code.set(place, FoldingBuilder.binary(Op.SAFE_SUBTRACT, end, turn, span));
          Expr roll = code.pin(rolls.item(place).expr());
          List<Expr> withRoll = new ArrayList<>(values);
          withRoll.add(0, roll);
          Value result = type == null ? Value.Absent.NOTHING : code.newSlot("", type, span);
          invoke(steps.at(), withRoll, places, result);
          if (results instanceof Value.Cells list) {
            new ListLowerer(routine, span).add(pools.items(list), result, "different(...)");
          }
        });
    code.addAll(passed.afterwards());
    return results;
  }

  private void invoke(Signature signature, List<Expr> values, List<Place> places, Value result) {
    new CallLowerer(routine).emit(signature, values, places, result, span);
  }

  /** Rolls until so many different keys have come up, and puts each among those seen. */
  private void untilNew(Expr count, Sequence seen, Supplier<Value> rolling, Runnable whenNew) {
    code.count(
        Expr.ONE,
        count,
        span,
        turn ->
            code.breakable(
                done -> {
                  Runnable attempt =
                      () -> {
                        Expr key = rolling.get().expr();
                        Expr repeats = pools.matches(seen, seen.size(), key);
                        code.when(
                            FoldingBuilder.not(repeats, span),
                            () -> {
                              pools.insert(seen, key);
                              whenNew.run();
                              code.add(new Stmt.Break(done));
                            });
                        new MessageLowerer(routine).remark("a repeat, so it is rolled again", span);
                      };
                  code.add(new Stmt.Loop(code.block(attempt), span));
                }));
  }

  private int room(Expr wanted, int most) {
    return build
        .staging()
        .fix(call, Integer.class, () -> Math.min(most, DiceLowerer.atMost(wanted)));
  }

  private Expr checked(Expr wanted, int most, String what) {
    Span where = span;
    return code.pin(
        FoldingBuilder.rangeCheck(
            wanted,
            Expr.ZERO,
            number(most),
            v ->
                Diagnostic.error(
                    where,
                    "`different` can give from 0 to " + most + " " + what + ", and not " + v[0])));
  }
}
