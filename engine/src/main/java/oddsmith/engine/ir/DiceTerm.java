package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A dice term: a pool of identical dice, its suffixes, and how it is read. The operands are
 * constants or locals, and are already known to be legal: 0 to {@link Limits#DICE_IN_A_TERM} dice,
 * at least one side, and no negative number kept or dropped.
 *
 * @param faces what the sides show; empty for a die numbered from 1
 * @param suffixes applied to the whole pool, one after another
 */
public record DiceTerm(
    Expr count,
    Expr sides,
    List<Integer> faces,
    List<Suffix> suffixes,
    Reading reading,
    Type faceType) {

  /** Dice with numbers on their faces. */
  public DiceTerm(
      Expr count, Expr sides, List<Integer> faces, List<Suffix> suffixes, Reading reading) {
    this(count, sides, faces, suffixes, reading, Type.INT);
  }

  /** One ordinary die. */
  public static DiceTerm die(Expr sides) {
    return new DiceTerm(Expr.ONE, sides, List.of(), List.of(), new Sum());
  }

  public DiceTerm withCount(Expr dice) {
    return new DiceTerm(dice, sides, faces, suffixes, reading, faceType);
  }

  /** Whether it is one ordinary die, read as it falls. */
  public boolean isOneDie() {
    return FoldingBuilder.is(count, 1)
        && faces.isEmpty()
        && suffixes.isEmpty()
        && reading instanceof Sum;
  }

  /** Whether it rolls further dice, depending on how the first ones fall. */
  public boolean rollsAgain() {
    for (Suffix suffix : suffixes) {
      if (!(suffix instanceof KeepOrDrop)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it can end with more dice than its count. */
  public boolean addsDice() {
    return suffixes.stream().anyMatch(each -> each instanceof Explode more && more.separate());
  }

  /** Its numbers in the order written: count, sides, the suffixes', then the reading's. */
  public List<Expr> operands() {
    List<Expr> operands = new ArrayList<>(List.of(count, sides));
    for (Suffix suffix : suffixes) {
      operands.addAll(suffix.operands());
    }
    operands.addAll(reading.operands());
    return operands;
  }

  /** The list that it writes the dice to, if it has one. */
  List<Place> places() {
    return reading instanceof Sorted sorted ? List.of(sorted.items()) : List.of();
  }

  public DiceTerm rewritten(Rewrite.Parts change) {
    List<Suffix> newSuffixes = new ArrayList<>();
    suffixes.forEach(suffix -> newSuffixes.add(suffix.rewritten(change)));
    Reading newReading = reading.rewritten(change);
    return new DiceTerm(
        change.expr(count), change.expr(sides), faces, newSuffixes, newReading, faceType);
  }

  /** Something done to a pool after it is rolled. A die rolled on the way is a plain one. */
  public sealed interface Suffix {
    /** What {@link IrPrinter} calls it. */
    String keyword();

    List<Expr> operands();

    Suffix rewritten(Rewrite.Parts change);
  }

  /** Keeps, or drops, the highest or lowest dice: all of them, if there are too few. */
  public record KeepOrDrop(boolean keep, boolean highest, Expr number) implements Suffix {
    @Override
    public String keyword() {
      return (keep ? "keep" : "drop") + (highest ? "_highest" : "_lowest");
    }

    @Override
    public List<Expr> operands() {
      return List.of(number);
    }

    @Override
    public Suffix rewritten(Rewrite.Parts change) {
      return new KeepOrDrop(keep, highest, change.expr(number));
    }
  }

  /**
   * A die whose value passes the test earns another roll, and so does that roll if it passes.
   *
   * @param once whether the extra roll never earns another
   * @param separate whether each extra roll is a die of its own, and not added into the first. Only
   *     {@link KeepOrDrop} may then follow
   * @param test null for the top face
   */
  public record Explode(boolean once, boolean separate, @Nullable Test test) implements Suffix {
    @Override
    public String keyword() {
      return "explode"
          + (once ? "_once" : "")
          + (separate ? "_apart" : "")
          + (test == null ? "" : test.keyword());
    }

    @Override
    public List<Expr> operands() {
      return test == null ? List.of() : test.operands();
    }

    @Override
    public Suffix rewritten(Rewrite.Parts change) {
      return test == null ? this : new Explode(once, separate, test.rewritten(change));
    }
  }

  /** A die whose value passes the test is rolled again: once, or until it doesn't. */
  public record Reroll(boolean once, Test test) implements Suffix {
    @Override
    public String keyword() {
      return (once ? "reroll_once" : "reroll") + test.keyword();
    }

    @Override
    public List<Expr> operands() {
      return test.operands();
    }

    @Override
    public Suffix rewritten(Rewrite.Parts change) {
      return new Reroll(once, test.rewritten(change));
    }
  }

  /** A value passes if it lies in one of the bands, or, when negated, in none. */
  public record Test(List<Band> bands, boolean negated) {
    String keyword() {
      return negated ? "_outside" : "_within";
    }

    List<Expr> operands() {
      List<Expr> ends = new ArrayList<>();
      for (Band band : bands) {
        ends.add(band.low());
        ends.add(band.high());
      }
      return ends;
    }

    Test rewritten(Rewrite.Parts change) {
      List<Band> changed = new ArrayList<>();
      for (Band band : bands) {
        changed.add(new Band(change.expr(band.low()), change.expr(band.high())));
      }
      return new Test(changed, negated);
    }
  }

  /** The numbers from low to high, both included. It may be empty. */
  public record Band(Expr low, Expr high) {}

  /** What the term gives. */
  public sealed interface Reading {
    /** What {@link IrPrinter} calls it. */
    String keyword();

    List<Expr> operands();

    Reading rewritten(Rewrite.Parts change);
  }

  /** The total of the dice. */
  public record Sum() implements Reading {
    @Override
    public String keyword() {
      return "sum";
    }

    @Override
    public List<Expr> operands() {
      return List.of();
    }

    @Override
    public Reading rewritten(Rewrite.Parts change) {
      return this;
    }
  }

  /** How many dice pass the test. */
  public record Count(Test test) implements Reading {
    @Override
    public String keyword() {
      return "count" + test.keyword();
    }

    @Override
    public List<Expr> operands() {
      return test.operands();
    }

    @Override
    public Reading rewritten(Rewrite.Parts change) {
      return new Count(test.rewritten(change));
    }
  }

  /**
   * How many dice are left, with the dice themselves written to a list, highest first.
   *
   * @param room how many the list holds. It is a fault if explosions leave more
   */
  public record Sorted(Place items, int room) implements Reading {
    @Override
    public String keyword() {
      return "sorted";
    }

    @Override
    public List<Expr> operands() {
      return List.of();
    }

    @Override
    public Reading rewritten(Rewrite.Parts change) {
      return new Sorted(change.place(items), room);
    }
  }
}
