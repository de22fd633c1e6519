package oddsmith.engine.lower.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Finds what a chart's dice can show, so that gaps and overlaps are errors before any trial. */
public final class PossibleRolls {
  private static final List<Range> ANY = List.of(Range.ALL);

  private PossibleRolls() {}

  /** How many values a roll can have, where that is plain to see. */
  public static Optional<Long> howMany(Fragment roll) {
    return plainRoll(roll.statements(), roll.value().expr())
        .map(all -> all.stream().mapToLong(each -> 1L + each.high() - each.low()).sum());
  }

  /** The faces of a bare {@code d66} or {@code d666}, whose rows skip 37 to 40; else any number. */
  static List<Range> digitsOf(List<Stmt> rolling, Span dice) {
    if (dice.text().matches("1?[dD]666?") && rolling.get(0) instanceof Stmt.Roll roll) {
      return asRanges(new TreeSet<>(roll.term().faces()));
    }
    return ANY;
  }

  /**
   * Checks the rows against the possible rolls: at once for a simple term, or else by the exact
   * solver, once every routine has its body. A chart that isn't rolled may be read past its dice,
   * so none of its rows is idle.
   */
  static void check(
      RowCoverage coverage,
      Fragment subject,
      @Nullable Routine closed,
      boolean isChart,
      boolean isRolled,
      BuildContext build) {
    Diagnostics diagnostics = build.diagnostics();
    find(
        subject,
        closed,
        build,
        possible -> {
          coverage.checkOverlaps(possible.orElse(ANY), diagnostics);
          if (possible.isPresent()) {
            coverage.checkGaps(possible.get(), isChart && isRolled, diagnostics);
          } else if (isChart) {
            coverage.warnOfHoles(diagnostics);
          }
        });
  }

  /** Checks the rows against what one {@code .at} is given, where that is a number or dice. */
  static void checkReading(RowCoverage coverage, Fragment roll, Span use, BuildContext build) {
    find(
        roll,
        Purity.closed(roll.statements(), roll.value().expr(), use).orElse(null),
        build,
        possible ->
            possible
                .flatMap(coverage::gapAmong)
                .ifPresent(gap -> build.diagnostics().add(gap.see(use, "it is read here"))));
  }

  /** Hands on the possible rolls, which are empty if they can't be known. */
  private static void find(
      Fragment subject,
      @Nullable Routine closed,
      BuildContext build,
      Consumer<Optional<List<Range>>> then) {
    Value.Scalar value = (Value.Scalar) subject.value();
    Optional<List<Range>> plain = plainRoll(subject.statements(), value.expr());
    if (plain.isEmpty() && !value.type().equals(Type.INT)) {
      plain = closed != null ? Optional.empty() : Optional.of(List.of(Types.rangeOf(value.type())));
    }
    if (plain.isPresent() || closed == null) {
      then.accept(plain);
    } else {
      CompileBudget budget = build.budget();
      build.defer(
          () ->
              then.accept(
                  ExactSolver.possibleResults(closed, budget::solved)
                      .map(PossibleRolls::asRanges)));
    }
  }

  /** What one term without suffixes can total, with a fixed number added or taken away. */
  private static Optional<List<Range>> plainRoll(List<Stmt> rolling, Expr result) {
    if (rolling.size() != 1
        || !(rolling.get(0) instanceof Stmt.Roll roll)
        || !(roll.term().reading() instanceof DiceTerm.Sum)
        || !roll.term().suffixes().isEmpty()
        || !(roll.term().count() instanceof Expr.Const count)
        || !(roll.term().sides() instanceof Expr.Const sides)) {
      return Optional.empty();
    }
    long shift = 0;
    if (result instanceof Expr.Binary sum
        && sum.left().equals(roll.target())
        && sum.right() instanceof Expr.Const by
        && (sum.op() == Op.ADD || sum.op() == Op.SUBTRACT)) {
      shift = sum.op() == Op.ADD ? by.value() : -(long) by.value();
    } else if (!result.equals(roll.target())) {
      return Optional.empty();
    }
    if (!roll.term().faces().isEmpty()) {
      return count.value() == 1 && shift == 0
          ? Optional.of(asRanges(new TreeSet<>(roll.term().faces())))
          : Optional.empty();
    }
    long low = count.value() + shift;
    long high = (long) count.value() * sides.value() + shift;
    return Op.fits(low) && Op.fits(high)
        ? Optional.of(List.of(new Range((int) low, (int) high)))
        : Optional.empty();
  }

  private static List<Range> asRanges(SortedSet<Integer> values) {
    List<Range> ranges = new ArrayList<>();
    for (int value : values) {
      int last = ranges.size() - 1;
      if (last >= 0 && ranges.get(last).high() == value - 1) {
        ranges.set(last, new Range(ranges.get(last).low(), value));
      } else {
        ranges.add(Range.of(value));
      }
    }
    return ranges;
  }
}
