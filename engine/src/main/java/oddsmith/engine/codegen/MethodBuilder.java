package oddsmith.engine.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.types.Range;
import org.objectweb.asm.Opcodes;

/** Builds the method for a routine, or for one outlined part of a long one. */
final class MethodBuilder implements Stmt.Visitor<Void> {
  /** A counted loop of at most this many steps is charged for them all before it starts. */
  private static final int SHORT_LOOP = 4_096;

  /** The end of a block, and how many luck blocks were open at its start. */
  private record End(org.objectweb.asm.Label target, int luckDepth) {}

  private final ClassBuilder owner;
  private final FrameLayout frame;
  private final Assembler asm;
  private final SlotAllocator slots;
  private final ExprEmitter exprs;
  private final DiceEmitter dice;
  private final CallEmitter calls;
  private final CellEmitter cells;
  private final Map<Label, End> ends = new HashMap<>();

  /**
   * For an outlined part, the enclosing blocks that it breaks out of. It returns the position of
   * the one taken, from 1, or 0 for none.
   */
  private final List<Label> exits;

  private final List<Stmt.Luck> openLuck = new ArrayList<>();

  private MethodBuilder(
      ClassBuilder owner, FrameLayout frame, Assembler asm, int frameSlot, List<Label> exits) {
    this.owner = owner;
    this.frame = frame;
    this.asm = asm;
    this.exits = exits;
    this.slots = new SlotAllocator(asm, frame, owner.layout, frameSlot);
    this.exprs = new ExprEmitter(owner, asm, slots);
    this.dice = new DiceEmitter(owner, asm, slots, exprs, frame);
    this.calls = new CallEmitter(owner, asm, slots, exprs);
    this.cells = new CellEmitter(owner, asm, slots, exprs, frame.routine.span());
  }

  static void buildRoutine(ClassBuilder owner, FrameLayout frame) {
    Routine routine = frame.routine;
    List<Object> parameters = new ArrayList<>(routine.parameters());
    parameters.addAll(routine.storageParameters());
    Assembler asm =
        owner.startMethod(
            owner.methodOf(routine), ClassBuilder.descriptorOf(routine), 1 + parameters.size());
    int frameSlot = asm.newSlot(1);
    if (frame.onStack) {
      asm.machine()
          .push(frame.size())
          .push(owner.site(routine))
          .call("enter", "(II)I")
          .store(frameSlot);
    }
    MethodBuilder method = new MethodBuilder(owner, frame, asm, frameSlot, List.of());
    for (int i = 0; i < parameters.size(); i++) {
      method.slots.receive(parameters.get(i), 1 + i);
    }
    Local result = routine.result();
    if (result != null) {
      asm.push(0);
      method.slots.set(result);
    }
    method.spend(owner.graph.stepsOnEntry(routine), owner.site(routine.span()));
    method.emit(frame.body);
    if (result != null) {
      method.slots.push(result);
    }
    if (frame.onStack) {
      asm.machine().load(frameSlot).call("leave", "(I)V");
    }
    owner.finishMethod(asm.op(result == null ? Opcodes.RETURN : Opcodes.IRETURN));
  }

  private void emit(List<Stmt> body) {
    for (Stmt statement : body) {
      statement.accept(this);
    }
  }

  @Override
  public Void visitAssign(Stmt.Assign s) {
    exprs.push(s.value());
    slots.set(s.target());
    return null;
  }

  @Override
  public Void visitStore(Stmt.Store s) {
    cells.store(s);
    return null;
  }

  @Override
  public Void visitCopy(Stmt.Copy s) {
    cells.copy(s);
    return null;
  }

  @Override
  public Void visitClear(Stmt.Clear s) {
    cells.clear(s);
    return null;
  }

  @Override
  public Void visitIf(Stmt.If s) {
    branch(s);
    return null;
  }

  @Override
  public Void visitSwitch(Stmt.Switch choice) {
    int value = asm.newSlot(1);
    exprs.push(choice.value()).store(value);
    var targets = choice.cases().stream().map(each -> Assembler.label()).toList();
    var otherwise = Assembler.label();
    var done = Assembler.label();
    SwitchEmitter.dispatch(asm, value, choice.cases(), targets, otherwise);
    for (int i = 0; i < targets.size(); i++) {
      asm.mark(targets.get(i));
      emit(choice.cases().get(i).body());
      asm.jump(Opcodes.GOTO, done);
    }
    asm.mark(otherwise);
    emit(choice.otherwise());
    asm.mark(done);
    return null;
  }

