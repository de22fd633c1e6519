package oddsmith.engine.optimiser;

import java.util.List;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** Simplifies a call: to a table, to the callee's body, or to a call of its best version. */
record CallSimplifier(Optimiser optimiser, Simplifier simplifier, Residual code) {
  void call(Stmt.Call call) {
    Routine callee = optimiser.originalOf(call.routine());
    List<Expr> values = call.values().stream().map(value -> code.pinned(code.expr(value))).toList();
    List<Place> places = call.places().stream().map(code::pinned).toList();
    Local target = call.target();
    RoutineTabulator.Table table =
        optimiser.routineTabulator.ofRoutine(
            callee, values.stream().map(value -> code.known().of(value)).toList());
    if (table != null && target != null) {
      lookUp(target, table, values, call.span());
      return;
    }
    ConstantArguments constants = ConstantArguments.among(callee, values, places);
    Routine version = optimiser.versionOf(callee, constants);
    int size = optimiser.inlinedSize(version, constants.areAllOf(callee));
    if (size <= code.room && !simplifier.isLastRound() && !simplifier.isOutOfSteps()) {
      int before = code.room;
      inline(callee, values, places, target);
      code.room = before - size;
      return;
    }
    Local result = target == null ? null : code.define(target, optimiser.resultOf(version));
    code.statements().add(new Stmt.Call(result, version, values, places, call.span()));
  }

  private void inline(
      Routine callee, List<Expr> values, List<Place> places, @Nullable Local target) {
    Substitution outer = code.names;
    code.names = optimiser.namesFor(callee);
    for (int i = 0; i < values.size(); i++) {
      code.names.bind(callee.parameters().get(i), values.get(i));
    }
    for (int i = 0; i < places.size(); i++) {
      code.names.bind(callee.storageParameters().get(i), places.get(i));
    }
    simplifier.statements(callee.body());
    Expr value = !code.isReachable() || callee.result() == null ? null : code.expr(callee.result());
    code.names = outer;
    if (target != null && value != null) {
      code.assign(target, value);
    }
  }

  /** Sets the target from a table, after one roll for all the dice that the table stands for. */
  private void lookUp(Local target, RoutineTabulator.Table table, List<Expr> inputs, Span span) {
    Local face = code.immutableLocal(new Range(1, Math.max(1, table.outcomes())));
    if (table.outcomes() > 0) {
      Hand hand = new Hand(table.stream());
      DiceTerm die = DiceTerm.die(FoldingBuilder.number(table.outcomes()));
      code.add(new Stmt.NewHand(hand));
      code.add(new Stmt.Roll(face, die, hand, true, span));
    }
    code.assign(target, FoldingBuilder.load(table.placeOf(inputs, face, span)));
  }
}
