package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Conversions;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers dice terms. */
final class DiceLowerer extends NodeLowerer {

  private Type faceType = Type.INT;
  private int mostDice;

  DiceLowerer(RoutineContext routine) {
    super(routine);
  }

  Value total(Expression.Dice dice, @Nullable Type expected) {
    DiceTerm term = term(dice, expected);
    if (!faceType.equals(Type.INT) && !FoldingBuilder.is(term.count(), 1)) {
      throw new DiagnosticException(
          dice.span(),
          "these faces aren't numbers, so they can't be added up",
          "count them, as in `count(3d{hit, miss} == hit)`");
    }
    return new Value.Scalar(
        faceType, roll(term, term.reading(), Types.rangeOf(faceType), dice.span()));
  }

  /** How many dice of all these terms pass one test. */
  Value count(List<Expression.Dice> all, String comparison, Expression against, boolean negated) {
    List<DiceTerm> terms = new ArrayList<>(List.of(term(all.get(0), null)));
    for (Expression.Dice dice : all.subList(1, all.size())) {
      DiceLowerer own = new DiceLowerer(routine);
      terms.add(own.term(dice, faceType));
      if (!own.faceType.equals(faceType)) {
        throw new DiagnosticException(TypeErrors.mismatch(dice.span(), faceType, own.faceType));
      }
    }
    DiceTerm.Test test = new SuffixLowerer(routine, faceType).test(comparison, against);
    DiceTerm.Reading reading =
        new DiceTerm.Count(new DiceTerm.Test(test.bands(), test.negated() != negated));
    Expr total = Expr.ZERO;
    for (int i = 0; i < all.size(); i++) {
      FaceTests.refuseAmbiguousExplosion(
          all.get(i), terms.get(i), test, (negated ? "not " : "") + comparison, against);
      Span span = all.get(i).span();
      Span shown = all.size() == 1 ? span.to(against.span()) : span;
      Expr passed = roll(terms.get(i), reading, new Range(0, Limits.DICE_IN_A_TERM), shown);
      total = i == 0 ? passed : FoldingBuilder.binary(Op.ADD, total, passed, span);
    }
    return Value.ofInt(total);
  }

  Value.Cells pool(Expression.Dice dice, @Nullable Type expected) {
    Span span = dice.span();
    DiceTerm term = term(dice, Types.itemOf(expected));
    int room = build.staging().fix(dice, Integer.class, () -> roomFor(term, expected));
    Fault tooLarge = v -> Faults.poolTooLarge(span, v[0], v[2]);
    Expr count =
        term.addsDice()
            ? term.count()
            : code.pin(FoldingBuilder.rangeCheck(term.count(), Expr.ZERO, number(room), tooLarge));
    Value.Cells list = code.copy("", code.initial(new Type.ListType(faceType, room), span), span);
    DiceTerm.Reading sorted =
        new DiceTerm.Sorted(FoldingBuilder.after(list.place(), Expr.ONE, span), room);
    Local size = roll(term.withCount(count), sorted, new Range(0, room), span);
    code.add(new Stmt.Store(list.place(), size));
    return list;
  }

  private int roomFor(DiceTerm term, @Nullable Type expected) {
    long most = mostDice;
    for (DiceTerm.Suffix suffix : term.addsDice() ? term.suffixes() : List.<DiceTerm.Suffix>of()) {
      if (suffix instanceof DiceTerm.Explode explode && explode.separate()) {
        most = explode.once() ? 2 * most : Integer.MAX_VALUE;
      } else if (suffix instanceof DiceTerm.KeepOrDrop select && select.keep()) {
        most = Math.min(most, atMost(select.number()));
      }
    }
    if (most
        <= (term.count() instanceof Expr.Const ? Limits.DICE_IN_A_TERM : Limits.UNSIZED_LIST)) {
      return (int) Math.max(1, most);
    }
    return expected instanceof Type.ListType list
        ? Math.max(list.capacity(), Limits.UNSIZED_LIST)
        : Limits.UNSIZED_LIST;
  }

  private Local roll(DiceTerm term, DiceTerm.Reading reading, Range range, Span span) {
    Local target = new Local("", range);
    code.add(
        new Stmt.Roll(
            target,
            new DiceTerm(
                term.count(), term.sides(), term.faces(), term.suffixes(), reading, faceType),
            code.hand(),
            false,
            span));
    return target;
  }

