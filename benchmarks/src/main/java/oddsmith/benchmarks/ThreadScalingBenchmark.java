package oddsmith.benchmarks;

import java.util.List;
import java.util.stream.IntStream;
import oddsmith.benchmarks.plain.PlainRule;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.store.ResultStore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Whole runs by the wall clock, on one thread and on two. Each starts its own threads and kernels
 * and merges their tallies, as the command line does, but HotSpot has compiled the rules already.
 */
@State(Scope.Benchmark)
public class ThreadScalingBenchmark {
  private static final int SWIMS = 30_000_000;
  private static final int PLAIN_SWIMS = 10_000_000;
  private static final int CAMPAIGNS = 20_000;

  @Param({"1", "2"})
  public int threads;

  /** The rules of {@code swim}, compiled. */
  @State(Scope.Benchmark)
  public static class SwimArm {
    final Arm arm = compile(PairedScenario.SWIM.setup());
  }

  /** The rules of Yarlreck's campaign, compiled. */
  @State(Scope.Benchmark)
  public static class CampaignArm {
    final Arm arm = compile(PairedScenario.bundled("yarlreck", "campaign"));
  }

  @Benchmark
  @OperationsPerInvocation(SWIMS)
  public Object swim(SwimArm rules) {
    return run(rules.arm, SWIMS);
  }

  @Benchmark
  @OperationsPerInvocation(CAMPAIGNS)
  public Object yarlreck(CampaignArm rules) {
    return run(rules.arm, CAMPAIGNS);
  }

  /** The control: what this machine gives to threads that share nothing and never wait. */
  @Benchmark
  @OperationsPerInvocation(PLAIN_SWIMS)
  public Object plainSwim() throws InterruptedException {
    PlainRule[] played = new PlainRule[threads];
    List<Thread> pool =
        IntStream.range(0, threads)
            .mapToObj(number -> new Thread(() -> played[number] = swimPlainly()))
            .toList();
    pool.forEach(Thread::start);
    for (Thread thread : pool) {
      thread.join();
    }
    return played;
  }

  /** The rule is made on the thread that plays it, so it shares no cache line with another. */
  private PlainRule swimPlainly() {
    PlainRule rule = PairedScenario.SWIM.newPlainRule();
    for (int left = PLAIN_SWIMS / threads; left > 0; left--) {
      rule.play();
    }
    return rule;
  }

  private Tallies run(Arm arm, int trials) {
    Tallies[] result = new Tallies[1];
    ResultStore.use(ResultStore.OFF);
    new TrialExecutor(threads, Progress.SILENT)
        .run(
            1,
            task ->
                new SamplingJob(
                    List.of(arm), 1, StoppingRule.fixed(trials), done -> result[0] = done));
    return result[0];
  }

  private static Arm compile(Setup setup) {
    return Arm.compile(setup, setup.program());
  }
}
