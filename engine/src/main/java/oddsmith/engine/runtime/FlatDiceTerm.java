package oddsmith.engine.runtime;

import java.util.List;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Stmt;
import org.jspecify.annotations.Nullable;

/** A dice term, flattened so that it can be rolled without touching a list or boxing a number. */
public final class FlatDiceTerm {
  enum Action {
    KEEP_HIGHEST,
    KEEP_LOWEST,
    DROP_HIGHEST,
    DROP_LOWEST,
    EXPLODE,
    EXPLODE_APART,
    REROLL
  }

  /** A test, whose bands' ends are the operands from {@code first} on. */
  record Test(int first, int bands, boolean negated) {
    boolean passes(int value, int[] operands) {
      boolean within = false;
      for (int at = first; at < first + 2 * bands; at += 2) {
        within |= operands[at] <= value && value <= operands[at + 1];
      }
      return within != negated;
    }
  }

  /**
   * A suffix. For keeping and dropping, the number is the test's first operand. An explosion whose
   * test has no bands is on the top face.
   */
  record Step(Action action, Test test, boolean once) {}

  final Stmt.Roll roll;
  final int[] faces;
  final int highestFace;
  final Step[] steps;
  final @Nullable Test counted;
  final boolean sorted;
  final int room;
  private final List<Expr> operands;

  /** Flattens a roll, whose operands are numbered as {@link DiceTerm#operands} lists them. */
  public FlatDiceTerm(Stmt.Roll roll) {
    DiceTerm term = roll.term();
    this.roll = roll;
    operands = term.operands();
    faces = new int[term.faces().size()];
    int highest = Integer.MIN_VALUE;
    for (int i = 0; i < faces.length; i++) {
      faces[i] = term.faces().get(i);
      highest = Math.max(highest, faces[i]);
    }
    highestFace = highest;
    steps = new Step[term.suffixes().size()];
    int operand = 2;
    for (int i = 0; i < steps.length; i++) {
      DiceTerm.Suffix suffix = term.suffixes().get(i);
      if (suffix instanceof DiceTerm.KeepOrDrop select) {
        Action keep = select.highest() ? Action.KEEP_HIGHEST : Action.KEEP_LOWEST;
        Action drop = select.highest() ? Action.DROP_HIGHEST : Action.DROP_LOWEST;
        steps[i] = new Step(select.keep() ? keep : drop, new Test(operand, 0, false), false);
      } else if (suffix instanceof DiceTerm.Reroll reroll) {
        steps[i] = new Step(Action.REROLL, test(reroll.test(), operand), reroll.once());
      } else {
        DiceTerm.Explode explode = (DiceTerm.Explode) suffix;
        DiceTerm.Test on = explode.test();
        steps[i] =
            new Step(
                explode.separate() ? Action.EXPLODE_APART : Action.EXPLODE,
                on == null ? new Test(operand, 0, false) : test(on, operand),
                explode.once());
      }
      operand += suffix.operands().size();
    }
    counted = term.reading() instanceof DiceTerm.Count count ? test(count.test(), operand) : null;
    sorted = term.reading() instanceof DiceTerm.Sorted;
    room = term.reading() instanceof DiceTerm.Sorted list ? list.room() : 0;
  }

  /** The expressions whose values {@link PoolRoller#roll} takes. */
  public List<Expr> operands() {
    return operands;
  }

  private static Test test(DiceTerm.Test test, int first) {
    return new Test(first, test.bands().size(), test.negated());
  }
}
