package oddsmith.experiments.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.TrialValue;
import oddsmith.engine.query.JointProgram;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Answers;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Selection;
import oddsmith.experiments.stats.ExactSummary;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.stats.TermReading;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Answers a query exactly. A term that reads one figure comes from that figure's distribution. The
 * rest, and everything under a condition, come from a {@link JointProgram}.
 */
final class ExactQuery {
  private final Program program;
  private final Query query;
  private final List<String> wanted;
  private final long seed;
  private final Function<Program, Solution> solver;
  private final Solution plain;
  private final List<Report> derived;

  /** What one selection of trials gives: each figure and term that was solved for. */
  private record Part(
      Solution figures, Map<Figure, SortedMap<Integer, BigFraction>> terms, BigFraction mass) {}

  private ExactQuery(
      Setup setup, Program program, Query query, long seed, Function<Program, Solution> solver) {
    this.program = program;
    this.query = query;
    this.wanted = setup.reports();
    this.seed = seed;
    this.solver = solver;
    plain = solver.apply(program);
    derived = query.derived(program);
  }

  /** The setup's results. Whatever the solver throws comes through. */
  static Run solve(
      Setup setup, Program program, Query query, long seed, Function<Program, Solution> solver) {
    Run run =
        query.isEmpty()
            ? Run.exact(program, solver.apply(program), seed)
            : new ExactQuery(setup, program, query, seed, solver).run();
    return run.only(setup.reports());
  }

  private Run run() {
    String where = query.text().where();
    Part whole = where == null ? ofAllTrials() : parts(List.of()).get(0);
    Run run = run(whole, where, BigFraction.ONE.subtract(plain.unresolved()));
    Figure by = query.by();
    if (by == null || run.answers().keptNothing()) {
      return run;
    }
    List<JointProgram.Slice> slices = slices(by, run);
    List<Part> parts = parts(slices);
    List<Group> groups = new ArrayList<>();
    for (JointProgram.Slice slice : slices) {
      String condition = Group.condition(by, slice.values(), where);
      groups.add(
          new Group(
              by,
              slice.values(),
              run(parts.get(1 + groups.size()), condition, parts.get(0).mass())));
    }
    groups.removeIf(group -> group.selection().isEmpty());
    return run.answering(run.answers().withGroups(groups));
  }

  private static List<JointProgram.Slice> slices(Figure by, Run run) {
    Summary summary = run.summary(by.name()).orElseGet(() -> run.unreached(by));
    List<Long> values =
        IntStream.range(0, summary.size()).mapToObj(place -> (long) summary.value(place)).toList();
    long width = summary.isInt() ? Group.widthFor(values, 1) : 1;
    List<JointProgram.Slice> slices = new ArrayList<>();
    values.stream()
        .map(value -> Group.startOf(value, width))
        .distinct()
        .forEach(start -> slices.add(new JointProgram.Slice(by, Group.range(start, width))));
    if (summary.isConditional()) {
      slices.add(new JointProgram.Slice(by, null));
    }
    return slices;
  }

  private Part ofAllTrials() {
    Map<Figure, JointProgram.Column> joint = termColumns();
    Map<Figure, SortedMap<Integer, BigFraction>> terms = new HashMap<>();
    joint.forEach(
        (figure, column) -> {
          if (column.term().reads().size() == 1) {
            terms.put(figure, pushedForward(column));
          }
        });
    joint.keySet().removeAll(terms.keySet());
    BigFraction resolved = BigFraction.ONE.subtract(plain.unresolved());
    if (!joint.isEmpty()) {
      // Its tail may have been cut elsewhere, so its chances are put on the same footing.
      Part part = solved(Map.of(), joint, null, List.of()).get(0);
      BigFraction scale = resolved.divide(BigFraction.ONE.subtract(part.figures().unresolved()));
      part.terms().forEach((figure, chances) -> terms.put(figure, scaled(chances, scale)));
    }
    return new Part(plain, terms, resolved);
  }

  private SortedMap<Integer, BigFraction> pushedForward(JointProgram.Column column) {
    long[] cell = new long[1];
    IntToLongFunction term = column.term().over(read -> cell);
    SortedMap<Integer, BigFraction> chances = new TreeMap<>();
    column
        .term()
        .reads()
        .get(0)
        .at(column.star())
        .map(figure -> plain.chances().get(figure))
        .orElseGet(TreeMap::new)
        .forEach(
            (value, chance) -> {
              cell[0] = value;
              long taken = term.applyAsLong(0);
              if (taken != Condition.UNREACHED) {
                chances.merge((int) taken, chance, BigFraction::add);
              }
            });
    return chances;
  }

  private Map<Figure, JointProgram.Column> termColumns() {
    Map<Figure, JointProgram.Column> columns = new LinkedHashMap<>();
    for (MeasureTerm term : query.terms()) {
      for (int star : term.starsAmong(plain.chances().keySet())) {
        columns.put(figureOf(term, star), new JointProgram.Column(term, star));
      }
    }
    return columns;
  }

  private Figure figureOf(MeasureTerm term, int star) {
    return new Figure(derived.get(query.placeOf(term)), star);
  }

