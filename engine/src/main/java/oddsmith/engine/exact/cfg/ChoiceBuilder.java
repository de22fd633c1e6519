package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.TraceEvent;

/** Adds the instructions of a {@code choose}, each with the calls and unrolled loops around it. */
final class ChoiceBuilder {
  private final CellExprBuilder exprs;
  private final InstructionBuffer code;
  private final ChoiceInstruction.Policy policy;
  private final List<ChoiceInstruction.Context> context = new ArrayList<>();

  ChoiceBuilder(CellExprBuilder exprs, InstructionBuffer code, ChoiceInstruction.Policy policy) {
    this.exprs = exprs;
    this.code = code;
    this.policy = policy;
  }

  void within(Object owner, int value, Runnable body) {
    context.add(new ChoiceInstruction.Context(owner, value));
    body.run();
    context.remove(context.size() - 1);
  }

  void choose(Stmt.Choose s) {
    Storage storage = s.options().storage();
    ChoiceInstruction choice =
        new ChoiceInstruction(
            s,
            List.copyOf(context),
            exprs.of(s.seat()),
            exprs.cells(s.options(), storage.size()),
            exprs.cells(Place.startOf(storage), storage.size()),
            policy);
    code.add(choice);
  }

  /** The trace's line for a choice stands just where its habit ends. */
  void traced(Stmt.Traced s) {
    for (Stmt statement : s.body()) {
      if (policy.equals(ChoiceInstruction.UNKNOWN)
          && statement instanceof Stmt.Log log
          && log.event().kind() == TraceEvent.Kind.CHOSEN) {
        List<Expr> afterSeat = log.values().subList(1, log.values().size());
        code.add(new ChoiceInstruction.Settled(exprs.of(afterSeat)));
      }
    }
  }
}
