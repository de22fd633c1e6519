package oddsmith.experiments.coverage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.ProbedProgram;
import oddsmith.engine.program.ProbedProgram.Probe;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Intervals;
import oddsmith.experiments.stats.Summary;
import org.jspecify.annotations.Nullable;

/**
 * How often each rule and row comes up in the trials of one setup.
 *
 * @param run the scenario's own reports, over the same trials
 * @param entries the rules in the order declared, each followed by its rows
 * @param rarerThan with 95% confidence, everything unseen comes up in less than this share of
 *     trials
 */
public record RuleCoverage(Run run, List<Entry> entries, double rarerThan) {
  /** Enough to find what comes up in one trial of a thousand, and quick for a whole campaign. */
  private static final long DEFAULT_TRIALS = 10_000;

  /** What is known of a rule or row. */
  public enum Status {
    SEEN,
    /** No trial had it, though one might. */
    UNSEEN,
    /** No trial played it, but the rules ask about it, as {@code odds} does. */
    CONSULTED,
    /** No trial of this scenario, under these settings, can have it. */
    UNREACHABLE
  }

  /**
   * One rule or row.
   *
   * @param share the part of all trials in which it is played
   * @param times how often it is played in an average trial; null where it is unseen, since nothing
   *     then bounds that
   */
  public record Entry(
      Probe probe, Status status, IntervalEstimate share, @Nullable IntervalEstimate times) {}

  /** Solves the setup or samples it, as {@link Runner#run} would. */
  public static RuleCoverage of(Runner runner, Setup setup, RunOptions asked) {
    if (asked.seeksPrecision()) {
      throw new DiagnosticException(
          Diagnostic.error("coverage can't be sampled to a precision")
              .help("give a number of trials instead"));
    }
    ProbedProgram probed = setup.game().book().probed(setup.program(), setup.settings());
    RunOptions options = asked.byDefault() ? asked.withTrials(DEFAULT_TRIALS) : asked;
    if (options.choice() == RunOptions.Choice.AUTOMATIC
        && probed.program().players().any(Play.BEST)) {
      // Under best play the solver has no quick attempt, and many counts together are rarely quick.
      options = RunOptions.trials(options.suitedTo(probed.program()).trials(), options.seed());
    }
    Run all = play(runner, setup.only(List.of()), probed.program(), options);
    Map<String, Summary> counts = new HashMap<>();
    all.summaries().forEach(summary -> counts.put(summary.figure().name(), summary));
    long candidates = probed.probes().stream().filter(probe -> probe.report() != null).count();
    // Clopper and Pearson's bound for no hits, with Bonferroni's correction over all that might be
    // unseen.
    double rarerThan =
        all.isExact()
            ? all.unresolved()
            : -Math.expm1(Math.log(Intervals.ALPHA / Math.max(1, candidates)) / all.trials());
    List<Entry> entries = new ArrayList<>();
    boolean ruleIsSeen = false;
    for (Probe probe : probed.probes()) {
      Entry entry =
          entry(probe, counts.get(probe.report()), all, probe.isRow() && ruleIsSeen, rarerThan);
      ruleIsSeen = probe.isRow() ? ruleIsSeen : entry.status() == Status.SEEN;
      entries.add(entry);
    }
    List<String> own =
        all.reports().stream()
            .map(Report::name)
            .filter(name -> !name.startsWith(ProbedProgram.PREFIX))
            .toList();
    // No report has an empty name, whereas no names at all would keep everything.
    Run run = all.only(own.isEmpty() ? List.of("") : own).only(setup.reports());
    return new RuleCoverage(run, List.copyOf(entries), rarerThan);
  }

  private static Run play(Runner runner, Setup setup, Program program, RunOptions options) {
    Run[] result = new Run[1];
    runner
        .executor()
        .run(
            1,
            unused -> {
              Optional<Run> exact = Runner.solve(setup, program, options);
              if (exact.isPresent()) {
                result[0] = exact.get();
                return null;
              }
              Arm arm = Arm.probed(setup, program);
              return new SamplingJob(
                  List.of(arm),
                  options.seed(),
                  StoppingRule.fixed(options.suitedTo(program).trials()),
                  tallies -> result[0] = arm.run(tallies, 0, options.seed()));
            });
    return result[0];
  }

  private static Entry entry(
      Probe probe, @Nullable Summary count, Run run, boolean inSeenRule, double rarerThan) {
    if (count != null && count.weightOf(times -> times > 0).signum() > 0) {
      return new Entry(probe, Status.SEEN, count.chance(times -> times > 0), count.mean());
    }
    boolean impossible =
        count == null || count.support().high() <= 0 || (run.isExact() && run.unresolved() == 0);
    Status status =
        probe.consulted() && (impossible || !inSeenRule)
            ? Status.CONSULTED
            : impossible ? Status.UNREACHABLE : Status.UNSEEN;
    return impossible
        ? new Entry(
            probe,
            status,
            IntervalEstimate.solved(IntervalEstimate.Unit.CHANCE, 0),
            IntervalEstimate.solved(IntervalEstimate.Unit.AMOUNT, 0))
        : new Entry(
            probe,
            status,
            IntervalEstimate.sampled(IntervalEstimate.Unit.CHANCE, 0, 0, rarerThan),
            null);
  }

  public List<Entry> with(Status status) {
    return entries.stream().filter(entry -> entry.status() == status).toList();
  }
}
