package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Flattens a routine into instructions. It inlines most calls and unrolls short counted loops, so
 * that as many addresses as possible are constants: only then can a single item of an array be
 * found dead, or independent of the rest.
 */
final class CfgBuilder implements Stmt.Visitor<Void> {
  private static final int MOST_TURNS_UNROLLED = 200;
  private static final int MOST_STEPS_UNROLLED = 6_000;

  private final RoutineEffects routines;
  private final Assumptions assumptions;
  private final Predicate<Report> wanted;

  private final CellAllocator frame;
  private final CellExprBuilder exprs;
  private final boolean checksUnread;
  private final boolean recursive;
  private final InstructionBuffer code;
  private final Map<Label, Instruction.JumpTarget> exits = new HashMap<>();
  private final Temporaries temporaries;
  private final ChoiceBuilder choices;
  private DefUse defUse;

  /** How many branches enclose the next instruction. Within one, the state is seldom factored. */
  private int depth;

  CfgBuilder(Routine routine, CellAllocator frame, CfgOptions options) {
    this.frame = frame;
    routines = options.routines();
    assumptions = options.assumptions();
    Budget budget = options.budget();
    wanted = options.wanted();
    checksUnread = options.checksUnread();
    exprs = new CellExprBuilder(frame, budget);
    code = new InstructionBuffer(frame, budget);
    temporaries = new Temporaries(frame, exprs, code, options);
    choices = new ChoiceBuilder(exprs, code, options.choices());
    defUse = routines.defUse(routine);
    recursive = routines.isRecursive(routine);
    depth = recursive ? 1 : 0;
  }

  Instruction[] cfg(List<Stmt> body) {
    statements(body);
    return code.toArray();
  }

  private void statements(List<Stmt> body) {
    for (int i = 0; i < body.size() && code.isReachable(); i++) {
      body.get(i).accept(this);
    }
    // Beyond the end of the list, a variable may have been set on another turn, or not at all.
    for (Stmt statement : body) {
      Local target = Walk.target(statement);
      if (target != null) {
        exprs.forget(target);
      }
    }
  }

  private void nested(List<Stmt> body) {
    depth++;
    statements(body);
    depth--;
  }

  @Override
  public Void visitAssign(Stmt.Assign s) {
    int cell = frame.cell(s.target());
    CellExpr value = write(CellRange.at(cell), s.target(), s.value());
    if (defUse.isSetOnce(s.target())) {
      exprs.know(s.target(), Temporaries.heldIn(cell, value));
    }
    if (value instanceof CellExpr.Cell original) {
      frame.nameAfter(cell, original.address);
    }
    return null;
  }

  @Override
  public Void visitStore(Stmt.Store s) {
    if (!isLeftOut(s.target().storage())) {
      write(exprs.cells(s.target(), 1), new Expr.Load(s.target()), s.value());
    }
    return null;
  }

  @Override
  public Void visitCopy(Stmt.Copy s) {
    CellExpr size = exprs.of(s.size());
    long longest = size.interval().high();
    CellRange target = exprs.cells(s.target(), longest);
    code.add(new Deterministic.Copy(target, exprs.cells(s.source(), longest), size));
    return null;
  }

  @Override
  public Void visitClear(Stmt.Clear s) {
    CellExpr size = exprs.of(s.size());
    code.add(new Deterministic.Clear(exprs.cells(s.target(), size.interval().high()), size));
    return null;
  }

  @Override
  public Void visitIf(Stmt.If s) {
    branch(s);
    return null;
  }

  @Override
  public Void visitSwitch(Stmt.Switch s) {
    dispatch(s);
    return null;
  }

  @Override
  public Void visitGuarded(Stmt.Guarded s) {
    branch(new Stmt.If(s.guard(), s.body(), List.of()));
    return null;
  }

  @Override
  public Void visitBlock(Stmt.Block s) {
    Instruction.JumpTarget end = new Instruction.JumpTarget();
    exits.put(s.label(), end);
    statements(s.body());
    code.place(end);
    return null;
  }

  @Override
  public Void visitBreak(Stmt.Break s) {
    code.jump(Objects.requireNonNull(exits.get(s.label())));
    return null;
  }

  @Override
  public Void visitLoop(Stmt.Loop s) {
    code.loop(new LoopHeader(s.span()), () -> statements(s.body()));
    return null;
  }

  @Override
  public Void visitFor(Stmt.For s) {
    countedLoop(s);
    return null;
  }

  @Override
  public Void visitCall(Stmt.Call s) {
    call(s);
    return null;
  }

  @Override
  public Void visitSolve(Stmt.Solve s) {
    callSummarised(s.routine(), s.values(), s.places(), s.target(), s.scale(), s.span());
    return null;
  }

  @Override
  public Void visitLibraryCall(Stmt.LibraryCall s) {
    throw new IllegalStateException("only the sampler can play " + s);
  }

  @Override
  public Void visitChoose(Stmt.Choose s) {
    choices.choose(s);
    return null;
  }

  @Override
  public Void visitForce(Stmt.Force s) {
    throw new IllegalStateException("only the sampler can play " + s);
  }

