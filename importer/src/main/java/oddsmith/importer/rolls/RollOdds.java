package oddsmith.importer.rolls;

import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.fraction.BigFraction;

/** The chance of each roll of a chart's dice. */
public final class RollOdds {
  private RollOdds() {}

  public static NavigableMap<Integer, BigFraction> of(String dice, Effort effort) {
    // They will be pasted into a pack, which is stricter than `odds`.
    DeepStack.call(() -> Parser.parseExpression(Parser.whole(new SourceFile("--dice", dice))));
    Program program = Rulebook.of(ParsedPack.ofExpression(dice)).program("odds", Settings.NONE);
    if (!program.reports().get(0).type().equals(Type.INT)) {
      throw new DiagnosticException(
          "`--dice` takes dice that give a number, such as `2d6`, not `" + dice + "`");
    }
    SortedMap<Figure, SortedMap<Integer, BigFraction>> chances =
        ExactSolver.solve(program, effort).chances();
    return new TreeMap<>(Objects.requireNonNull(chances.get(chances.firstKey())));
  }

  /** Nothing if they aren't in our notation, or are too many to solve at once. */
  public static Optional<NavigableMap<Integer, BigFraction>> ifPlain(String dice) {
    try {
      return Optional.of(of(dice, Effort.QUICK));
    } catch (DiagnosticException notOurNotation) {
      return Optional.empty();
    }
  }
}
