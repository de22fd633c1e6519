package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import oddsmith.engine.analysis.DerivedSupport;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.ir.Report;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.TrialValue;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Answers;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Selection;
import oddsmith.experiments.stats.Intervals;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.TermReading;
import oddsmith.experiments.store.Wire;
import org.jspecify.annotations.Nullable;

/** All that is counted of one arm: its figures, its terms, and the same for each of its groups. */
final class ArmTally {
  private final Tally figures = new Tally();
  private final Tally terms = new Tally();
  private final JointTallies amongTerms = new JointTallies();
  private long kept;

  /** By the start of each range of values. */
  private SortedMap<Long, ArmTally> groups = new TreeMap<>();

  private @Nullable ArmTally unreported;
  private long width = 1;

  /** Counts a block, which the evaluator has been through if there is one. */
  void add(TrialBlock block, @Nullable TermEvaluator evaluator) {
    if (evaluator == null) {
      figures.add(block);
      kept += block.trials();
      return;
    }
    Query query = evaluator.query();
    count(block, evaluator.terms(), query, evaluator.keptCount());
    Figure by = query.by();
    if (by != null) {
      evaluator.split(
          block,
          width,
          (start, some, theirs) -> group(start).count(some, theirs, query, some.trials()));
      regroup(by);
    }
  }

  private void count(TrialBlock block, TrialBlock derived, Query query, int trials) {
    figures.add(block);
    terms.add(derived);
    amongTerms.addTerms(derived, derived, query);
    kept += trials;
  }

  void add(ArmTally other) {
    figures.add(other.figures);
    terms.add(other.terms);
    amongTerms.add(other.amongTerms);
    kept += other.kept;
    widenTo(Math.max(width, other.width));
    other.groups.forEach((start, group) -> group(Group.startOf(start, width)).add(group));
    if (other.unreported != null) {
      group(TrialBlock.ABSENT).add(other.unreported);
    }
  }

  void write(Wire.Out out) {
    figures.write(out);
    terms.write(out);
    amongTerms.write(out);
    out.number(kept).number(width).number(groups.size() + (unreported == null ? 0 : 1));
    groups.forEach((start, group) -> group.write(out.number(start)));
    if (unreported != null) {
      unreported.write(out.number(TrialBlock.ABSENT));
    }
  }

  /** Fills one that is empty. */
  void read(Wire.In in, List<Report> reports, List<Report> derived) {
    figures.addFrom(in, reports);
    terms.addFrom(in, derived);
    amongTerms.read(in);
    kept = in.number();
    width = in.number();
    for (int left = in.integer(); left > 0; left--) {
      group(in.number()).read(in, reports, derived);
    }
  }

  private ArmTally group(long start) {
    if (start != TrialBlock.ABSENT) {
      return groups.computeIfAbsent(start, unused -> new ArmTally());
    } else if (unreported == null) {
      unreported = new ArmTally();
    }
    return unreported;
  }

  /** The width depends only on which values have been seen, and so not on who saw them. */
  private void regroup(Figure by) {
    if (groups.size() > Group.MOST && by.report().type().equals(Type.INT)) {
      widenTo(Group.widthFor(groups.keySet(), width));
    }
  }

  private void widenTo(long wider) {
    if (wider != width) {
      SortedMap<Long, ArmTally> narrow = groups;
      groups = new TreeMap<>();
      width = wider;
      narrow.forEach((start, group) -> group(Group.startOf(start, wider)).add(group));
    }
  }

  /** Whether tallies that take blocks have gone past a limit. */
  boolean overflowed() {
    return (figures.looksFull() || terms.looksFull()) && excess().isPresent();
  }

  Optional<Diagnostic> excess() {
    return figures
        .excess()
        .or(
            () ->
                terms
                    .excess()
                    .map(
                        error ->
                            error.note(
                                "a measure can't round, so do that in the scenario's own report")));
  }

  /** The results of this many trials, of which it counted those that were kept. */
  synchronized Run run(
      Program program, Query query, Function<Figure, Support> supports, long trials, long seed) {
    Run whole = Run.sampled(program, trials, seed, List.of());
    String where = query.text().where();
    Run run =
        answer(whole, program, query, supports, where == null ? null : selection(where, trials));
    Figure by = query.by();
    if (by == null) {
      return run;
    }
    regroup(by);
    List<Group> split = new ArrayList<>();
    BiConsumer<@Nullable Range, ArmTally> list =
        (values, group) -> {
          Selection own = group.selection(Group.condition(by, values, where), kept);
          split.add(new Group(by, values, group.answer(whole, program, query, supports, own)));
        };
    groups.forEach((start, group) -> list.accept(Group.range(start, width), group));
    if (unreported != null) {
      list.accept(null, unreported);
    }
    return run.answering(run.answers().withGroups(split));
  }

  private Selection selection(String condition, long among) {
    return new Selection(condition, kept, Intervals.wilson(kept, among));
  }

  private Run answer(
      Run whole,
      Program program,
      Query query,
      Function<Figure, Support> supports,
      @Nullable Selection selection) {
    List<SampledSummary> reached = figures.summaries(kept, supports);
    if (query.isEmpty()) {
      return whole.over(Answers.NONE, reached);
    }
    Map<Figure, SampledSummary> byFigure = new HashMap<>();
    reached.forEach(summary -> byFigure.put(summary.figure(), summary));
    List<Report> derived = query.derived(program);
    BiFunction<MeasureTerm, Integer, TermReading> read =
        (term, star) ->
            new TermReading(
                terms.summary(
                    new Figure(derived.get(query.placeOf(term)), star),
                    kept,
                    supportOf(term.value(), star, byFigure)),
                term.measure());
    return whole.over(
        Answers.of(query, byFigure.keySet(), read, amongTerms::sums, selection), reached);
  }

  private static Support supportOf(
      TrialValue value, int star, Map<Figure, SampledSummary> figures) {
    List<Support> reads = new ArrayList<>();
    boolean proven = true;
    for (FigureRef read : value.reads()) {
      SampledSummary seen = read.at(star).map(figures::get).orElse(null);
      if (seen == null || value.isBare()) {
        return seen == null ? Support.UNKNOWN : seen.support();
      }
      proven &= seen.isFixed();
      reads.add(
          seen.isInt()
              ? new Support(
                  (int) (seen.value(0) - seen.roomBelow()),
                  (int) (seen.value(seen.size() - 1) + seen.roomAbove()),
                  seen.support().step())
              : new Support(0, Types.rangeOf(read.report().type()).high(), 1));
    }
    Support derived = DerivedSupport.of(value, reads);
    // These ranges come from the trials seen, so they don't prove that a term is constant.
    return proven || derived.low() != derived.high()
        ? derived
        : new Support(Integer.MIN_VALUE, Integer.MAX_VALUE, 0);
  }
}
