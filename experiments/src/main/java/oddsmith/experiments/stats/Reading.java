package oddsmith.experiments.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Formula;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Range;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What a measure reads off a run, for one key. Look at {@link #hasValue} before asking for it. */
public final class Reading {
  public static final String UNREACHED = "no trial reaches what it measures";

  private final Measure measure;
  private final Figure figure;
  private final Formula formula;
  private final List<TermReading> terms;
  private final JointSums.Source joint;

  /** These are found when first asked for. Threads that race to do so find the same. */
  private volatile @Nullable IntervalEstimate estimate;

  private volatile @Nullable List<IntervalEstimate> ofTerms;
  private volatile @Nullable TermErrors errors;

  /** Reads a measure that the figure's own distribution answers. */
  public Reading(Summary summary, Measure measure) {
    this(
        measure,
        summary.figure(),
        Formula.oneTerm(),
        List.of(new TermReading(summary, measure)),
        JointSums.Source.NONE);
  }

  /** Reads any measure. Where it was sampled, the sums say how its terms vary together. */
  public Reading(
      Measure measure,
      Figure figure,
      Formula formula,
      List<TermReading> terms,
      JointSums.Source joint) {
    this.measure = measure;
    this.figure = figure;
    this.formula = formula;
    this.terms = List.copyOf(terms);
    this.joint = joint;
  }

  /** The measure as it was written, with this key in place of {@code *}. */
  public String name() {
    return measure.nameAt(figure);
  }

  public Measure measure() {
    return measure;
  }

  /** The figure that is read, or that stands in for several. It gives the key. */
  public Figure figure() {
    return figure;
  }

  /** The distribution behind its first term. */
  public Summary summary() {
    return terms.get(0).summary();
  }

  public List<TermReading> terms() {
    return terms;
  }

  /** The distribution of the term that counts the fewest trials, unless every term counts all. */
  public Optional<Summary> rarest() {
    return terms.stream()
        .filter(term -> !term.isShare())
        .map(TermReading::summary)
        .filter(Summary::isConditional)
        .min(Comparator.comparingDouble(one -> one.share().value()));
  }

  public boolean isArithmetic() {
    return !formula.equals(Formula.oneTerm());
  }

  /** Whether each of its terms has some trial to go on. */
  public boolean isReached() {
    return estimates().size() == terms.size();
  }

  /** Whether it is reached, and doesn't divide by zero. */
  public boolean hasValue() {
    return isReached()
        && (!isArithmetic()
            || (value().isPresent() && !(isExact() && withinTails().mayDivideByZero())));
  }

  /** Why it has no value, or no bounds; otherwise empty. */
  public String remark() {
    if (!hasValue()) {
      return isReached() ? "it divides by zero" : UNREACHED;
    }
    boolean unbounded = isArithmetic() && !isExact() && sampled(Intervals.ALPHA).mayDivideByZero();
    return unbounded ? "what it divides by may be zero, so it has no bounds" : "";
  }

  /** Exact, or with a 95% interval. */
  public IntervalEstimate estimate() {
    IntervalEstimate found = estimate;
    if (found == null) {
      found = isArithmetic() ? worked() : estimates().get(0);
      estimate = found;
    }
    return found;
  }

  private IntervalEstimate worked() {
    if (!isExact() && !estimates().stream().allMatch(IntervalEstimate::exact)) {
      IntervalEstimate found = interval(sampled(Intervals.ALPHA));
      boolean unvaried = estimates().stream().allMatch(one -> one.exact() || one.unvaried() > 0);
      return unvaried
          ? found.unvariedIn(terms.stream().mapToLong(TermReading::count).min().orElseThrow())
          : found;
    }
    return estimates().stream().allMatch(term -> term.fraction() != null)
        ? IntervalEstimate.exactly(Unit.AMOUNT, value().orElseThrow())
        : IntervalEstimate.solved(Unit.AMOUNT, Fractions.quotient(value().orElseThrow()));
  }

  /** With an interval for a fixed number of trials, which misses with about this chance at most. */
  public IntervalEstimate estimate(double alpha) {
    return estimate().exact() || alpha == Intervals.ALPHA ? estimate() : interval(sampled(alpha));
  }

  /** With an interval that ever misses, however often a growing run is read, with this chance. */
  public IntervalEstimate bounds(double alpha) {
    if (isExact()) {
      return estimate();
    } else if (!isArithmetic()) {
      return sequences(alpha).get(0);
    }
    // Which of the two ways serves can change from look to look, so each has half the allowance.
    double each = terms.size() == 1 ? alpha : alpha / 2;
    Fieller apart =
        new Fieller(formula, values(), TermErrors.apart(sequences(each / terms.size())));

    boolean together = terms.size() > 1 && apart.isLinear() && errors().shareTheirTrials();
    return interval(together ? new Fieller(formula, values(), errors().sequential(each)) : apart);
  }

  /** This key's part of the measure's allowance for error. The parts sum to at most 1. */
  public double partOfAlpha() {
    return measure.namesOneKey() ? 1 : ConfidenceSequence.partForKey(figure);
  }

  /** In an exact run, the value over the trials that were resolved, with no rounding. */
  public Optional<BigFraction> resolved() {
    return isExact() ? value() : Optional.empty();
  }

  /** How far a tail that an exact run cut off could move the value. */
  public double tailError() {
    return isExact() ? Math.max(withinTails().extent(1), withinTails().extent(-1)) : 0;
  }

  /** Whether some term of an exact run may lie mostly in the tail that was cut off. */
  public boolean hidesInTail() {
    return terms.stream()
        .anyMatch(
            term ->
                term.summary() instanceof ExactSummary exact && Tails.hides(exact, term.measure()));
  }

  /** In an exact run: the signs, from -1 to 1, that the true value less a bound may have. */
  public Range compareTo(BigFraction bound) {
    if (!isArithmetic()) {
      return Tails.compare((ExactSummary) summary(), terms.get(0).measure(), bound);
    }
    BigFraction gap = value().orElseThrow().subtract(bound);
    double slack =
        estimate().fraction() != null
            ? 0
            : tailError() + Tails.ON_THE_BOUND * Math.abs(Fractions.quotient(bound));
    if (slack == 0 || Math.abs(Fractions.quotient(gap)) > slack) {
      return Range.of(gap.getNumerator().signum());
    }
    return hidesInTail() ? new Range(-1, 1) : Range.of(0);
  }

  /** What a margin comes to around this value of the measure. */
  public double margin(Margin margin, double value) {
    return margin.around(value, scale(), estimate().unit());
  }

  /** The unit in which its changes are ranked against those of other numbers. */
  public double scale() {
    double[] slopes = slopes();
    List<IntervalEstimate> estimates = estimates();
    double sum = 0;
    for (int i = 0; i < slopes.length; i++) {
      sum += Math.abs(slopes[i]) * terms.get(i).summary().scale(estimates.get(i).unit());
    }
    return sum > 0 ? sum : 1;
  }

  /** How much it moves with each of its terms. */
  public double[] slopes() {
    return new Fieller(formula, values(), weights -> 0).slopes();
  }

  /** The variance that those of its sampled terms that are means give it, by the delta method. */
  public double variance() {
    return errors().variance(slopes());
  }

  /**
   * The same for its covariance with a reading of another arm, whose terms come second in the sums.
   */
  public double covariance(Reading after, JointSums.Source across) {
    double[] own = slopes();
    double[] theirs = after.slopes();
    double sum = 0;
    for (int i = 0; i < own.length; i++) {
      for (int j = 0; j < theirs.length; j++) {
        if (terms.get(i).isMean() && after.terms.get(j).isMean()) {
          sum += own[i] * theirs[j] * terms.get(i).covariance(after.terms.get(j), across);
        }
      }
    }
    return sum;
  }

  /** The error that its {@link #variance} leaves out: that of its other terms, and of curvature. */
  public double otherError(double alpha) {
    Fieller.Reach others = errors().ofOthers(alpha);
    double[] slopes = slopes();
    return Math.max(
            others.of(slopes), others.of(Arrays.stream(slopes).map(slope -> -slope).toArray()))
        + sampled(alpha).curvature();
  }

  private boolean isExact() {
    return summary() instanceof ExactSummary;
  }

  private Optional<BigFraction> value() {
    List<BigFraction> exactly =
        terms.stream()
            .map(
                term ->
                    term.summary() instanceof ExactSummary exact
                        ? exact.resolved(term.measure()).orElseThrow()
                        : new BigFraction(term.value()))
            .toList();
    return formula.valueAt(exactly).filter(value -> Double.isFinite(Fractions.quotient(value)));
  }

  private double[] values() {
    return estimates().stream().mapToDouble(IntervalEstimate::value).toArray();
  }

  /** Those of its terms that have one. */
  private List<IntervalEstimate> estimates() {
    List<IntervalEstimate> found = ofTerms;
    if (found == null) {
      found = terms.stream().flatMap(term -> term.estimate().stream()).toList();
      ofTerms = found;
    }
    return found;
  }

  private TermErrors errors() {
    TermErrors found = errors;
    if (found == null) {
      found = new TermErrors(terms, joint);
      errors = found;
    }
    return found;
  }

  private List<IntervalEstimate> sequences(double alpha) {
    return terms.stream()
        .map(term -> ConfidenceSequence.of(term.summary(), term.measure(), alpha).orElseThrow())
        .toList();
  }

  /** Arithmetic on one term carries that term's own interval along. */
  private Fieller sampled(double alpha) {
    boolean own = terms.size() == 1 && alpha == Intervals.ALPHA;
    return new Fieller(
        formula, values(), own ? TermErrors.apart(estimates()) : errors().fixed(alpha));
  }

  private Fieller withinTails() {
    double[] tails =
        terms.stream()
            .mapToDouble(term -> ((ExactSummary) term.summary()).tailError(term.measure()))
            .toArray();
    return new Fieller(
        formula,
        values(),
        weights ->
            IntStream.range(0, tails.length)
                .mapToDouble(i -> Math.abs(weights[i]) * tails[i])
                .sum());
  }

  private IntervalEstimate interval(Fieller fieller) {
    double value = Fractions.quotient(value().orElseThrow());
    Unit unit = isArithmetic() ? Unit.AMOUNT : estimate().unit();
    double low = value - fieller.extent(-1);
    double high = value + fieller.extent(1);
    return unit == Unit.CHANCE
        ? IntervalEstimate.sampled(unit, value, Math.max(0, low), Math.min(1, high))
        : IntervalEstimate.sampled(unit, value, low, high);
  }
}
