package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  private static final Expr LOWEST = number(Integer.MIN_VALUE);
  private static final Expr HIGHEST = number(Integer.MAX_VALUE);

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

  Value count(Expression.Dice dice, String comparison, Expression against, boolean negated) {
    DiceTerm term = term(dice, null);
    DiceTerm.Test test = test(comparison, against);
    FaceTests.refuseAmbiguousExplosion(
        dice, term, test, (negated ? "not " : "") + comparison, against);
    DiceTerm.Reading reading =
        new DiceTerm.Count(new DiceTerm.Test(test.bands(), test.negated() != negated));
    return Value.ofInt(
        roll(term, reading, new Range(0, Limits.DICE_IN_A_TERM), dice.span().to(against.span())));
  }

  Value pool(Expression argument, @Nullable Type expected) {
    if (!(argument instanceof Expression.Dice dice)) {
      throw new DiagnosticException(
          argument.span(), "`pool` needs a dice term and nothing else", "write `pool(3d6)`, say");
    }
    Span span = dice.span();
    DiceTerm term = term(dice, Types.itemOf(expected));
    int room = build.staging().fix(dice, Integer.class, () -> roomFor(term, expected));
    Expr count =
        code.pin(
            FoldingBuilder.rangeCheck(
                term.count(),
                Expr.ZERO,
                number(room),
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
    DiceTerm.Reading sorted =
        new DiceTerm.Sorted(FoldingBuilder.after(list.place(), Expr.ONE, span));
    Local size = roll(term.withCount(count), sorted, new Range(0, room), span);
    code.add(new Stmt.Store(list.place(), size));
    return list;
  }

  private int roomFor(DiceTerm term, @Nullable Type expected) {
    if (mostDice
        <= (term.count() instanceof Expr.Const ? Limits.DICE_IN_A_TERM : Limits.UNSIZED_LIST)) {
      return Math.max(1, mostDice);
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
                    : Diagnostic.error(
                        span,
                        Spelling.number(v[0])
                            + " dice are more than the limit of "
                            + Spelling.number(v[2])
                            + " in one term"));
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
    List<DiceTerm.Suffix> suffixes = suffixes(dice);
    suffixes.forEach(suffix -> requireAnEnd(suffix, dice, sides, faces));
    return new DiceTerm(count, sides, faces, suffixes, new DiceTerm.Sum());
  }

  /**
   * Rerolls add up, as players expect: {@code r1r2} and {@code ro1ro2} are each one reroll of both
   * faces, and no later reroll leaves a face that an {@code r} has ruled out. The same {@code ro}
   * written twice is a second chance.
   */
  private List<DiceTerm.Suffix> suffixes(Expression.Dice dice) {
    List<DiceTerm.Suffix> suffixes = new ArrayList<>();
    DiceTerm.Test ruledOut = null;
    List<Expression.Suffix> written = dice.suffixes();
    for (int at = 0; at < written.size(); at++) {
      Expression.Suffix first = written.get(at);
      if (!faceType.equals(Type.INT)) {
        throw new DiagnosticException(
            first.span(), "only a die with numbers on it can have a suffix");
      }
      if (!first.action().startsWith("r")) {
        suffixes.add(suffix(first, dice));
        continue;
      }
      DiceTerm.Test test = test(first.comparison(), first.number());
      Set<String> run = new HashSet<>(List.of(first.span().text()));
      while (at + 1 < written.size()
          && written.get(at + 1).action().equals(first.action())
          && run.add(written.get(at + 1).span().text())) {
        Expression.Suffix next = written.get(++at);
        test = either(test, test(next.comparison(), next.number()), dice.span());
      }
      if (first.action().equals("ro")) {
        suffixes.add(new DiceTerm.Reroll(true, test));
      } else {
        ruledOut = ruledOut == null ? test : either(ruledOut, test, dice.span());
      }
      if (ruledOut != null) {
        suffixes.add(new DiceTerm.Reroll(false, ruledOut));
      }
    }
    return suffixes;
  }

  /** The union of two rerolls' tests. */
  private DiceTerm.Test either(DiceTerm.Test first, DiceTerm.Test second, Span span) {
    List<DiceTerm.Band> bands = new ArrayList<>();
    for (DiceTerm.Test test : List.of(first, second)) {
      DiceTerm.Band band = test.bands().get(0);
      if (!test.negated()) {
        bands.addAll(test.bands());
      } else if (band.high().equals(HIGHEST)) {
        bands.add(
            new DiceTerm.Band(
                LOWEST, code.pin(FoldingBuilder.binary(Op.SUBTRACT, band.low(), Expr.ONE, span))));
      } else {
        bands.add(
            new DiceTerm.Band(
                code.pin(FoldingBuilder.binary(Op.ADD, band.high(), Expr.ONE, span)), HIGHEST));
      }
    }
    return new DiceTerm.Test(bands, false);
  }

  private DiceTerm.Suffix suffix(Expression.Suffix suffix, Expression.Dice dice) {
    String action = suffix.action();
    if (action.startsWith("!")) {
      return new DiceTerm.Explode();
    }
    if (dice.count() instanceof Expression.Literal count
        && suffix.number() instanceof Expression.Literal number
        && number.value() > count.value()) {
      diagnostics.add(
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
    return new DiceTerm.KeepOrDrop(action.startsWith("k"), action.endsWith("h"), number);
  }

  /**
   * Refuses a die that plainly explodes or rerolls for ever. If that depends on a variable, the
   * evaluators catch it.
   */
  private static void requireAnEnd(
      DiceTerm.Suffix suffix, Expression.Dice dice, Expr sides, List<Integer> faces) {
    if (faces.isEmpty() && !(dice.sides().get(0) instanceof Expression.Literal)) {
      return;
    }
    boolean endless =
        suffix instanceof DiceTerm.Explode
            && (faces.isEmpty() ? FoldingBuilder.is(sides, 1) : Set.copyOf(faces).size() == 1);
    if (suffix instanceof DiceTerm.Reroll reroll
        && !reroll.once()
        && dice.suffixes().stream().allMatch(each -> each.number() instanceof Expression.Literal)) {
      endless = !FaceTests.verdicts(reroll.test(), sides, faces).contains(false);
    }
    if (endless) {
      throw new DiagnosticException(Faults.endlessDie(dice.span()));
    }
  }

  /**
   * A number within bounds. One that is written out is refused now, any other when it is rolled.
   */
  private Expr legal(Expression written, int low, int high, Fault fault) {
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
  private static int atMost(Expr count) {
    if (count instanceof Expr.Binary binary && binary.op() == Op.MIN) {
      return Math.min(atMost(binary.left()), atMost(binary.right()));
    } else if (count instanceof Expr.Select choose) {
      return Math.max(atMost(choose.whenTrue()), atMost(choose.whenFalse()));
    }
    return count instanceof Expr.Const fixed ? fixed.value() : Integer.MAX_VALUE;
  }

  private DiceTerm.Test test(String comparison, Expression against) {
    if (comparison.equals("in")) {
      List<DiceTerm.Band> bands = new ArrayList<>();
      for (Expression choice :
          against instanceof Expression.Tuple several ? several.items() : List.of(against)) {
        Expr low = face(choice instanceof Expression.RangeLiteral range ? range.low() : choice);
        bands.add(
            new DiceTerm.Band(
                low, choice instanceof Expression.RangeLiteral range ? face(range.high()) : low));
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
    return code.pin(routine.typed(expression, faceType));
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