  @Override
  public Void visitGuarded(Stmt.Guarded s) {
    for (Stmt action : s.body()) {
      if (action instanceof Stmt.ReportValue report) {
        owner.reports.emit(report, s.guard(), asm, exprs);
      } else {
        dice.rollIf(s.guard(), (Stmt.Roll) action);
      }
    }
    return null;
  }

  @Override
  public Void visitBlock(Stmt.Block s) {
    if (frame.outliner.isOutlined(s)) {
      part(s.body());
    } else {
      End end = new End(Assembler.label(), openLuck.size());
      ends.put(s.label(), end);
      emit(s.body());
      asm.mark(end.target());
    }
    return null;
  }

  @Override
  public Void visitBreak(Stmt.Break s) {
    leave(s.label());
    return null;
  }

  @Override
  public Void visitLoop(Stmt.Loop loop) {
    int site = owner.site(loop);
    if (owner.isDebug()) {
      asm.machine().push(site).call("startLoop", "(I)V");
    }
    var top = Assembler.label();
    asm.mark(top);
    emit(loop.body());
    spend(owner.graph.stepsPerIteration(loop.body()), site);
    asm.jump(Opcodes.GOTO, top);
    return null;
  }

  @Override
  public Void visitFor(Stmt.For loop) {
    int site = owner.site(loop.span());
    int steps = owner.graph.stepsPerIteration(loop.body());
    Range values = loop.counter().range();
    boolean brief = owner.graph.stepsIfBrief(loop) > 0;
    boolean paidAhead =
        !brief
            && !owner.isDebug()
            && (values.size() * steps <= SHORT_LOOP || ControlFlow.exits(loop.body()).isEmpty());

    int own = slots.ownSlot(loop.counter());
    int counter = own >= 0 ? own : asm.newSlot(1);
    int last = asm.newSlot(1);
    var top = Assembler.label();
    var done = Assembler.label();
    exprs.push(loop.from()).store(counter);
    exprs.push(loop.to()).store(last);
    if (paidAhead) {
      asm.load(counter).load(last).jump(Opcodes.IF_ICMPGT, done);
      asm.machine().load(counter).load(last).push(steps).call("spendAhead", "(III)V");
    }
    asm.mark(top).load(counter).load(last).jump(Opcodes.IF_ICMPGT, done);
    if (own < 0) {
      asm.load(counter);
      slots.set(loop.counter());
    }
    emit(loop.body());
    spend(brief || paidAhead ? 0 : steps, site);
    if (values.high() == Integer.MAX_VALUE) {
      asm.load(counter).push(Integer.MAX_VALUE).jump(Opcodes.IF_ICMPEQ, done);
    }
    asm.out.visitIincInsn(counter, 1);
    asm.jump(Opcodes.GOTO, top).mark(done);
    return null;
  }

  @Override
  public Void visitCall(Stmt.Call s) {
    calls.call(s);
    return null;
  }

  @Override
  public Void visitSolve(Stmt.Solve s) {
    owner.profiled(asm, "odds of " + s.routine().name(), s.span(), () -> calls.solve(s));
    return null;
  }

  @Override
  public Void visitLibraryCall(Stmt.LibraryCall s) {
    owner.profiled(asm, s.rule().name(), s.span(), () -> calls.library(s));
    return null;
  }

  @Override
  public Void visitRoll(Stmt.Roll s) {
    dice.roll(s);
    return null;
  }

  @Override
  public Void visitNewHand(Stmt.NewHand s) {
    dice.newHand(s.hand());
    return null;
  }

  @Override
  public Void visitNewLots(Stmt.NewLots s) {
    dice.newLots(s);
    return null;
  }

  @Override
  public Void visitDrawLot(Stmt.DrawLot s) {
    dice.drawLot(s);
    return null;
  }

