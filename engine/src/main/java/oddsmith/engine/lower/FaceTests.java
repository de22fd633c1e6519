package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Range;

/** What a test on a die says of its faces before any roll, and the terms that this rules out. */
final class FaceTests {
  private FaceTests() {}

  /**
   * Where dice are counted, most games give each top face a die of its own, and some add it into
   * the same die. A lone {@code !} is accepted only if the test treats all faces alike, as in
   * {@code count(3d6! > 6)}, since only adding makes sense of that.
   */
  static void refuseAmbiguousExplosion(
      Expression.Dice dice,
      DiceTerm term,
      DiceTerm.Test test,
      String comparison,
      Expression against) {
    Expression.Suffix explosion =
        dice.suffixes().stream()
            .filter(each -> each.action().matches("!o?"))
            .findFirst()
            .orElse(null);
    if (explosion == null || verdicts(test, term.sides(), term.faces()).size() == 1) {
      return;
    }
    String text = dice.span().text();
    int mark = explosion.span().start() - dice.span().start();
    String before = text.substring(0, mark);
    String after = text.substring(mark + 1) + " " + comparison + " " + against.span().text() + ")`";
    throw new DiagnosticException(
        Diagnostic.error(explosion.span(), "in a count, `" + text + "` could mean two things")
            .help(
                "if it earns another die, which is counted too, write `count("
                    + (before.matches("[dD].*") ? "1" : "")
                    + before
                    + "e"
                    + after)
            .help(
                "if it adds into the same die, which is counted once, write `count("
                    + before
                    + "!!"
                    + after));
  }

  /**
   * Refuses a die that plainly explodes or rerolls for ever, or never explodes. If an endless one
   * depends on a variable, the evaluators catch it.
   */
  static void refuseEndlessOrIdle(Expression.Dice dice, DiceTerm term) {
    List<Integer> faces = term.faces();
    if (faces.isEmpty() && !(dice.sides().get(0) instanceof Expression.Literal)) {
      return;
    }
    boolean written =
        dice.suffixes().stream().allMatch(each -> each.number() instanceof Expression.Literal);
    boolean grown = false;
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      boolean endless = false;
      if (suffix instanceof DiceTerm.Reroll reroll && written && !reroll.once()) {
        endless = !verdicts(reroll.test(), term.sides(), faces).contains(false);
      } else if (suffix instanceof DiceTerm.Explode explode) {
        DiceTerm.Test test = explode.test();
        boolean oneFace =
            faces.isEmpty() ? FoldingBuilder.is(term.sides(), 1) : Set.copyOf(faces).size() == 1;
        Set<Boolean> explodes = Set.of(true, false);
        if (test == null ? oneFace : written) {
          explodes = test == null ? Set.of(true) : verdicts(test, term.sides(), faces);
        }
        if (!explodes.contains(true) && !grown) {
          throw new DiagnosticException(
              dice.span(),
              "no face of this die explodes",
              "a number or test that touches an explosion says which faces explode; to test the total, put spaces round the test");
        }
        grown = true;
        endless = !explode.once() && !explodes.contains(false);
      }
      if (endless) {
        throw new DiagnosticException(Faults.endlessDie(dice.span()));
      }
    }
  }

  /**
   * What a test says of the faces of a plain die: true, false or both. Both, if that isn't known
   * yet.
   */
  private static Set<Boolean> verdicts(DiceTerm.Test test, Expr sides, List<Integer> faces) {
    List<Range> bands = new ArrayList<>();
    for (DiceTerm.Band band : test.bands()) {
      if (band.low() instanceof Expr.Const low && band.high() instanceof Expr.Const high) {
        bands.add(new Range(low.value(), high.value()));
      }
    }
    if (bands.size() < test.bands().size() || !(sides instanceof Expr.Const top)) {
      return Set.of(true, false);
    }
    // On a numbered die, the verdict changes only at the edge of a band.
    List<Integer> tried = new ArrayList<>(faces);
    if (faces.isEmpty()) {
      tried.add(1);
      bands.forEach(band -> tried.addAll(List.of(band.low(), band.high() + 1)));
      tried.removeIf(face -> face < 1 || face > top.value());
    }
    Set<Boolean> verdicts = new HashSet<>();
    tried.forEach(
        face ->
            verdicts.add(bands.stream().anyMatch(band -> band.contains(face)) != test.negated()));
    return verdicts;
  }
}
