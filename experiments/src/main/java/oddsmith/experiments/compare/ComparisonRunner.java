package oddsmith.experiments.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.program.Query;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.game.SamplerCache;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.InterimResults;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.stats.Margin;
import org.jspecify.annotations.Nullable;

/** Runs the arms of a comparison. Arm 0 is the base, and the changes follow. */
final class ComparisonRunner {
  private final TrialExecutor executor;
  private final List<Change> changes;
  private final List<Setup> setups = new ArrayList<>();
  private final RunOptions options;
  private final Margin margin;
  private final List<Program> programs;
  private final List<Boolean> untouched;
  private final List<Arm> arms = new ArrayList<>();

  ComparisonRunner(
      TrialExecutor executor, Setup base, List<Change> changes, RunOptions options, Margin margin) {
    this.executor = executor;
    this.changes = changes;
    this.margin = margin;
    setups.add(base);
    changes.forEach(change -> setups.add(change.setup()));
    SamplerCache.expect(setups);
    List<Program> all = executor.map(setups.size(), number -> setups.get(number).program());
    programs = all;
    this.options = options.suitedTo(all);
    boolean asksOfSettings = base.query(all.get(0)).readsSettings();
    untouched =
        executor.map(
            all.size(),
            number ->
                ProgramDigest.same(all.get(0), all.get(number))
                    && (number == 0 || !asksOfSettings));
  }

  ComparisonResult compare(@Nullable InterimResults<ComparisonResult> interim) {
    Optional<Run> exactBase = DeepStack.call(() -> solve(0));
    List<Optional<Run>> exact =
        executor.map(setups.size(), n -> n == 0 || exactBase.isEmpty() ? exactBase : solve(n));
    if (exact.stream().allMatch(Optional::isPresent)) {
      return judge(exact, List.of(), new Tallies(1));
    }
    List<Integer> played = new ArrayList<>(List.of(0));
    for (int number = 1; number < setups.size(); number++) {
      if (exact.get(number).isEmpty() && !untouched.get(number)) {
        played.add(number);
      }
    }
    arms.addAll(
        executor.map(
            played.size(),
            i -> Arm.compile(setups.get(played.get(i)), programs.get(played.get(i)))));
    StoppingRule stoppingRule =
        options.seeksPrecision()
            ? soFar -> nextLook(exact, played, soFar)
            : interim == null
                ? StoppingRule.fixed(options.trials())
                : watched(exact, played, interim);
    List<ComparisonResult> result = new ArrayList<>();
    Consumer<Tallies> done = tallies -> result.add(judge(exact, played, tallies));
    executor.run(1, unused -> new SamplingJob(arms, options.seed(), stoppingRule, done));
    ComparisonResult comparison = result.get(0);
    if (!options.seeksPrecision()) {
      return comparison;
    }
    Run base = comparison.base().withUnsettled(precision(comparison).unsettled());
    return new ComparisonResult(base, comparison.variants(), margin);
  }

  /** The interim looks split one error rate (Bonferroni), so stopping at any of them is safe. */
  private StoppingRule watched(
      List<Optional<Run>> exact, List<Integer> played, InterimResults<ComparisonResult> interim) {
    double falseAlarms =
        ComparisonResult.FALSE_ALARMS / Math.max(1, InterimResults.before(options.trials()).size());
    return InterimResults.stoppingRule(
        options.trials(), soFar -> interim.offer(() -> judge(exact, played, soFar, falseAlarms)));
  }

  private Optional<Run> solve(int number) {
    return Runner.solve(setups.get(number), programs.get(number), options);
  }

  private long nextLook(List<Optional<Run>> exact, List<Integer> played, Tallies soFar) {
    return soFar.trials() == 0
        ? new PrecisionRule(options, 0).nextLook()
        : precision(judge(exact, played, soFar)).nextLook();
  }

  /** In a comparison it is the differences that have to be precise. */
  private PrecisionRule precision(ComparisonResult comparison) {
    PrecisionRule look = new PrecisionRule(options, comparison.base().trials());
    look.awaitRareEvents(comparison.base());
    for (Variant variant : comparison.variants()) {
      look.awaitRareEvents(variant.run());
      variant.all().forEach(one -> look.require(one.metric().figureName(), one.change()));
    }
    return look;
  }

  private ComparisonResult judge(List<Optional<Run>> exact, List<Integer> played, Tallies tallies) {
    return judge(exact, played, tallies, ComparisonResult.FALSE_ALARMS);
  }

  private ComparisonResult judge(
      List<Optional<Run>> exact, List<Integer> played, Tallies tallies, double falseAlarms) {
    Run base = played.isEmpty() ? exact.get(0).orElseThrow() : sampled(0, 0, tallies);
    List<FigureMatcher> matches = new ArrayList<>();
    for (int number = 1; number < setups.size(); number++) {
      int arm = played.indexOf(number);
      boolean same = untouched.get(number);
      if (exact.get(number).isPresent()) {
        Run before = exact.get(0).orElseThrow();
        matches.add(
            new FigureMatcher(before, exact.get(number).get(), same, tallies, arm)
                .withEverything());
      } else {
        Run after = sampled(number, Math.max(0, arm), tallies);
        matches.add(new FigureMatcher(base, after, same, tallies, arm).withEverything());
      }
    }
    int looks = matches.stream().mapToInt(FigureMatcher::uncertainCount).sum();
    double alpha = falseAlarms / Math.max(1, looks);
    List<Variant> variants = new ArrayList<>();
    for (int i = 0; i < matches.size(); i++) {
      variants.add(matches.get(i).judge(changes.get(i).name(), margin, alpha));
    }
    return new ComparisonResult(base, List.copyOf(variants), margin);
  }

  private Run sampled(int number, int arm, Tallies tallies) {
    Program program = programs.get(number);
    Query query =
        arm > 0 || number == 0 ? arms.get(arm).query() : setups.get(number).query(program);
    return tallies
        .run(arm, program, query, arms.get(arm).supports(), options.seed())
        .only(setups.get(number).reports());
  }
}
