package oddsmith.engine.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Fold;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers dice terms. */
final class DiceTerms {

  private static final Expr LOWEST = Fold.number(Integer.MIN_VALUE);
  private static final Expr HIGHEST = Fold.number(Integer.MAX_VALUE);

  private final Body body;
  private final Code code;
  private Type faceType = Type.INT;
  private int mostDice;

  DiceTerms(Body body) {
    this.body = body;
    this.code = body.code;
  }

  Value total(Expression.Dice dice, @Nullable Type expected) {
    DiceTerm term = term(dice, expected);
    if (!faceType.equals(Type.INT) && !Fold.is(term.count(), 1)) {
      throw Wording.mistake(
          dice.span(),
          "these faces aren't numbers, so they can't be added up",
          "count them, as in `count(3d{hit, miss} == hit)`");
    }
    return new Value.Scalar(
        faceType, roll(term, term.reading(), Types.rangeOf(faceType), dice.span()));
  }

  Value count(Expression.Dice dice, String comparison, Expression against, boolean negated) {
    DiceTerm term = term(dice, null);
    DiceTerm.Test test = test(comparison, against);
    DiceTerm.Reading reading =
        new DiceTerm.Count(new DiceTerm.Test(test.bands(), test.negated() != negated));
    return new Value.Scalar(
        Type.INT,
        roll(term, reading, new Range(0, Limits.DICE_IN_A_TERM), dice.span().to(against.span())));
  }

  Value pool(Expression argument, @Nullable Type expected) {
    if (!(argument instanceof Expression.Dice dice)) {
      throw Wording.mistake(
          argument.span(), "`pool` needs a dice term and nothing else", "write `pool(3d6)`, say");
    }
    Span span = dice.span();
    DiceTerm term = term(dice, Types.itemOf(expected));
    int room =
        mostDice
                <= (term.count() instanceof Expr.Const
                    ? Limits.DICE_IN_A_TERM
                    : Limits.UNSIZED_LIST)
            ? Math.max(1, mostDice)
            : expected instanceof Type.ListType list
                ? Math.max(list.capacity(), Limits.UNSIZED_LIST)
                : Limits.UNSIZED_LIST;
    Expr count =
        code.pin(
            Fold.bounded(
                term.count(),
                Expr.ZERO,
                Fold.number(room),
                v ->
                    Diagnostic.error(
                            span,
                            "this pool of "
                                + v[0]
                                + " dice is too large for its list, which holds "
                                + v[2])
                        .help(
                            "give it a larger list, as in `let rolls: int[up to "
                                + v[0]
                                + "] = pool(...)`")));
    Value.Cells list = code.copy("", code.initial(new Type.ListType(faceType, room), span), span);
    DiceTerm.Reading sorted = new DiceTerm.Sorted(Fold.after(list.place(), Expr.ONE, span));
    Local size =
        roll(
            new DiceTerm(count, term.sides(), term.faces(), term.suffixes(), sorted),
            sorted,
            new Range(0, room),
            span);
    code.add(new Stmt.Store(list.place(), size));
    return list;
  }

  private Local roll(DiceTerm term, DiceTerm.Reading reading, Range range, Span span) {
    Local target = new Local("", range);
    code.add(
        new Stmt.Roll(
            target,
            new DiceTerm(
                term.count(), term.sides(), term.faces(), term.suffixes(), reading, faceType),
            body.hand(),
            false,
            span));
    return target;
  }

