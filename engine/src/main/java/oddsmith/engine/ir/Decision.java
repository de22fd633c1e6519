package oddsmith.engine.ir;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A {@code choose} as the pack wrote it.
 *
 * @param label its text in quotes, or else its source up to the options
 * @param rule the rule, chart or scenario that it stands in
 * @param optionType what it gives: a bool for a yes-or-no decision
 * @param seatType an int, or an enum
 * @param hasHabit whether it has a {@code by}; without one, the habit is to choose at random
 * @param worthThought whether a seat that plays {@code think} tries its options. Otherwise that
 *     seat follows the habit here. {@code best} weighs every decision
 */
public record Decision(
    String label,
    String rule,
    Type optionType,
    Type seatType,
    boolean hasHabit,
    boolean worthThought,
    Span span) {

  /**
   * What an option stands for. {@link Datum#label} words it.
   *
   * @param items reads a cell by its distance from {@link Stmt.Choose#items}; null if there are
   *     none
   */
  public Datum valueOf(int option, @Nullable IntUnaryOperator items) {
    if (items == null) {
      return new Datum(optionType, option);
    }
    int[] cells = new int[optionType.size()];
    Arrays.setAll(cells, cell -> items.applyAsInt((option - 1) * cells.length + cell));
    return new Datum(optionType, cells);
  }

  /** "Seat 2", or the label of an enum's member. */
  public String seatLabel(int seat) {
    return seatLabel(seatType, seat);
  }

  public static String seatLabel(Type seatType, int seat) {
    return (seatType.equals(Type.INT) ? "Seat " : "") + new Datum(seatType, seat).label();
  }
}
