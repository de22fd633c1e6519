package oddsmith.engine.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** Interprets the statements of one call over abstract values. */
final class RoutineAnalysis {
  private final SupportAnalysis program;
  private final AbstractMemory memory;
  private final ExprAnalysis exprs;
  private final boolean calledByChance;
  private final List<OpenBlock> blocks = new ArrayList<>();

  /** How many of the branches around the statement are decided by luck. */
  private int forks;

  /** A block that is being gone through, and the states in which it has been left so far. */
  private static final class OpenBlock {
    private final Label label;
    private final int forks;
    private @Nullable AbstractState exits;
    private boolean leftByChance;

    OpenBlock(Label label, int forks) {
      this.label = label;
      this.forks = forks;
    }
  }

  RoutineAnalysis(
      SupportAnalysis program,
      AbstractMemory memory,
      Map<Storage, Region> borrowed,
      boolean calledByChance) {
    this.program = program;
    this.memory = memory;
    this.exprs = new ExprAnalysis(memory, borrowed);
    this.calledByChance = calledByChance;
  }

  /** Takes the state through the statements, and uses it up. */
  @Nullable AbstractState run(List<Stmt> body, @Nullable AbstractState start) {
    AbstractState state = start;
    for (int i = 0; i < body.size() && state != null; i++) {
      program.spend(1);
      state = body.get(i).accept(new Transfer(state)).orElse(null);
    }
    return state;
  }

  /** The transfer function: gives the state after a statement, if control gets there. */
  private final class Transfer implements Stmt.Visitor<Optional<AbstractState>> {
    private final AbstractState state;

    Transfer(AbstractState state) {
      this.state = state;
    }

