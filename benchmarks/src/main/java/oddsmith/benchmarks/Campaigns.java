package oddsmith.benchmarks;

import java.util.Objects;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time of one whole Yarlreck campaign, island and tally included. */
@State(Scope.Thread)
@OperationsPerInvocation(TrialBlock.LANES)
public class Campaigns {
  /** What is left of a campaign's time when strategy costs nothing. */
  static final String AT_RANDOM =
      "strategy=[random,random,random,random,random,random,random,random]";

  @Param({"players=4", "players=8", AT_RANDOM})
  public String settings = "";

  private @Nullable Worker worker;

  @Setup
  public void prepare() {
    worker =
        new Worker(
            Subject.bundled("yarlreck", "campaign").with(Settings.parse(settings)).program());
  }

  @Benchmark
  public Object campaign() {
    return Objects.requireNonNull(worker).playBlock();
  }
}
