package oddsmith.engine.exact.cfg;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.dice.LikeDice;
import oddsmith.engine.exact.dice.PoolDistribution;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.exact.weights.Truncation;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** An instruction with several outcomes, whose odds depend only on its operands. */
public final class RandomInstruction extends Instruction {
  /** Works out the odds. */
  public interface Odds {
    Distribution given(int[] operands, Budget budget, Truncation truncation);
  }

  private final Object source;
  private final Odds odds;
  private final CellExpr[] operands;
  private final int oddsOperands;
  private final int target;
  private final @Nullable CellRange items;
  private final @Nullable Span shown;

  /**
   * For each operand after those of the odds, what to add to it to get a boundary between lumped
   * rolls.
   */
  private final int @Nullable [] edgeShifts;

  private final boolean plainDie;

  private RandomInstruction(
      Object source,
      Odds odds,
      List<CellExpr> operands,
      int @Nullable [] edgeShifts,
      int target,
      @Nullable CellRange items,
      @Nullable Span shown) {
    super(false);
    this.source = source;
    this.odds = odds;
    this.operands = operands.toArray(new CellExpr[0]);
    this.oddsOperands = operands.size() - (edgeShifts == null ? 0 : edgeShifts.length);
    this.edgeShifts = edgeShifts;
    this.target = target;
    this.items = items;
    this.shown = shown;
    plainDie =
        source instanceof Stmt.Roll roll
            && roll.term().faces().isEmpty()
            && roll.term().suffixes().isEmpty()
            && roll.term().reading() instanceof DiceTerm.Sum;
    dependsOn(this.operands);
    writesTo(CellRange.at(target), true);
    if (items != null) {
      writesTo(items, false);
    }
  }

  /**
   * A roll of dice.
   *
   * @param operands the term's, then one for each edge
   * @param edgeShifts null if every roll must be told from every other
   */
  static RandomInstruction roll(
      Stmt.Roll roll,
      List<CellExpr> operands,
      int @Nullable [] edgeShifts,
      int target,
      @Nullable CellRange items) {
    Odds odds =
        (values, budget, truncation) ->
            PoolDistribution.odds(roll.term(), values, roll.span(), budget, truncation);
    return new RandomInstruction(roll, odds, operands, edgeShifts, target, items, roll.span());
  }

  /** Gives 1 once in {@code rivals} times, and otherwise 0. */
  static RandomInstruction lot(Stmt.DrawLot lot, CellExpr rivals, int target) {
    Odds odds =
        (values, budget, truncation) -> {
          Distribution cases = new Distribution(budget, 1, BigInteger.valueOf(values[0]));
          cases.add(new int[] {1}, StateTable.firstColumns(1), BigInteger.ONE);
          if (values[0] > 1) {
            cases.add(
                new int[] {0}, StateTable.firstColumns(1), BigInteger.valueOf(values[0] - 1L));
          }
          return cases;
        };
    return new RandomInstruction(lot, odds, List.of(rivals), null, target, null, null);
  }

  /**
   * The statement that it comes from. All the instructions from one statement share a cache of
   * odds.
   */
  public Object source() {
    return source;
  }

  /** Where it is written; null for a tie-break. */
  public @Nullable Span span() {
    return shown;
  }

  public int operandCount() {
    return operands.length;
  }

  public void readOperands(int[] memory, int[] values) {
    for (int i = 0; i < operands.length; i++) {
      values[i] = operands[i].value(memory);
    }
  }

  /** How many of the operands decide the odds. The rest decide which rolls can be lumped. */
  public int oddsOperandCount() {
    return oddsOperands;
  }

  public Odds odds() {
    return odds;
  }

  /** Whether these operands ask for just one die, numbered from 1. */
  public boolean isPlainDie(int[] values) {
    return plainDie && values[0] == 1;
  }

  /**
   * The boundaries between rolls that the rules can tell apart, in order; null if none are lumped.
   */
  public long @Nullable [] edges(int[] values) {
    if (edgeShifts == null) {
      return null;
    }
    long[] edges = new long[edgeShifts.length];
    for (int i = 0; i < edges.length; i++) {
      edges[i] = (long) values[oddsOperands + i] + edgeShifts[i];
    }
    Arrays.sort(edges);
    int distinct = 0;
    for (long edge : edges) {
      if (distinct == 0 || edges[distinct - 1] != edge) {
        edges[distinct++] = edge;
      }
    }
    return Arrays.copyOf(edges, distinct);
  }

  /** Settles a tie-break that has only one candidate, and says whether this was one. */
  public boolean takeIfUncontested(int[] memory) {
    boolean uncontested = source instanceof Stmt.DrawLot && operands[0].value(memory) == 1;
    if (uncontested) {
      memory[target] = 1;
    }
    return uncontested;
  }

  /** Whether it writes the dice themselves to a list. */
  public boolean listsDice() {
    return items != null;
  }

  /** The cells that an outcome of this width is written to. */
  public int[] targets(int[] memory, int width) {
    int[] targets = new int[width];
    targets[0] = target;
    int first = items == null ? 0 : items.address().value(memory);
    for (int i = 1; i < width; i++) {
      targets[i] = first + i - 1;
    }
    return targets;
  }

  /** The same dice as a pool that can be gone through face by face, if they are one. */
  public @Nullable LikeDice likeDice(int[] values, Budget budget, Truncation truncation) {
    return source instanceof Stmt.Roll roll
        ? PoolDistribution.likeDice(roll.term(), values, roll.span(), budget, truncation)
        : null;
  }

  /** About how many hands it lists, if it lists any. */
  public double hands(int[] memory) {
    return source instanceof Stmt.Roll roll && listsDice()
        ? PoolDistribution.hands(roll.term(), operands[0].value(memory), operands[1].value(memory))
        : 0;
  }

  /** The least that the rules let an operand be by the time that the dice are rolled. */
  int leastOperand(int index) {
    return source instanceof Stmt.Roll roll ? PoolDistribution.leastOperand(roll.term(), index) : 1;
  }

  @Override
  void follow(SymbolicPath path, int here) {
    Gate[] outcome = path.run.rolls.roll(path, this, operands);
    if (items != null) {
      Gate first = items.address().gate(path);
      if (!first.isConstant()) {
        throw new SymbolicRun.Unsuited();
      }
      BitSet cells = new BitSet();
      items.markPossible(cells);
      path.store(
          first,
          path.circuit.constant(outcome.length - 1L),
          cells,
          (there, cell) -> {
            int place = Math.toIntExact(cell - first.low()) + 1;
            return there.either(
                path.circuit.atMost(path.circuit.constant(place), outcome[0]),
                listed -> outcome[place],
                beyond -> beyond.load(cell));
          });
    }
    path.store(target, outcome[0]);
    path.goTo(here + 1);
  }

  @Override
  boolean isMergePoint() {
    return true;
  }
}