  @Override
  public Void visitRoll(Stmt.Roll s) {
    List<CellExpr> operands = new ArrayList<>(List.of(exprs.of(s.term().operands())));
    CellRange items = null;
    int[] shifts = null;
    List<DefUse.Edge> edges = defUse.edges(s.target());
    if (s.term().reading() instanceof DiceTerm.Sorted sorted) {
      items =
          exprs.cells(
              sorted.items(),
              s.term().addsDice() ? sorted.room() : operands.get(0).interval().high());
    } else if (edges != null) {
      shifts = new int[edges.size()];
      for (int i = 0; i < shifts.length; i++) {
        operands.add(exprs.of(edges.get(i).value()));
        shifts[i] = edges.get(i).shift();
      }
    }
    code.add(RandomInstruction.roll(s, operands, shifts, frame.cell(s.target()), items));
    return null;
  }

  @Override
  public Void visitDrawLot(Stmt.DrawLot s) {
    code.add(RandomInstruction.lot(s, exprs.of(s.rivals()), frame.cell(s.target())));
    return null;
  }

  @Override
  public Void visitLuck(Stmt.Luck s) {
    for (Expr key : s.keys()) {
      code.add(new Deterministic.Write(CellRange.at(CellAllocator.SCRATCH), exprs.of(key), null));
    }
    statements(s.body());
    return null;
  }

  @Override
  public Void visitReportValue(Stmt.ReportValue s) {
    report(s);
    return null;
  }

  @Override
  public Void visitFail(Stmt.Fail s) {
    code.terminate(new Deterministic.Fail(s.fault(), exprs.of(s.values())));
    return null;
  }

  @Override
  public Void visitNewHand(Stmt.NewHand s) {
    return null;
  }

  @Override
  public Void visitNewLots(Stmt.NewLots s) {
    return null;
  }

  @Override
  public Void visitTraced(Stmt.Traced s) {
    choices.traced(s);
    return null;
  }

  @Override
  public Void visitLog(Stmt.Log s) {
    return null;
  }

  private CellExpr write(CellRange target, Expr old, Expr written) {
    Instruction unread = checksUnread ? null : new Deterministic.NoOp();
    if (checksUnread
        && !assumptions.keepsCounters()
        && written instanceof Expr.Binary sum
        && (sum.op() == Op.ADD || sum.op() == Op.SUBTRACT)
        && defUse.standsFor(sum.left(), old)) {
      unread = new Deterministic.DroppedCounter(target, exprs.of(sum.right()), assumptions);
    }
    CellExpr value = inStages(written);
    Deterministic.Write write = new Deterministic.Write(target, value, unread);
    if (value instanceof CellExpr.Operation sum && DefUse.addsTo(written, old)) {
      write.step = sum.right();
    }
    code.add(write);
    return value;
  }

  private CellExpr inStages(Expr expr) {
    return depth > 0 ? exprs.of(expr) : temporaries.inStages(expr);
  }

  private void branch(Stmt.If s) {
    CellExpr condition = inStages(s.condition());
    if (condition instanceof CellExpr.Fixed fixed) {
      statements(fixed.value != 0 ? s.then() : s.otherwise());
      return;
    }
    Instruction.JumpTarget otherwise = new Instruction.JumpTarget();
    Instruction.JumpTarget end = new Instruction.JumpTarget();
    code.unless(condition, otherwise);
    nested(s.then());
    if (!s.otherwise().isEmpty()) {
      code.jump(end);
    }
    code.place(otherwise);
    nested(s.otherwise());
    code.place(end);
  }

  private void dispatch(Stmt.Switch s) {
    CellExpr value = inStages(s.value());
    if (value instanceof CellExpr.Fixed fixed) {
      statements(s.bodyFor(fixed.value));
      return;
    }
    List<Instruction.JumpTarget> starts = code.dispatch(value, s.cases());
    Instruction.JumpTarget end = new Instruction.JumpTarget();
    for (int i = 0; i < s.cases().size(); i++) {
      code.place(starts.get(i));
      nested(s.cases().get(i).body());
      code.jump(end);
    }
    code.place(starts.get(s.cases().size()));
    nested(s.otherwise());
    code.place(end);
  }

  private void countedLoop(Stmt.For s) {
    CellExpr from = exprs.of(s.from());
    CellExpr to = exprs.of(s.to());
    boolean worthUnrolling = defUse.isRead(s.counter());
    if (from instanceof CellExpr.Fixed first && to instanceof CellExpr.Fixed last) {
      long next = first.value;
      int turnSteps = 0;
      while (worthUnrolling && code.isReachable() && next <= last.value) {
        long turns = last.value - next + 1;
        if (turns > MOST_TURNS_UNROLLED || code.size() + turns * turnSteps > MOST_STEPS_UNROLLED) {
          break;
        }
        int before = code.size();
        exprs.know(s.counter(), new CellExpr.Fixed((int) next));
        choices.within(s.counter(), (int) next++, () -> statements(s.body()));
        turnSteps = code.size() - before;
      }
      if (!code.isReachable() || next > last.value) {
        return;
      }
      from = new CellExpr.Fixed((int) next);
    }
    countInALoop(s, from, to);
  }