  private DiceTerm term(Expression.Dice dice, @Nullable Type expected) {
    Span span = dice.span();
    Expr written = body.expressions.number(dice.count());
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
                    : Diagnostic.error(
                        span,
                        Spelling.number(v[0])
                            + " dice are more than the limit of "
                            + Spelling.number(v[2])
                            + " in one term"));
    List<Integer> faces = faces(dice, expected);
    Expr sides =
        !faces.isEmpty()
            ? Fold.number(faces.size())
            : legal(
                dice.sides().get(0),
                1,
                Integer.MAX_VALUE,
                v ->
                    Diagnostic.error(
                        span, "a die needs at least one side, and this one has " + v[0]));
    List<DiceTerm.Suffix> suffixes = new ArrayList<>();
    for (Expression.Suffix suffix : dice.suffixes()) {
      if (!faceType.equals(Type.INT)) {
        throw Wording.mistake(suffix.span(), "only a die with numbers on it can have a suffix");
      }
      suffixes.add(suffix(suffix, dice));
      requireAnEnd(suffixes.get(suffixes.size() - 1), dice, faces);
    }
    return new DiceTerm(count, sides, faces, suffixes, new DiceTerm.Sum());
  }

  private DiceTerm.Suffix suffix(Expression.Suffix suffix, Expression.Dice dice) {
    String action = suffix.action();
    if (action.equals("!")) {
      return new DiceTerm.Explode();
    }
    if (action.startsWith("r")) {
      return new DiceTerm.Reroll(action.equals("ro"), test(suffix.comparison(), suffix.number()));
    }
    if (dice.count() instanceof Expression.Literal count
        && suffix.number() instanceof Expression.Literal number
        && number.value() > count.value()) {
      body.checker.problems.add(
          Diagnostic.warning(
              suffix.span(),
              "this asks for " + number.value() + " dice out of only " + count.value()));
    }
    Expr number =
        legal(
            suffix.number(),
            0,
            Integer.MAX_VALUE,
            v ->
                Diagnostic.error(
                    dice.span(), "a negative number of dice can't be kept or dropped: " + v[0]));
    return new DiceTerm.Select(action.startsWith("k"), action.endsWith("h"), number);
  }

  /**
   * Refuses a die that is written so as never to stop. One that only may is the evaluators' affair.
   */
  private static void requireAnEnd(
      DiceTerm.Suffix suffix, Expression.Dice dice, List<Integer> faces) {
    int low = faces.isEmpty() ? 1 : Collections.min(faces);
    if (faces.isEmpty() && !(dice.sides().get(0) instanceof Expression.Literal)) {
      return;
    }
    int high =
        faces.isEmpty()
            ? ((Expression.Literal) dice.sides().get(0)).value()
            : Collections.max(faces);
    boolean endless = suffix instanceof DiceTerm.Explode && low == high;
    if (suffix instanceof DiceTerm.Reroll reroll
        && !reroll.once()
        && dice.suffixes().stream().allMatch(each -> each.number() instanceof Expression.Literal)) {
      DiceTerm.Band band = reroll.test().bands().get(0);
      Range matched =
          new Range(((Expr.Const) band.low()).value(), ((Expr.Const) band.high()).value());
      endless =
          reroll.test().negated()
              ? matched.high() < low || matched.low() > high
              : matched.contains(low) && matched.contains(high);
    }
    if (endless) {
      throw new BadInput(Faults.endlessDie(dice.span()));
    }
  }

  /**
   * A number within bounds. One that is written out is refused now, any other when it is rolled.
   */
  private Expr legal(Expression written, int low, int high, Fault fault) {
    return legal(written, body.expressions.number(written), low, high, fault);
  }

  private Expr legal(Expression written, Expr value, int low, int high, Fault fault) {
    if (written instanceof Expression.Literal literal
        && (literal.value() < low || literal.value() > high)) {
      throw new BadInput(fault.describe(literal.value(), low, high));
    }
    return code.pin(Fold.bounded(value, Fold.number(low), Fold.number(high), fault));
  }

  /** An upper bound, where one is plain to see, as in {@code min(3, attackers)}. */
  private static int atMost(Expr count) {
    if (count instanceof Expr.Binary binary && binary.op() == Op.MIN) {
      return Math.min(atMost(binary.left()), atMost(binary.right()));
    } else if (count instanceof Expr.Choose choose) {
      return Math.max(atMost(choose.whenTrue()), atMost(choose.whenFalse()));
    }
    return count instanceof Expr.Const fixed ? fixed.value() : Integer.MAX_VALUE;
  }

  private DiceTerm.Test test(String comparison, Expression against) {
    if (comparison.equals("in")) {
      List<DiceTerm.Band> bands = new ArrayList<>();
      for (Expression choice :
          against instanceof Expression.Several several ? several.items() : List.of(against)) {
        Expr low = face(choice instanceof Expression.Between range ? range.low() : choice);
        bands.add(
            new DiceTerm.Band(
                low, choice instanceof Expression.Between range ? face(range.high()) : low));
      }
      return new DiceTerm.Test(bands, false);
    }
    Expr value = face(against);
    DiceTerm.Band band =
        switch (comparison) {
          case ">=", "<" -> new DiceTerm.Band(value, HIGHEST);
          case "<=", ">" -> new DiceTerm.Band(LOWEST, value);
          default -> new DiceTerm.Band(value, value);
        };
    return new DiceTerm.Test(List.of(band), List.of("<", ">", "!=").contains(comparison));
  }

  private Expr face(Expression expression) {
    return code.pin(body.expressions.typed(expression, faceType));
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
      Expression sample = face instanceof Expression.Between range ? range.low() : face;
      samples.add(code.apart(() -> body.expressions.lower(sample, Want.a(expected))).value());
    }
    faceType = samples.isEmpty() ? Type.INT : Conversions.common(samples, dice.span());
    if (!faceType.isScalar()) {
      throw Wording.mistake(dice.span(), "a face can't be " + Wording.a(faceType));
    }
    List<Integer> faces = new ArrayList<>();
    for (Expression face : dice.sides()) {
      int low =
          Constants.of(
                  body,
                  face instanceof Expression.Between range ? range.low() : face,
                  faceType,
                  "a listed face")
              .scalar();
      int high =
          face instanceof Expression.Between range
              ? Constants.of(body, range.high(), faceType, "a listed face").scalar()
              : low;
      if (faces.size() + new Range(low, high).size() > Limits.LISTED_FACES) {
        throw Wording.mistake(
            dice.span(),
            "this die lists more faces than the limit of " + Spelling.number(Limits.LISTED_FACES));
      }
      body.checker.workload.cells(8L * new Range(low, high).size());
      IntStream.rangeClosed(low, high).forEach(faces::add);
    }
    if (faces.isEmpty()) {
      throw Wording.mistake(dice.span(), "this die has no faces", "list them, as in `d{2, 4, 6}`");
    }
    return faces;
  }
}