  @Override
  public Void visitLuck(Stmt.Luck luck) {
    asm.machine()
        .machine()
        .get("luck", "J")
        .pushLong(SplitMix64.hash(luck.name()))
        .op(Opcodes.LADD);
    for (Expr key : luck.keys().isEmpty() ? List.of(Expr.ZERO) : luck.keys()) {
      exprs.push(key).op(Opcodes.I2L).callStatic(Assembler.MIXING, "fold", "(JJ)J");
    }
    asm.push(owner.site(luck.span())).call("visitLuck", "(JI)J");
    owner.streams.open(asm, luck);
    openLuck.add(luck);
    emit(luck.body());
    owner.streams.close(asm, openLuck.remove(openLuck.size() - 1));
    return null;
  }

  @Override
  public Void visitChoose(Stmt.Choose s) {
    owner.profiled(asm, "choosing " + s.decision().label(), s.span(), () -> calls.choose(s));
    return null;
  }

  @Override
  public Void visitForce(Stmt.Force s) {
    for (Expr face : s.rolls()) {
      asm.machine();
      exprs.push(face).push(owner.site(s)).call("force", "(II)V");
    }
    return null;
  }

  @Override
  public Void visitReportValue(Stmt.ReportValue s) {
    report(s);
    return null;
  }

  @Override
  public Void visitFail(Stmt.Fail fail) {
    if (owner.isDebug()) {
      exprs.handOver(fail.values(), 0);
      asm.machine().push(owner.site(fail)).call("failure", "(I)Ljava/lang/RuntimeException;");
    } else {
      asm.callStatic(Assembler.ARITHMETIC, "failure", "()Ljava/lang/RuntimeException;");
    }
    asm.op(Opcodes.ATHROW);
    return null;
  }

  @Override
  public Void visitTraced(Stmt.Traced s) {
    emit(owner.mode == CompileMode.TRACED ? s.body() : List.of());
    return null;
  }

  @Override
  public Void visitLog(Stmt.Log s) {
    exprs.handOver(s.values(), 0);
    asm.machine().push(owner.site(s)).call("log", "(I)V");
    return null;
  }

  private void branch(Stmt.If choice) {
    var second = Assembler.label();
    boolean flipped = choice.then().isEmpty();
    exprs.jump(choice.condition(), flipped, second);
    emit(flipped ? choice.otherwise() : choice.then());
    if (flipped || choice.otherwise().isEmpty()) {
      asm.mark(second);
      return;
    }
    var done = Assembler.label();
    asm.jump(Opcodes.GOTO, done).mark(second);
    emit(choice.otherwise());
    asm.mark(done);
  }

  private void part(List<Stmt> body) {
    List<Label> partExits = ControlFlow.exits(body);
    String name = owner.newMethodName(frame.routine);
    Assembler inner = owner.startMethod(name, "(I)I", 2);
    new MethodBuilder(owner, frame, inner, 1, partExits).emit(body);
    owner.finishMethod(inner.push(0).op(Opcodes.IRETURN));
    int left = asm.newSlot(1);
    asm.machine();
    slots.pushFrame().call(name, "(I)I").store(left);
    for (int i = 0; i < partExits.size(); i++) {
      var other = Assembler.label();
      asm.load(left).push(i + 1).jump(Opcodes.IF_ICMPNE, other);
      leave(partExits.get(i));
      asm.mark(other);
    }
    if (!ControlFlow.completes(body)) {
      asm.callStatic(Assembler.ARITHMETIC, "failure", "()Ljava/lang/RuntimeException;")
          .op(Opcodes.ATHROW);
    }
  }

  private void leave(Label label) {
    End end = ends.get(label);
    for (int open = openLuck.size(); open > (end == null ? 0 : end.luckDepth()); open--) {
      owner.streams.close(asm, openLuck.get(open - 1));
    }
    if (end == null) {
      asm.push(exits.indexOf(label) + 1).op(Opcodes.IRETURN);
    } else {
      asm.jump(Opcodes.GOTO, end.target());
    }
  }

  private void report(Stmt.ReportValue report) {
    if (!owner.isDebug()) {
      owner.reports.emit(report, null, asm, exprs);
      return;
    }
    asm.machine();
    exprs.push(report.key() == null ? Expr.ZERO : report.key());
    exprs.push(report.value()).push(owner.site(report)).call("reportAt", "(III)V");
  }

  private void spend(int steps, int site) {
    if (steps > 0) {
      asm.machine().push(steps).push(site).call("spend", "(II)V");
    }
  }
}
