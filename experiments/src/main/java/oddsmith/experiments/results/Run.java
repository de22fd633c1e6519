package oddsmith.experiments.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.analysis.Supports;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.stats.ExactSummary;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The results of one scenario under one choice of settings.
 *
 * @param pack a hash of the rules
 * @param title the scenario's; may be empty
 * @param trials how many were played, whether or not a condition kept them; 0 where it is exact
 * @param settings the scenario's inputs, then every param and ruling
 * @param settingsRead the names of those that the scenario's rules mention
 * @param goal what the players want, if the scenario says
 * @param summaries in the order of the reports, then of their keys. A report with no key is always
 *     here; a key is here if some trial reaches it
 * @param unresolved the chance left out where an exact run cut off an endless tail
 * @param rounded whether an exact run is good only to within 1e-9, as best play in a large game is
 * @param unsettled the figures that didn't reach the precision asked for
 */
public record Run(
    String pack,
    String scenario,
    String title,
    Method method,
    long trials,
    long seed,
    List<Setting> settings,
    Set<String> settingsRead,
    List<Report> reports,
    @Nullable Goal goal,
    List<Summary> summaries,
    double unresolved,
    boolean rounded,
    List<String> unsettled,
    Answers answers) {

  /** How each seat played. */
  public Lineup lineup() {
    return Lineup.of(settings, settingsRead);
  }

  /** How the figures were found. */
  public enum Method {
    EXACT,
    SAMPLED
  }

  public static Run exact(Program program, Solution solution, long seed) {
    SortedMap<Figure, SortedMap<Integer, BigFraction>> all = new TreeMap<>(solution.chances());
    for (Figure figure : unkeyedFigures(program.reports())) {
      all.putIfAbsent(figure, new TreeMap<>());
    }
    BigFraction tail = solution.unresolved();
    Function<Figure, Support> supports =
        tail.getNumerator().signum() == 0 ? figure -> Support.UNKNOWN : Supports.of(program)::of;
    List<Summary> summaries = new ArrayList<>();
    for (Map.Entry<Figure, SortedMap<Integer, BigFraction>> entry : all.entrySet()) {
      summaries.add(
          new ExactSummary(entry.getKey(), entry.getValue(), tail, supports.apply(entry.getKey())));
    }
    double unresolved = Fractions.quotient(tail);
    return of(program, Method.EXACT, 0, seed, summaries, unresolved, solution.rounded());
  }

  /** Makes a run from the figures that its trials reached. */
  public static Run sampled(Program program, long trials, long seed, List<SampledSummary> reached) {
    List<Summary> all = withUnreached(program.reports(), reached, trials);
    return of(program, Method.SAMPLED, trials, seed, all, 0, false);
  }

  /** The figures in order, with an empty one for each report that has no key and wasn't reached. */
  public static List<Summary> withUnreached(
      List<Report> reports, List<SampledSummary> reached, long trials) {
    SortedMap<Figure, Summary> all = new TreeMap<>();
    for (Figure figure : unkeyedFigures(reports)) {
      all.put(figure, SampledSummary.unreached(figure, trials));
    }
    for (SampledSummary summary : reached) {
      all.put(summary.figure(), summary);
    }
    return List.copyOf(all.values());
  }

  private static Run of(
      Program program,
      Method method,
      long trials,
      long seed,
      List<Summary> all,
      double tail,
      boolean rounded) {
    return new Run(
        program.packHash(),
        program.scenario(),
        program.title(),
        method,
        trials,
        seed,
        program.settings(),
        program.settingsRead(),
        program.reports(),
        program.goal(),
        List.copyOf(all),
        tail,
        rounded,
        List.of(),
        Answers.NONE);
  }

  private static List<Figure> unkeyedFigures(List<Report> reports) {
    List<Figure> figures = new ArrayList<>();
    for (Report report : reports) {
      if (report.keyType() == null) {
        figures.add(new Figure(report, 0));
      }
    }
    return figures;
  }

  public Run withUnsettled(List<String> names) {
    return with(reports, summaries, List.copyOf(names), answers);
  }

  public Run answering(Answers given) {
    return with(reports, summaries, unsettled, given);
  }

  /** The same run over some of its trials, which reach these figures. */
  public Run over(Answers given, List<SampledSummary> reached) {
    Selection kept = given.kept();
    return with(
        reports,
        withUnreached(reports, reached, kept == null ? trials : kept.trials()),
        unsettled,
        given);
  }

  /** Keeps the reports, or keys of them, with these names; with no names, everything. */
  public Run only(List<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    List<Report> keptReports = new ArrayList<>(reports);
    keptReports.removeIf(
        report -> names.stream().noneMatch(name -> (name + "[").startsWith(report.name() + "[")));
    List<Summary> kept = new ArrayList<>(summaries);
    kept.removeIf(one -> names.stream().noneMatch(name -> one.figure().isCalled(name)));
    List<Group> groups =
        answers.groups().stream()
            .map(one -> new Group(one.by(), one.values(), one.run().only(names)))
            .toList();
    return with(List.copyOf(keptReports), List.copyOf(kept), unsettled, answers.withGroups(groups));
  }

  /** What stands for a figure that none of this run's trials reach. */
  public Summary unreached(Figure figure) {
    return isExact() && !answers.keptNothing()
        ? new ExactSummary(figure, new TreeMap<>(), new BigFraction(unresolved), Support.UNKNOWN)
        : SampledSummary.unreached(figure, keptTrials());
  }

  /** How many trials its figures are over; 0 where it is exact. */
  public long keptTrials() {
    Selection kept = answers.kept();
    return kept == null ? trials : kept.trials();
  }

  /** The report that a measure reads, or the one that stands in for several. */
  public Report reportOf(Measure measure) {
    Report derived = measure.derived();
    return derived != null ? derived : report(measure.report()).orElseThrow();
  }

  public Optional<Report> report(String name) {
    return reports.stream().filter(report -> report.name().equals(name)).findFirst();
  }

  private Run with(
      List<Report> newReports, List<Summary> newSummaries, List<String> names, Answers newAnswers) {
    return new Run(
        pack,
        scenario,
        title,
        method,
        trials,
        seed,
        settings,
        settingsRead,
        newReports,
        goal,
        newSummaries,
        unresolved,
        rounded,
        names,
        newAnswers);
  }

  public boolean isExact() {
    return method == Method.EXACT;
  }

  /** The figure of this name, such as {@code survivors} or {@code won[2]}. */
  public Optional<Summary> summary(String figure) {
    return summaries.stream().filter(one -> one.figure().name().equals(figure)).findFirst();
  }

  /** The figures that the measure covers, in order. */
  public List<Summary> summaries(Measure measure) {
    Measure here = measure.under(settings);
    return summaries.stream().filter(one -> here.covers(one.figure())).toList();
  }

  /** As {@link #summaries(Measure)}, with a key that is named but never reached: it has a share. */
  public List<Summary> covered(Measure measure) {
    Measure here = measure.under(settings);
    List<Summary> reached = summaries(here);
    Optional<Report> report = report(here.report());
    if (!reached.isEmpty() || report.isEmpty()) {
      return reached;
    }
    return KeyPatterns.figure(here.key(), report.get()).map(this::unreached).stream().toList();
  }

  /** The modeller's guesses that these results rest on. */
  public List<Setting> assumptions() {
    List<Setting> guesses = new ArrayList<>();
    for (Setting setting : settings) {
      if (setting.assumed() && settingsRead.contains(setting.name())) {
        guesses.add(setting);
      }
    }
    return guesses;
  }

  /** What the measure reads, for each key that has a value. */
  public List<Reading> read(Measure measure) {
    return readings(measure).stream().filter(Reading::hasValue).toList();
  }

  /** The same, with the keys that have none. The setup must have been asked a compound measure. */
  public List<Reading> readings(Measure measure) {
    List<Reading> asked = answers.readings().get(measure.written());
    if (asked != null) {
      return asked;
    } else if (measure.isCompound()) {
      throw new IllegalStateException("the run wasn't asked " + measure.written());
    }
    Measure here = measure.under(settings);
    return covered(here).stream().map(one -> new Reading(one, here)).toList();
  }

  /** Whether it has what the measure reads. */
  public boolean canRead(Measure measure) {
    return measure.isCompound()
        ? answers.readings().containsKey(measure.written())
        : report(measure.report()).isPresent();
  }
}