    @Override
    public Optional<AbstractState> visitAssign(Stmt.Assign s) {
      state.set(s.target(), exprs.of(s.value(), state));
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitStore(Stmt.Store s) {
      store(exprs.region(s.target(), state), exprs.of(s.value(), state), state);
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitCopy(Stmt.Copy s) {
      copy(s, state);
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitClear(Stmt.Clear s) {
      Region target = exprs.region(s.target(), state);
      memory.clear(target.run(size(s.size(), s.target(), state)), isByChance());
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitIf(Stmt.If s) {
      return Optional.ofNullable(branch(s, state));
    }

    @Override
    public Optional<AbstractState> visitSwitch(Stmt.Switch s) {
      return Optional.ofNullable(select(s, state));
    }

    @Override
    public Optional<AbstractState> visitGuarded(Stmt.Guarded s) {
      return Optional.ofNullable(branch(new Stmt.If(s.guard(), s.body(), List.of()), state));
    }

    @Override
    public Optional<AbstractState> visitBlock(Stmt.Block s) {
      return Optional.ofNullable(block(s, state));
    }

    @Override
    public Optional<AbstractState> visitBreak(Stmt.Break s) {
      leave(s.label(), state);
      return Optional.empty();
    }

    @Override
    public Optional<AbstractState> visitLoop(Stmt.Loop s) {
      AbstractValue turns = AbstractValue.of(StridedInterval.ANY, LoopAnalysis.USUAL_TURNS, 0);
      loop(s.body(), turns, head -> run(s.body(), head)).after(state);
      return Optional.empty();
    }

    @Override
    public Optional<AbstractState> visitFor(Stmt.For s) {
      return Optional.ofNullable(count(s, state));
    }

    @Override
    public Optional<AbstractState> visitCall(Stmt.Call s) {
      return Optional.ofNullable(call(s, state));
    }

    @Override
    public Optional<AbstractState> visitSolve(Stmt.Solve s) {
      solve(s, state);
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitLibraryCall(Stmt.LibraryCall s) {
      library(s, state);
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitRoll(Stmt.Roll s) {
      roll(s, state);
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitNewHand(Stmt.NewHand s) {
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitNewLots(Stmt.NewLots s) {
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitDrawLot(Stmt.DrawLot s) {
      state.set(s.target(), AbstractValue.uniform(StridedInterval.TRUTH, 1));
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitChoose(Stmt.Choose s) {
      Region options = exprs.region(s.options(), state).run(s.options().storage().size());
      memory.store(options, AbstractValue.UNKNOWN, false);
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitLuck(Stmt.Luck s) {
      return Optional.ofNullable(run(s.body(), state));
    }

    @Override
    public Optional<AbstractState> visitForce(Stmt.Force s) {
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitReportValue(Stmt.ReportValue s) {
      AbstractValue key = s.key() == null ? AbstractValue.ZERO : exprs.of(s.key(), state);
      program.report(s.report(), key, exprs.of(s.value(), state));
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitFail(Stmt.Fail s) {
      return Optional.empty();
    }

    @Override
    public Optional<AbstractState> visitTraced(Stmt.Traced s) {
      return Optional.of(state);
    }

    @Override
    public Optional<AbstractState> visitLog(Stmt.Log s) {
      return Optional.of(state);
    }
  }

  private void copy(Stmt.Copy copy, AbstractState state) {
    Region target = exprs.region(copy.target(), state);
    Region source = exprs.region(copy.source(), state);
    long size = size(copy.size(), copy.target(), state);
    long shift = source.offsets().first() - target.offsets().first();
    if (copy.target().storage() == copy.source().storage()
        && !(copy.size() instanceof Expr.Const)
        && shift > 0) {
      memory.closeGap(target, shift, size);
    } else {
      memory.copy(target, source, size, isByChance());
    }
  }

  private long size(Expr size, Place target, AbstractState state) {
    return Math.min(exprs.of(size, state).range().high(), target.storage().size());
  }

  /** Whether luck decides if the statement runs: whether it is control dependent on a die. */
  private boolean isByChance() {
    return calledByChance || forks > 0 || wasLeftByChance(0);
  }

  private boolean wasLeftByChance(int outermost) {
    for (int i = outermost; i < blocks.size(); i++) {
      if (blocks.get(i).leftByChance) {
        return true;
      }
    }
    return false;
  }

  private void store(Region region, AbstractValue value, AbstractState state) {
    if (value.summands().contains(region)) {
      double gain = value.mean() - memory.load(region).mean();
      memory.increment(region, value);
      state.add(region, gain, region.byChance() ? Math.abs(gain) : 0);
    } else {
      memory.store(region, value, isByChance());
    }
  }

  private @Nullable AbstractState branch(Stmt.If branch, AbstractState state) {
    AbstractValue test = exprs.of(branch.condition(), state);
    boolean random = test.isRandom() && test.chanceOf(true) > 0 && test.chanceOf(false) > 0;
    AbstractState after = null;
    for (boolean truth : new boolean[] {true, false}) {
      if (test.chanceOf(truth) > 0) {
        AbstractState way = fork(state, test.chanceOf(truth));
        exprs.assume(branch.condition(), truth, way);
        way = way(truth ? branch.then() : branch.otherwise(), way, random);
        after = AbstractState.join(after, way, random);
      }
    }
    return after;
  }

  private @Nullable AbstractState select(Stmt.Switch choice, AbstractState state) {
    AbstractValue value = exprs.of(choice.value(), state);
    StridedInterval range = value.range();
    double values = range.high() - range.low() + 1.0;
    double left = values;
    AbstractState after = null;
    for (Stmt.Case each : choice.cases()) {
      double matching = 0;
      for (Range some : each.ranges()) {
        matching +=
            Math.max(
                0, Math.min(some.high(), range.high()) - Math.max(some.low(), range.low()) + 1);
      }
      if (matching > 0) {
        boolean open = AbstractValue.isOpen(range);
        AbstractState way = fork(state, open ? 1.0 / choice.cases().size() : matching / values);
        if (each.ranges().size() == 1) {
          exprs.narrow(
              choice.value(), each.ranges().get(0).low(), each.ranges().get(0).high(), way);
        }
        after =
            AbstractState.join(after, way(each.body(), way, value.isRandom()), value.isRandom());
        left -= matching;
      }
    }
    if (left > 0) {
      AbstractState way = way(choice.otherwise(), fork(state, left / values), value.isRandom());
      after = AbstractState.join(after, way, value.isRandom());
    }
    return after;
  }

  private AbstractState fork(AbstractState state, double chance) {
    program.spend((state.locals.size() + state.added.size()) / 16);
    return state.fork(chance);
  }

  private @Nullable AbstractState way(List<Stmt> body, AbstractState state, boolean random) {
    forks += random ? 1 : 0;
    AbstractState after = run(body, state);
    forks -= random ? 1 : 0;
    return after;
  }

  private @Nullable AbstractState block(Stmt.Block block, AbstractState state) {
    double weight = state.weight;
    OpenBlock open = new OpenBlock(block.label(), forks);
    blocks.add(open);
    AbstractState end = run(block.body(), state);
    blocks.remove(blocks.size() - 1);
    AbstractState after =
        AbstractState.join(open.exits, end, open.leftByChance || wasLeftByChance(0));
    if (after != null && !wasLeftByChance(0)) {
      after.weight = weight;
    }
    return after;
  }

  private void leave(Label label, AbstractState state) {
    int depth = blocks.size() - 1;
    while (blocks.get(depth).label != label) {
      depth--;
    }
    OpenBlock open = blocks.get(depth);
    open.leftByChance = forks > open.forks || wasLeftByChance(depth);
    open.exits = AbstractState.join(open.exits, state, open.leftByChance);
  }

  private LoopAnalysis loop(
      List<Stmt> body, AbstractValue turns, UnaryOperator<@Nullable AbstractState> turn) {
    return new LoopAnalysis(turn, () -> wasLeftByChance(0), turns, program.variablesOf(body));
  }

  private @Nullable AbstractState count(Stmt.For loop, AbstractState state) {
    AbstractValue from = exprs.of(loop.from(), state);
    AbstractValue to = exprs.of(loop.to(), state);
    AbstractValue turns =
        AbstractValue.apply(
            Op.ADD, AbstractValue.apply(Op.SUBTRACT, to, from), AbstractValue.constant(1));
    if (turns.range().high() < 1) {
      return state;
    }
    AbstractValue counter =
        AbstractValue.of(
            StridedInterval.between(from.range().low(), to.range().high()),
            (from.mean() + to.mean()) / 2,
            Math.max(from.step(), to.step()));
    UnaryOperator<@Nullable AbstractState> turn =
        head -> {
          if (head != null) {
            head.set(loop.counter(), counter);
          }
          return head == null ? null : way(loop.body(), head, turns.isRandom());
        };
    AbstractState after = loop(loop.body(), turns, turn).after(state);
    if (after != null) {
      after.weight = state.weight;
    }
    double empty = AbstractValue.apply(Op.LESS, turns, AbstractValue.constant(1)).chanceOf(true);
    if (empty == 0) {
      return after;
    }
    AbstractState either = AbstractState.join(after, state.fork(empty), turns.isRandom());
    if (either != null) {
      either.weight = state.weight;
    }
    return either;
  }

  private SupportAnalysis.@Nullable CallSummary summary(
      Routine routine, List<Expr> values, List<Place> places, AbstractState state) {
    List<AbstractValue> numbers = new ArrayList<>(values.size());
    for (Expr value : values) {
      numbers.add(exprs.of(value, state).withSummands(Set.of()));
    }
    List<Region> regions = new ArrayList<>(places.size());
    for (Place place : places) {
      regions.add(exprs.region(place, state));
    }
    return program.call(routine, numbers, regions, isByChance());
  }

  private @Nullable AbstractState call(Stmt.Call call, AbstractState state) {
    SupportAnalysis.CallSummary summary =
        summary(call.routine(), call.values(), call.places(), state);
    if (summary == null) {
      return null;
    }
    summary.added().forEach((region, sum) -> state.add(region, sum.mean(), sum.step()));
    Local target = call.target();
    if (target != null) {
      state.set(target, summary.result());
    }
    return state;
  }

  private void solve(Stmt.Solve solve, AbstractState state) {
    SupportAnalysis.CallSummary summary =
        summary(solve.routine(), solve.values(), solve.places(), state);
    AbstractValue result = summary == null ? AbstractValue.UNKNOWN : summary.result();
    boolean fixed =
        solve.places().isEmpty()
            && solve.values().stream().noneMatch(value -> exprs.of(value, state).isRandom());
    // A mean lies anywhere between the results, so the product of the ranges holds but for its
    // stride.
    AbstractValue mean = AbstractValue.of(result.range(), result.mean(), fixed ? 0 : result.step());
    AbstractValue scaled = AbstractValue.apply(Op.MULTIPLY, mean, exprs.of(solve.scale(), state));
    state.set(
        solve.target(),
        scaled.withRange(StridedInterval.between(scaled.range().low(), scaled.range().high())));
  }

  /** A library's results are positions and distances as far as anyone here knows, not prizes. */
  private void library(Stmt.LibraryCall call, AbstractState state) {
    Local target = call.target();
    Place list = call.listTarget();
    if (target != null) {
      state.set(target, AbstractValue.uniform(StridedInterval.of(target.range()), 1));
    }
    if (list != null) {
      memory.store(
          exprs.region(list, state).run(list.storage().size()), AbstractValue.UNKNOWN, false);
    }
  }

  private void roll(Stmt.Roll roll, AbstractState state) {
    AbstractValue result = exprs.of(roll.term(), state);
    if (roll.term().reading() instanceof DiceTerm.Sorted sorted) {
      Region dice = exprs.region(sorted.items(), state).run(Math.max(1, result.range().high()));
      memory.store(dice, exprs.die(roll.term(), state), isByChance());
    }
    state.set(roll.target(), result);
  }
}
