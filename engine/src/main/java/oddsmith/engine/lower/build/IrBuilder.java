package oddsmith.engine.lower.build;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** Emits the IR of one routine, and keeps its operands in left-to-right order. */
public final class IrBuilder {
  /** Larger expressions are split, so that no statement is too long to compile. */
  private static final int LARGEST_EXPRESSION = 48;

  private final BuildContext build;
  private final CompileBudget budget;
  private final String stream;
  private final Set<Local> changeable = new HashSet<>();
  private List<Stmt> statements = new ArrayList<>();
  private Hand hand;
  private boolean handUsed;
  private int luckBlocks;

  /** Starts an empty routine, whose dice come from the random stream of this name. */
  public IrBuilder(BuildContext build, String stream) {
    this.build = build;
    this.budget = build.budget();
    this.stream = stream;
    this.hand = new Hand(stream);
  }

  public boolean isEmpty() {
    return statements.isEmpty();
  }

  public List<Stmt> statements() {
    return statements;
  }

  public void add(Stmt statement) {
    statements.add(statement);
  }

  public void addAll(List<Stmt> more) {
    statements.addAll(more);
  }

  public void set(Local target, Expr value) {
    add(new Stmt.Assign(target, value));
  }

  /** Lowers something into a fragment of its own, for {@link #place} to emit later. */
  public Fragment apart(Supplier<Value> lowering) {
    List<Stmt> outer = statements;
    statements = new ArrayList<>();
    try {
      Value value = lowering.get();
      return new Fragment(statements, value);
    } finally {
      statements = outer;
    }
  }

  public List<Stmt> block(Runnable lowering) {
    return apart(
            () -> {
              lowering.run();
              return Value.Absent.NOTHING;
            })
        .statements();
  }

  public Value place(Fragment fragment) {
    addAll(fragment.statements());
    return fragment.value();
  }

