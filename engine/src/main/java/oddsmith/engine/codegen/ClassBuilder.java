package oddsmith.engine.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.optimiser.IfConversion;
import oddsmith.engine.optimiser.RefillAnalysis;
import oddsmith.engine.runtime.ProgramImage;
import oddsmith.engine.runtime.SolvedOdds;
import oddsmith.engine.source.Span;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Builds the class for one program. */
final class ClassBuilder {
  private static final String MACHINE = "oddsmith/engine/runtime/Machine";
  private static final String DEBUG_MACHINE = "oddsmith/engine/runtime/DebugMachine";
  private static final String CONSTRUCTOR =
      "(Loddsmith/engine/runtime/ProgramImage;Loddsmith/engine/runtime/TrialBlock;)V";
  private static final int FEW_CELLS = 12;

  final CompileMode mode;
  final CallGraph graph;
  final MemoryLayout layout;
  final StreamEmitter streams;
  final ReportEmitter reports;
  final LibraryFields libraries = new LibraryFields();

  private final Routine entry;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final Map<Routine, String> methodNames = new HashMap<>();
  private final List<Object> sites = new ArrayList<>();
  private int methods;
  private int mostOperands = 2;
  private int longestMethod;

  ClassBuilder(Routine entry, CompileMode mode) {
    this.entry = entry;
    this.mode = mode;
    this.graph = new CallGraph(entry, !isDebug());
    this.layout = new MemoryLayout(graph.routines());
    this.streams = new StreamEmitter(graph.routines(), entry, graph.hasChoices());
    this.reports = new ReportEmitter(graph.routines(), entry);
  }

  byte[] build() {
    String parent = isDebug() ? DEBUG_MACHINE : MACHINE;
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER,
        Assembler.SELF,
        null,
        parent,
        null);
    for (Routine routine : graph.routines()) {
      RefillAnalysis refills = new RefillAnalysis(routine.body());
      List<Stmt> body = isDebug() ? routine.body() : IfConversion.apply(routine, refills);
      MethodBuilder.buildRoutine(this, new FrameLayout(routine, body, refills, graph, layout));
    }
    streams.declare(writer, this);
    libraries.declareFields(writer);
    reports.declareFields(writer);
    constructor(parent);
    play();
    writer.visitEnd();
    return writer.toByteArray();
  }

  ProgramImage image(List<Report> declared) {
    return new ProgramImage(
        declared,
        layout.tables(),
        layout.stackStart(),
        layout.memorySize(),
        streams.count(),
        sites,
        mostOperands,
        new SolvedOdds(),
        Map.of());
  }

  int longestMethod() {
    return longestMethod;
  }

  boolean isDebug() {
    return mode == CompileMode.DEBUG || mode == CompileMode.TRACED;
  }

  /** Emits a call, which a profiled program keeps on its stack. */
  void profiled(Assembler asm, String name, Span span, Runnable call) {
    if (mode == CompileMode.PROFILED) {
      asm.machine().push(site(new ProfileSite(name, span))).call("enterProfiled", "(I)V");
    }
    call.run();
    if (mode == CompileMode.PROFILED) {
      asm.machine().call("leaveProfiled", "()V");
    }
  }

  /** The number by which the running code can find this. */
  int site(Object what) {
    sites.add(what);
    return sites.size() - 1;
  }

  void needOperands(int count) {
    mostOperands = Math.max(mostOperands, count);
  }

  String methodOf(Routine routine) {
    return methodNames.computeIfAbsent(routine, this::newMethodName);
  }

  /** A name that shows in a profile which rule the method is. */
  String newMethodName(Routine routine) {
    StringBuilder name = new StringBuilder();
    routine
        .name()
        .chars()
        .limit(60)
        .forEach(c -> name.append(c < 128 && Character.isLetterOrDigit(c) ? (char) c : '_'));
    return name.append('$').append(methods++).toString();
  }

  static String descriptorOf(Routine routine) {
    return "("
        + "I".repeat(routine.parameters().size() + routine.storageParameters().size())
        + (routine.result() == null ? ")V" : ")I");
  }

  Assembler startMethod(String name, String descriptor, int slots) {
    return new Assembler(
        writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null), slots);
  }

  void finishMethod(Assembler asm) {
    longestMethod = Math.max(longestMethod, asm.finish());
  }

  private void constructor(String parent) {
    Assembler asm = startMethod("<init>", CONSTRUCTOR, 3);
    asm.machine().slot(Opcodes.ALOAD, 1).slot(Opcodes.ALOAD, 2);
    asm.out.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", CONSTRUCTOR, false);
    libraries.construct(asm);
    reports.construct(asm);
    finishMethod(asm.op(Opcodes.RETURN));
  }

  /**
   * Builds {@link Machine#play}. Each class has its own loop, so that the trial is inlined into it.
   */
  private void play() {
    int seedKey = 1;
    int firstTrial = 3;
    int lane = 5;
    int end = 6;
    Assembler asm = startMethod("play", "(JJII)V", 7);
    int key = asm.newSlot(2);
    var test = Assembler.label();
    var done = Assembler.label();
    asm.get("keys", "[J").loadLong(seedKey).loadLong(firstTrial).load(lane).load(end);
    asm.callStatic("oddsmith/engine/runtime/TrialKeys", "mix", "([JJJII)V");
    asm.mark(test).load(lane).load(end).jump(Opcodes.IF_ICMPGE, done);
    asm.machine().load(lane).put("lane", "I");
    asm.machine().push(Limits.STEPS_IN_A_TRIAL).put("stepsLeft", "I");
    asm.get("keys", "[J").load(lane).op(Opcodes.LALOAD).storeLong(key);
    streams.startTrial(asm, key);
    if (graph.routines().stream().anyMatch(graph::isRecursive)) {
      asm.machine().call("startCalls", "()V");
    }
    if (graph.hasChoices()) {
      asm.machine().loadLong(seedKey).loadLong(firstTrial).call("startChoices", "(JJ)V");
    }
    clearState(asm);
    libraries.startTrial(asm);
    profiled(
        asm,
        entry.name(),
        entry.span(),
        () -> asm.machine().call(methodOf(entry), descriptorOf(entry)));
    asm.out.visitIincInsn(lane, 1);
    finishMethod(asm.jump(Opcodes.GOTO, test).mark(done).op(Opcodes.RETURN));
  }

  private void clearState(Assembler asm) {
    if (layout.stateEnd() - layout.stateStart() > FEW_CELLS) {
      asm.get("memory", "[I")
          .push(layout.stateStart())
          .push(layout.stateEnd())
          .push(0)
          .callStatic("java/util/Arrays", "fill", "([IIII)V");
      return;
    }
    for (int cell = layout.stateStart(); cell < layout.stateEnd(); cell++) {
      asm.get("memory", "[I").push(cell).push(0).op(Opcodes.IASTORE);
    }
  }
}