  private DiceTerm term(Expression.Dice dice, @Nullable Type expected) {
    Span span = dice.span();
    Expr written = routine.number(dice.count());
    mostDice = atMost(written);
    Expr count =
        legal(
            dice.count(),
            written,
            0,
            Limits.DICE_IN_A_TERM,
            v ->
                v[0] < 0
                    ? Diagnostic.error(span, "a negative number of dice can't be rolled: " + v[0])
                        .help("keep it at 0 or more with `max(0, ...)`")
                    : Faults.tooManyDice(span, v[0]));
    List<Integer> faces = faces(dice, expected);
    Expr sides =
        !faces.isEmpty()
            ? number(faces.size())
            : legal(
                dice.sides().get(0),
                1,
                Integer.MAX_VALUE,
                v ->
                    Diagnostic.error(
                        span, "a die needs at least one side, and this one has " + v[0]));
    List<DiceTerm.Suffix> suffixes = new SuffixLowerer(routine, faceType).suffixes(dice);
    DiceTerm term = new DiceTerm(count, sides, faces, suffixes, new DiceTerm.Sum());
    FaceTests.refuseEndlessOrIdle(dice, term);
    return term;
  }

  /**
   * A number within bounds. One that is written out is refused now, any other when it is rolled.
   */
  Expr legal(Expression written, int low, int high, Fault fault) {
    return legal(written, routine.number(written), low, high, fault);
  }

  private Expr legal(Expression written, Expr value, int low, int high, Fault fault) {
    if (written instanceof Expression.Literal literal
        && (literal.value() < low || literal.value() > high)) {
      throw new DiagnosticException(fault.describe(literal.value(), low, high));
    }
    return code.pin(FoldingBuilder.rangeCheck(value, number(low), number(high), fault));
  }

  /** An upper bound, where one is plain to see, as in {@code min(3, attackers)}. */
  static int atMost(Expr count) {
    if (count instanceof Expr.Binary binary && binary.op() == Op.MIN) {
      return Math.min(atMost(binary.left()), atMost(binary.right()));
    } else if (count instanceof Expr.Select choose) {
      return Math.max(atMost(choose.whenTrue()), atMost(choose.whenFalse()));
    }
    return count instanceof Expr.Const fixed ? fixed.value() : Integer.MAX_VALUE;
  }

  private List<Integer> faces(Expression.Dice dice, @Nullable Type expected) {
    return switch (dice.die()) {
      case NUMBERED -> List.of();
      case FUDGE -> List.of(-1, 0, 1);
      case D66 -> digitFaces(2);
      case D666 -> digitFaces(3);
      case LISTED -> listedFaces(dice, expected);
    };
  }

  private static List<Integer> digitFaces(int digits) {
    List<Integer> faces = new ArrayList<>();
    for (int leading : digits == 1 ? List.of(0) : digitFaces(digits - 1)) {
      for (int last = 1; last <= 6; last++) {
        faces.add(leading * 10 + last);
      }
    }
    return faces;
  }

  private List<Integer> listedFaces(Expression.Dice dice, @Nullable Type expected) {
    List<Value> samples = new ArrayList<>();
    for (Expression face : dice.sides()) {
      Expression sample = face instanceof Expression.RangeLiteral range ? range.low() : face;
      samples.add(code.apart(() -> routine.expression(sample, ExpectedType.of(expected))).value());
    }
    faceType = samples.isEmpty() ? Type.INT : Conversions.common(samples, dice.span());
    if (!faceType.isScalar()) {
      throw new DiagnosticException(
          dice.span(), "a face can't be " + TypeErrors.describe(faceType));
    }
    List<Integer> faces = new ArrayList<>();
    for (Expression face : dice.sides()) {
      int low =
          routine
              .constant(
                  face instanceof Expression.RangeLiteral range ? range.low() : face,
                  faceType,
                  "a listed face")
              .scalar();
      int high =
          face instanceof Expression.RangeLiteral range
              ? routine.constant(range.high(), faceType, "a listed face").scalar()
              : low;
      if (faces.size() + new Range(low, high).size() > Limits.LISTED_FACES) {
        throw new DiagnosticException(
            dice.span(),
            "this die lists more faces than the limit of " + Spelling.number(Limits.LISTED_FACES));
      }
      build.budget().cells(8L * new Range(low, high).size());
      IntStream.rangeClosed(low, high).forEach(faces::add);
    }
    if (faces.isEmpty()) {
      throw new DiagnosticException(
          dice.span(), "this die has no faces", "list them, as in `d{2, 4, 6}`");
    }
    return faces;
  }
}