  /** Places operands left to right, saving each value that a later operand could change. */
  public List<Value> inOrder(List<Fragment> operands, Span span) {
    int lastBusy = operands.size() - 1;
    while (lastBusy > 0 && operands.get(lastBusy).statements().isEmpty()) {
      lastBusy--;
    }
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Value value = place(operands.get(i));
      if (i < lastBusy && value instanceof Value.Cells cells) {
        List<Stmt> later = new ArrayList<>();
        operands
            .subList(i + 1, lastBusy + 1)
            .forEach(operand -> later.addAll(operand.statements()));
        value = safeFrom(later, cells, span);
      } else if (i < lastBusy) {
        value = pin(value);
      }
      values.add(value);
    }
    return values;
  }

  /** The cells, or a copy of them if the statements may change them. */
  public Value.Cells safeFrom(List<Stmt> later, Value.Cells cells, Span span) {
    if (!cells.fresh() && build.writesOf(later).mayChange(cells.place().storage())) {
      return copy("", cells, span);
    }
    return new Value.Cells(cells.type(), pin(cells.place()), cells.fresh());
  }

  public Value.Cells copy(String name, Value value, Span span) {
    Value.Cells copy = newCells(name, value.type(), span);
    store(copy.place(), value);
    return copy;
  }

  /** Evaluates the expression here, into a temporary, unless its value can't change anyway. */
  public Expr pin(Expr expr) {
    if (expr instanceof Expr.Const
        || (expr instanceof Local local && !changeable.contains(local))) {
      return expr;
    }
    Local held = new Local("", expr instanceof Local local ? local.range() : Range.ALL);
    set(held, expr);
    return held;
  }

  public Place pin(Place place) {
    return new Place(place.storage(), pin(place.offset()));
  }

  /** Pins a scalar, and leaves any other value as it is. */
  public Value pin(Value value) {
    return value instanceof Value.Scalar
        ? new Value.Scalar(value.type(), pin(value.expr()))
        : value;
  }

  /** The expression, pinned if it has grown large. */
  public Expr small(Expr expr) {
    int[] parts = {0};
    Walk.parts(expr, part -> parts[0]++);
    return parts[0] > LARGEST_EXPRESSION ? pin(expr) : expr;
  }

  /** A variable that may be set again. */
  public Local variable(String name, Type type, Expr initial) {
    Local local = new Local(name, Types.rangeOf(type), type);
    changeable.add(local);
    set(local, initial);
    return local;
  }

  Value.Cells newCells(String name, Type type, Span span) {
    return new Value.Cells(
        type,
        Place.startOf(build.newStorage(name, Storage.Kind.LOCAL, type, span)),
        name.isEmpty());
  }

  /** Somewhere for a value to be put by {@link #fill}. */
  public Value newSlot(String name, Type type, Span span) {
    return type.isScalar()
        ? new Value.Scalar(type, new Local(name, Types.rangeOf(type), type))
        : newCells(name, type, span);
  }

  /** Sets a variable, a cell or some cells to a value of the same type. */
  public void fill(Value slot, Value value) {
    if (slot instanceof Value.Cells cells) {
      store(cells.place(), value);
    } else if (slot.expr() instanceof Expr.Load cell) {
      store(cell.place(), value);
    } else {
      set((Local) slot.expr(), value.expr());
    }
  }

  public void store(Place target, Value value) {
    if (value instanceof Value.Scalar scalar) {
      add(new Stmt.Store(target, scalar.expr()));
      return;
    }
    Value.Cells cells = (Value.Cells) value;
    Expr size = FoldingBuilder.number(cells.type().size());
    Optional<Datum> known = Value.known(cells);
    known.ifPresent(datum -> budget.cells(datum.type().size()));
    boolean zeros =
        known.map(datum -> Arrays.stream(datum.cells()).allMatch(cell -> cell == 0)).orElse(false);
    add(zeros ? new Stmt.Clear(target, size) : new Stmt.Copy(target, cells.place(), size));
  }

  public Value initial(Type type, Span span) {
    return build.valueOf(Datum.initial(type), span);
  }

  /** An {@code if}, or only the branch taken if the condition is constant. */
  public void branch(Expr condition, List<Stmt> then, List<Stmt> otherwise) {
    if (condition instanceof Expr.Const known) {
      addAll(known.value() != 0 ? then : otherwise);
    } else {
      add(new Stmt.If(condition, then, otherwise));
    }
  }

  public void when(Expr condition, Runnable then) {
    branch(condition, block(then), List.of());
  }

  public void fail(Fault fault, Expr... values) {
    add(new Stmt.Fail(fault, List.of(values)));
  }

  public void failIf(Expr condition, Fault fault) {
    when(condition, () -> fail(fault));
  }

  /** Counts from one number to another, both included. */
  public void count(Expr from, Expr to, Span span, Consumer<Local> body) {
    Local counter = new Local("", Range.ALL);
    add(new Stmt.For(counter, from, to, block(() -> body.accept(counter)), span));
  }

  /** Adds a line to a trace, unless its value is too large to show. */
  public void log(TraceEvent.Kind kind, Span span, String text, Value value) {
    if (value.type().size() <= TraceEvent.MOST_CELLS) {
      TraceEvent event = new TraceEvent(kind, span, values -> text, value.type());
      add(new Stmt.Traced(block(() -> add(new Stmt.Log(event, cellsOf(value, span))))));
    }
  }

  public List<Expr> cellsOf(Value value, Span span) {
    if (value instanceof Value.Cells cells) {
      Place start = pin(cells.place());
      return IntStream.range(0, cells.type().size())
          .<Expr>mapToObj(
              cell ->
                  FoldingBuilder.load(
                      FoldingBuilder.after(start, FoldingBuilder.number(cell), span)))
          .toList();
    }
    return List.of(pin(value.expr()));
  }

  /** The hand that the next die belongs to. */
  public Hand hand() {
    handUsed = true;
    return hand;
  }

  /** Rolls one ordinary die. */
  public Local rollDie(Expr sides, boolean quiet, Span span) {
    Expr pinned = pin(sides);
    Local face = new Local("", new Range(1, Integer.MAX_VALUE));
    add(new Stmt.Roll(face, DiceTerm.die(pinned), hand(), quiet, span));
    return face;
  }

  /** A luck block, whose dice have a hand of their own. */
  public void luck(List<Expr> keys, Span span, Runnable inside) {
    String blockName = stream + " " + ++luckBlocks;
    Hand outer = hand;
    boolean outerUsed = handUsed;
    hand = new Hand(stream);
    handUsed = false;
    try {
      add(new Stmt.Luck(blockName, keys, withHand(block(inside)), span));
    } finally {
      hand = outer;
      handUsed = outerUsed;
    }
  }

  /** Lowers statements that can be left early, by the label that they are given. */
  public void breakable(Consumer<Label> inside) {
    Label exit = new Label();
    addAll(ControlFlow.labelled(exit, block(() -> inside.accept(exit))));
  }

  /** The whole body of the routine, which a break to this label leaves. */
  public List<Stmt> finish(Label exit) {
    return withHand(ControlFlow.labelled(exit, statements));
  }

  private List<Stmt> withHand(List<Stmt> body) {
    List<Stmt> all = new ArrayList<>(body);
    if (handUsed) {
      all.add(0, new Stmt.NewHand(hand));
    }
    return all;
  }
}
