package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;

/** Lowers the suffixes of dice, and the tests that are made of one die. */
final class SuffixLowerer extends NodeLowerer {
  private static final Expr LOWEST = number(Integer.MIN_VALUE);
  private static final Expr HIGHEST = number(Integer.MAX_VALUE);

  private final Type faceType;

  SuffixLowerer(RoutineContext routine, Type faceType) {
    super(routine);
    this.faceType = faceType;
  }

  /**
   * Rerolls add up, as players expect: {@code r1r2} and {@code ro1ro2} are each one reroll of both
   * faces, and no later reroll leaves a face that an {@code r} has ruled out. The same {@code ro}
   * written twice is a second chance.
   */
  List<DiceTerm.Suffix> suffixes(Expression.Dice dice) {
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
    if (suffix.explodes()) {
      return new DiceTerm.Explode(
          suffix.action().endsWith("o"),
          suffix.addsDice(),
          suffix.comparison().isEmpty() ? null : test(suffix.comparison(), suffix.number()));
    }
    if (dice.count() instanceof Expression.Literal count
        && suffix.number() instanceof Expression.Literal number
        && number.value() > count.value()
        && dice.suffixes().stream().noneMatch(Expression.Suffix::addsDice)) {
      diagnostics.add(
          Diagnostic.warning(
              suffix.span(),
              "this asks for " + number.value() + " dice out of only " + count.value()));
    }
    return keepOrDrop(suffix, dice.span());
  }

  DiceTerm.KeepOrDrop keepOrDrop(Expression.Suffix suffix, Span span) {
    Expr number =
        new DiceLowerer(routine)
            .legal(
                suffix.number(),
                0,
                Integer.MAX_VALUE,
                v ->
                    Diagnostic.error(
                        span, "a negative number of dice can't be kept or dropped: " + v[0]));
    String action = suffix.action();
    return new DiceTerm.KeepOrDrop(action.startsWith("k"), action.endsWith("h"), number);
  }

  DiceTerm.Test test(String comparison, Expression against) {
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
}
