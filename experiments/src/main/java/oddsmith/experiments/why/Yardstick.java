package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Op;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Formula;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Question;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.FairShare;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What a measure is judged against. The side of it that the measure lies on is a conclusion, which
 * other guesses might overturn.
 *
 * @param name the label of the {@code expect}, or the report whose keys compete; or empty
 * @param low the bounds of the {@code expect}, infinite where it has none; else both one number
 */
public record Yardstick(Kind kind, String name, double low, double high) {
  /** A fair share is a quotient of sums, and may be off by rounding. */
  private static final double ROUNDING = 1e-12;

  /** Where it comes from. */
  public enum Kind {
    EXPECT,
    FAIR_SHARE,
    SIGN
  }

  /** Where a measure surely lies. */
  public enum Side {
    BELOW,
    WITHIN,
    ABOVE,
    UNSURE
  }

  static List<Yardstick> allFor(Setup setup, Question question, Reading reading, Run base) {
    List<Yardstick> all = new ArrayList<>();
    for (Expectation one : setup.game().outline().expectations()) {
      if (one.scenario().equals(setup.scenario())
          && asks(one.measure(), question.measure())
          && keepsSettings(one, setup, base)) {
        all.add(
            new Yardstick(
                Kind.EXPECT,
                one.label(),
                bound(one.low(), Double.NEGATIVE_INFINITY),
                bound(one.high(), Double.POSITIVE_INFINITY)));
      }
    }
    MeasureTerm term = question.terms().get(0);
    boolean isMean = term.kind() == Measure.Kind.MEAN || term.kind() == Measure.Kind.CHANCE;
    if (!reading.isArithmetic() && isMean && term.value().isBare()) {
      String report = term.value().reads().get(0).report().name();
      FairShare.of(base, report)
          .ifPresent(fair -> all.add(new Yardstick(Kind.FAIR_SHARE, report, fair, fair)));
    }
    if (hasSign(question.formula(), question, reading)) {
      all.add(new Yardstick(Kind.SIGN, "", 0, 0));
    }
    return all;
  }

  /** Whether it is a difference, or a mean of gains and losses, or a multiple of either. */
  private static boolean hasSign(Formula formula, Question question, Reading reading) {
    if (formula instanceof Formula.Operation both) {
      return both.op() == Op.SUBTRACT
          ? !(both.left() instanceof Formula.Constant)
          : both.op() != Op.ADD
              && (hasSign(both.left(), question, reading)
                  || hasSign(both.right(), question, reading));
    } else if (formula instanceof Formula.TermAt at) {
      MeasureTerm term = question.terms().get(at.place());
      Summary values = reading.terms().get(at.place()).summary();
      return (term.kind() == Measure.Kind.MEAN || term.kind() == Measure.Kind.MEDIAN)
          && ((term.value().result() instanceof Expr.Binary last && last.op() == Op.SUBTRACT)
              || (values.value(0) < 0 && values.value(values.size() - 1) > 0));
    }
    return false;
  }

  /** Whether the two are written alike, where the first's {@code *} stands for any key. */
  private static boolean asks(Measure expected, Measure measure) {
    String pattern =
        Pattern.quote(expected.written().replaceAll("\\s", "")).replace("[*]", "[\\E[^\\]]+\\Q]");
    return measure.written().replaceAll("\\s", "").matches(pattern);
  }

  /** An expect with settings of its own is about this case only if they are this case's. */
  private static boolean keepsSettings(Expectation expectation, Setup setup, Run base) {
    try {
      return values(setup.with(expectation.settings()).program().settings())
          .equals(values(base.settings()));
    } catch (DiagnosticException clash) {
      return false;
    }
  }

  private static List<String> values(List<Setting> settings) {
    return settings.stream().map(setting -> setting.value().written()).toList();
  }

  private static double bound(@Nullable BigFraction bound, double open) {
    return bound == null ? open : Fractions.quotient(bound);
  }

  /** The same in another run: a guess at the number of rivals moves the fair share. */
  Yardstick in(Run run) {
    double fair = kind == Kind.FAIR_SHARE ? FairShare.of(run, name).orElse(low) : Double.NaN;
    return Double.isNaN(fair) ? this : new Yardstick(kind, name, fair, fair);
  }

  Side sideOf(IntervalEstimate value) {
    if (value.high() < least()) {
      return Side.BELOW;
    } else if (value.low() > most()) {
      return Side.ABOVE;
    }
    return least() <= value.low() && value.high() <= most() ? Side.WITHIN : Side.UNSURE;
  }

  /** Whether the probe surely isn't on this side. */
  boolean overturns(Side side, Probe probe) {
    Yardstick there = in(probe.run());
    IntervalEstimate value = probe.value();
    return switch (side) {
      case BELOW -> value.low() >= there.least();
      case ABOVE -> value.high() <= there.most();
      case WITHIN -> value.high() < there.least() || value.low() > there.most();
      case UNSURE -> false;
    };
  }

  private double least() {
    return kind == Kind.FAIR_SHARE ? low - ROUNDING : low;
  }

  private double most() {
    return kind == Kind.FAIR_SHARE ? high + ROUNDING : high;
  }
}
