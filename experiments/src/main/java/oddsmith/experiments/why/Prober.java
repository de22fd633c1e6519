package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.compare.MeasureDifference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Reading;

/** Sets turns against the base: exactly if both can be solved, and otherwise on shared luck. */
final class Prober {
  /** So many arms share one playing of the base. More would hold too many programs at once. */
  private static final int ARMS_AT_ONCE = 32;

  private final TrialExecutor executor;
  private final Arm baseArm;
  private final Run base;
  private final Measure measure;
  private final RunOptions options;
  private final Margin margin;
  private final long trials;
  private long used;

  /** So many trials, after those skipped. */
  record Stretch(long skipped, long trials) {}

  Prober(
      TrialExecutor executor,
      Arm baseArm,
      Run base,
      Measure measure,
      RunOptions options,
      Margin margin) {
    this.executor = executor;
    this.baseArm = baseArm;
    this.base = base;
    this.measure = measure;
    this.options = options;
    this.margin = margin;
    trials = options.trials();
    used = trials;
  }

  Run base() {
    return base;
  }

  /** The trials that {@code run} and {@code compare} would play. Nothing is picked by them. */
  Stretch first() {
    return new Stretch(0, trials);
  }

  /** Trials that have not been played yet. */
  Stretch fresh(long count) {
    used += count;
    return new Stretch(used - count, count);
  }

  /**
   * The probes in order, without those that give no answer, which are added to the refusals.
   *
   * @param alpha the chance that any one pair of bounds misses
   */
  List<Probe> probe(
      List<List<Turn>> changes, Stretch stretch, double alpha, List<Refusal> refusals) {
    List<Probe> probes = new ArrayList<>();
    for (int from = 0; from < changes.size(); from += ARMS_AT_ONCE) {
      List<List<Turn>> some = changes.subList(from, Math.min(changes.size(), from + ARMS_AT_ONCE));
      Batch batch = new Batch(stretch, alpha);
      executor.run(
          some.size(),
          number -> {
            batch.solveOrCompile(some.get(number));
            return null;
          });
      batch.play(some.stream().filter(batch.arms::containsKey).toList());
      for (List<Turn> turns : some) {
        Optional.ofNullable(batch.probes.get(turns)).ifPresent(probes::add);
        Optional.ofNullable(batch.reasons.get(turns))
            .ifPresent(reason -> refusals.add(new Refusal(turns, reason)));
      }
    }
    return probes;
  }

  private final class Batch {
    private final Stretch stretch;
    private final double alpha;
    private final Map<List<Turn>, Arm> arms = new ConcurrentHashMap<>();
    private final Map<List<Turn>, Probe> probes = new ConcurrentHashMap<>();
    private final Map<List<Turn>, String> reasons = new ConcurrentHashMap<>();

    Batch(Stretch stretch, double alpha) {
      this.stretch = stretch;
      this.alpha = alpha;
    }

    void solveOrCompile(List<Turn> turns) {
      Setup setup = baseArm.setup().with(Turn.asSettings(turns));
      try {
        Program program = setup.program();
        Optional<Run> exact =
            base.isExact() ? Runner.solve(setup, program, options) : Optional.empty();
        if (exact.isPresent()) {
          judge(turns, base, exact.get(), new Tallies(1), 0);
        } else {
          arms.put(turns, Arm.compile(setup, program));
        }
      } catch (DiagnosticException refusal) {
        reasons.put(turns, reason(refusal));
      }
    }

    /** One failing arm ends a job, so the arms are halved until it stands alone. */
    void play(List<List<Turn>> changes) {
      if (changes.isEmpty()) {
        return;
      }
      List<Arm> playing = new ArrayList<>(List.of(baseArm));
      changes.forEach(turns -> playing.add(arms.get(turns)));
      Tallies tallies;
      try {
        tallies = tally(playing);
      } catch (DiagnosticException failure) {
        if (changes.size() > 1) {
          play(changes.subList(0, changes.size() / 2));
          play(changes.subList(changes.size() / 2, changes.size()));
        } else {
          if (failure instanceof TrialFailure failed) {
            // If the base fails there too, that is the command's error and no fault of the turns.
            new Batch(new Stretch(failed.trial() - 1, 1), alpha).tally(List.of(baseArm));
          }
          reasons.put(changes.get(0), reason(failure));
        }
        return;
      }
      Run before = baseArm.run(tallies, 0, options.seed());
      for (int arm = 1; arm < playing.size(); arm++) {
        Run after = playing.get(arm).run(tallies, arm, options.seed());
        judge(changes.get(arm - 1), before, after, tallies, arm);
      }
    }

    private Tallies tally(List<Arm> playing) {
      List<Tallies> result = new ArrayList<>();
      executor.run(
          1,
          unused ->
              new SamplingJob(
                  playing,
                  options.seed(),
                  stretch.skipped,
                  new Tallies(playing.size()),
                  StoppingRule.fixed(stretch.trials),
                  result::add));
      return result.get(0);
    }

    private void judge(List<Turn> turns, Run before, Run after, Tallies tallies, int arm) {
      List<Difference> found =
          MeasureDifference.of(measure, before, after, tallies, arm, margin, alpha);
      if (found.isEmpty()) {
        reasons.put(turns, whyNoValue(after.read(measure).isEmpty() ? after : before, measure));
      } else {
        probes.put(
            turns,
            new Probe(turns, after, found.get(0), after.read(measure).get(0).estimate(alpha)));
      }
    }
  }

  static String whyNoValue(Run run, Measure measure) {
    return run.readings(measure).stream().map(Reading::remark).findFirst().orElse(Reading.UNREACHED)
        + (run.isExact() ? "" : " (" + Spelling.counted(run.trials(), "trial") + ")");
  }

  private static String reason(DiagnosticException error) {
    String message = error.diagnostics().get(0).message();
    return error instanceof TrialFailure failure
        ? "trial " + failure.trial() + " fails: " + message
        : message;
  }
}