  /** Solves for everything over the trials that are kept, and then over each slice of those. */
  private List<Part> parts(List<JointProgram.Slice> slices) {
    Map<Figure, JointProgram.Column> figures = new LinkedHashMap<>();
    for (Figure figure : plain.chances().keySet()) {
      if (wanted.isEmpty()
          || figure.equals(query.by())
          || wanted.stream().anyMatch(figure::isCalled)) {
        MeasureTerm itself =
            new MeasureTerm(
                Measure.Kind.DISTRIBUTION,
                TrialValue.of(new FigureRef(figure.report(), null)),
                null,
                figure.report().span());
        figures.put(figure, new JointProgram.Column(itself, figure.key()));
      }
    }
    return solved(figures, termColumns(), query.where(), slices);
  }

  private List<Part> solved(
      Map<Figure, JointProgram.Column> figures,
      Map<Figure, JointProgram.Column> terms,
      @Nullable Condition where,
      List<JointProgram.Slice> slices) {
    List<JointProgram.Column> columns = new ArrayList<>(figures.values());
    columns.addAll(terms.values());
    JointProgram joint = new JointProgram(program, columns, where, slices);
    Solution solution = solver.apply(joint.program());
    List<Part> parts = new ArrayList<>();
    for (int selection = 0; selection <= slices.size(); selection++) {
      BigFraction mass =
          sum(solution.chances().getOrDefault(joint.kept(selection), new TreeMap<>()));
      // For all that is known, the whole of the tail that was cut off belongs to this selection.
      BigFraction most = mass.add(solution.unresolved());
      SortedMap<Figure, SortedMap<Integer, BigFraction>> ofFigures = new TreeMap<>();
      Map<Figure, SortedMap<Integer, BigFraction>> ofTerms = new HashMap<>();
      int column = 0;
      for (Figure figure :
          Stream.concat(figures.keySet().stream(), terms.keySet().stream()).toList()) {
        SortedMap<Integer, BigFraction> chances =
            solution.chances().get(joint.output(selection, column));
        if (chances != null && mass.getNumerator().signum() > 0) {
          // A figure that every trial reaches must stay so, wherever its own tail was cut.
          BigFraction own = sum(chances);
          boolean always = own.subtract(mass).abs().compareTo(solution.unresolved()) <= 0;
          (column < figures.size() ? ofFigures : ofTerms)
              .put(
                  figure,
                  scaled(chances, (always ? mass.divide(own) : BigFraction.ONE).divide(most)));
        }
        column++;
      }
      BigFraction tail =
          mass.getNumerator().signum() > 0
              ? solution.unresolved().divide(most)
              : solution.unresolved();
      parts.add(new Part(new Solution(ofFigures, tail, solution.rounded()), ofTerms, mass));
    }
    return parts;
  }

  /** The results of a part, which is this condition's share of some trials with this chance. */
  private Run run(Part part, @Nullable String condition, BigFraction among) {
    Run run = Run.exact(program, part.figures(), seed);
    BigFraction tail = part.figures().unresolved();
    BigFraction share = part.mass().divide(among);
    Selection kept =
        condition == null
            ? null
            : new Selection(
                condition,
                0,
                tail.getNumerator().signum() == 0
                    ? IntervalEstimate.exactly(Unit.CHANCE, share)
                    : IntervalEstimate.solved(Unit.CHANCE, Math.min(1, Fractions.quotient(share))));
    boolean none = kept != null && kept.isEmpty();
    BiFunction<MeasureTerm, Integer, TermReading> read =
        (term, star) -> {
          Optional<Measure> simple = term.plain(term.name());
          Optional<Figure> only = term.reads().get(0).at(star);
          if (kept == null && simple.isPresent() && only.isPresent()) {
            // The figure's own summary knows what the rules allow in a tail.
            return new TermReading(
                run.summary(only.get().name()).orElseGet(() -> run.unreached(only.get())),
                simple.get());
          }
          Figure figure = figureOf(term, star);
          Support support =
              figure.report().type().equals(Type.BOOL) ? new Support(0, 1, 1) : Support.UNKNOWN;
          return new TermReading(
              none
                  ? SampledSummary.unreached(figure, 0)
                  : new ExactSummary(
                      figure, part.terms().getOrDefault(figure, new TreeMap<>()), tail, support),
              term.measure());
        };
    Answers answers =
        Answers.of(query, plain.chances().keySet(), read, JointSums.Source.NONE, kept);
    return none ? run.over(answers, List.of()) : run.answering(answers);
  }

  private static BigFraction sum(SortedMap<Integer, BigFraction> chances) {
    return chances.values().stream().reduce(BigFraction.ZERO, BigFraction::add);
  }

  private static SortedMap<Integer, BigFraction> scaled(
      SortedMap<Integer, BigFraction> chances, BigFraction factor) {
    SortedMap<Integer, BigFraction> result = new TreeMap<>(chances);
    if (!factor.equals(BigFraction.ONE)) {
      result.replaceAll((value, chance) -> chance.multiply(factor));
    }
    return result;
  }
}