  private void countInALoop(Stmt.For s, CellExpr from, CellExpr to) {
    int cell = frame.cell(s.counter());
    CellExpr counter = new CellExpr.Cell(cell, StridedInterval.ANY);
    // Where only the number of turns matters, counting down lets more states merge. But
    // a policy is looked up by the counter as the sampler has it.
    boolean down =
        !defUse.isRead(s.counter())
            && from instanceof CellExpr.Fixed
            && !Walk.any(s.body(), routines::chooses);
    code.add(new Deterministic.Write(CellRange.at(cell), down ? to : from, null));
    CellExpr limit = down ? from : temporaries.saved(s, "", to);
    Instruction.JumpTarget end = new Instruction.JumpTarget();
    code.unless(apply(down ? Op.AT_LEAST : Op.AT_MOST, counter, limit, s), end);
    exprs.know(
        s.counter(),
        new CellExpr.Cell(
            cell, StridedInterval.between(from.interval().low(), to.interval().high())));
    code.loop(
        new LoopHeader(s.span(), counter, limit),
        () -> {
          statements(s.body());
          if (code.isReachable()) {
            code.unless(apply(down ? Op.GREATER : Op.LESS, counter, limit, s), end);
            CellExpr step = new CellExpr.Fixed(down ? -1 : 1);
            code.add(
                new Deterministic.Write(
                    CellRange.at(cell), apply(Op.SAFE_ADD, counter, step, s), null));
          }
        });
    code.place(end);
  }

  private CellExpr apply(Op op, CellExpr left, CellExpr right, Stmt.For s) {
    return exprs.operation(new Expr.Binary(op, s.from(), s.to(), s.span()), left, right);
  }

  private void call(Stmt.Call s) {
    Routine routine = s.routine();
    if (routines.isSummarised(routine)) {
      callSummarised(routine, s.values(), s.places(), s.target(), null, s.span());
      return;
    }
    for (int i = 0; i < s.places().size(); i++) {
      Storage parameter = routine.storageParameters().get(i);
      Place place = s.places().get(i);
      CellExpr offset = temporaries.saved(place, "", exprs.of(place.offset()));
      exprs.knowStart(parameter, exprs.cells(place.storage(), offset, parameter.size()).address());
    }
    for (int i = 0; i < s.values().size(); i++) {
      Local parameter = routine.parameters().get(i);
      Expr argument = s.values().get(i);
      CellExpr value = inStages(argument);
      // No routine can set another's variable, so that needs no copy.
      exprs.know(
          parameter,
          argument instanceof Local
              ? value
              : temporaries.saved(parameter, parameter.name(), value));
    }
    DefUse callers = defUse;
    defUse = routines.defUse(routine);
    choices.within(s, 1, () -> statements(routine.body()));
    defUse = callers;
    if (code.isReachable() && s.target() != null && routine.result() != null) {
      CellRange target = CellRange.at(frame.cell(s.target()));
      code.add(new Deterministic.Write(target, exprs.of(routine.result()), null));
    }
  }

  private void callSummarised(
      Routine routine,
      List<Expr> values,
      List<Place> places,
      @Nullable Local target,
      @Nullable Expr scale,
      Span span) {
    List<CallInstruction.Shared> shared = new ArrayList<>();
    for (Storage storage : routines.shared(routine)) {
      int i = shared.size();
      Place place = i < places.size() ? places.get(i) : Place.startOf(storage);
      boolean changed = scale == null && routines.mayChange(routine, storage);
      boolean result = storage.kind() == Storage.Kind.REFERENCE && storage.name().isEmpty();
      boolean read = !result && !isLeftOut(storage);
      shared.add(new CallInstruction.Shared(exprs.cells(place, storage.size()), read, changed));
    }
    int cell = target == null ? CellAllocator.SCRATCH : frame.cell(target);
    CellExpr times = scale == null ? null : exprs.of(scale);
    code.add(new CallInstruction(routine, exprs.of(values), shared, cell, times, span));
  }

  /** A total that isn't wanted. Liveness alone would keep one that a recursive rule adds to. */
  private boolean isLeftOut(Storage storage) {
    Report total = storage.total();
    return total != null && !checksUnread && !wanted.test(total);
  }

  private void report(Stmt.ReportValue s) {
    if (!wanted.test(s.report())) {
      return;
    }
    CellExpr key = exprs.of(s.key() == null ? Expr.ZERO : s.key());
    int index = s.report().index();
    int record = frame.start(routines.recordOf(s.report()));
    boolean oneKey = s.key() == null;
    if (routines.neverRepeats(s)) {
      record = ReportInstruction.NO_RECORD;
    } else if (!oneKey
        && assumptions.hasOwnCell(index, key instanceof CellExpr.Fixed && !recursive)) {
      record = frame.cells(List.of(index, ((CellExpr.Fixed) key).value), "", 1);
      oneKey = true;
    }
    code.add(new ReportInstruction(s, key, inStages(s.value()), record, oneKey, assumptions));
  }
}
