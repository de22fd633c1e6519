package oddsmith.engine.exact.plan;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import oddsmith.engine.exact.dice.Pool;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Cases;
import oddsmith.engine.exact.weights.Rows;
import oddsmith.engine.exact.weights.Tail;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** A step that has several outcomes, whose odds depend only on its operands. */
public final class Chance extends Step {
  /** Works out the odds. */
  public interface Odds {
    Cases given(int[] operands, Budget budget, Tail tail);
  }

  private final Object source;
  private final Odds odds;
  private final Formula[] operands;
  private final int oddsOperands;
  private final int target;
  private final @Nullable Cells items;
  private final @Nullable Span shown;

  /** For each operand after those of the odds, what to add to it to make the edge of a band. */
  private final int @Nullable [] edgeShifts;

  private final boolean plainDie;

  private Chance(
      Object source,
      Odds odds,
      List<Formula> operands,
      int @Nullable [] edgeShifts,
      int target,
      @Nullable Cells items,
      @Nullable Span shown) {
    super(false);
    this.source = source;
    this.odds = odds;
    this.operands = operands.toArray(new Formula[0]);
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
    writesTo(Cells.at(target), true);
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
  static Chance roll(
      Stmt.Roll roll,
      List<Formula> operands,
      int @Nullable [] edgeShifts,
      int target,
      @Nullable Cells items) {
    Odds odds = (values, budget, tail) -> Pool.odds(roll.term(), values, roll.span(), budget, tail);
    return new Chance(roll, odds, operands, edgeShifts, target, items, roll.span());
  }

  /** Gives 1 once in {@code rivals} times, and otherwise 0. */
  static Chance lot(Stmt.DrawLot lot, Formula rivals, int target) {
    Odds odds =
        (values, budget, tail) -> {
          Cases cases = new Cases(budget, 1, BigInteger.valueOf(values[0]));
          cases.add(new int[] {1}, Rows.firstColumns(1), BigInteger.ONE);
          if (values[0] > 1) {
            cases.add(new int[] {0}, Rows.firstColumns(1), BigInteger.valueOf(values[0] - 1L));
          }
          return cases;
        };
    return new Chance(lot, odds, List.of(rivals), null, target, null, null);
  }

  /** The statement that it comes from. All the steps that come from one share their odds. */
  public Object source() {
    return source;
  }

  /** Where it is written, unless it is a choice among equals. */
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

  /** The edges of the bands of like rolls, in order; null if every roll stands alone. */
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

  /** Whether every state has the same outcomes. */
  public boolean isFixed() {
    return reads.isEmpty();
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

  @Override
  boolean isStation() {
    return true;
  }
}
