package oddsmith.experiments.sampling;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * A range of trials that every arm plays with common random numbers, in rounds, with the stopping
 * rule applied after each. A round is made up of stretches. Each comes from the store if it is
 * there, or else from a cluster if there is one, or else from any number of threads.
 */
public final class SamplingJob {
  private final long skipped;
  private final long playedEarlier;
  private final StoppingRule stoppingRule;
  private final Consumer<Tallies> whenDone;
  private final Tallies total;

  private TrialPlan plan;
  private TrialSink sink = trials -> true;
  private volatile LocalTrials local;
  private @Nullable StoredTrials stored;
  private volatile long settled;
  private volatile long wanted;
  private volatile boolean abandoned;
  private volatile boolean satisfied;

  /**
   * Makes a job.
   *
   * @param skipped how many trials come before its first
   * @param earlier what its first trials showed, if some have been played already
   */
  public SamplingJob(
      List<Arm> arms,
      long seed,
      long skipped,
      Tallies earlier,
      StoppingRule stoppingRule,
      Consumer<Tallies> whenDone) {
    this.skipped = skipped;
    this.stoppingRule = stoppingRule;
    this.whenDone = whenDone;
    plan = new TrialPlan(List.copyOf(arms), seed, true, false);
    local = new LocalTrials(plan);
    total = copyOf(earlier, arms.size());
    playedEarlier = earlier.trials();
    settled = playedEarlier;
    wanted = Math.max(playedEarlier, stoppingRule.next(earlier));
  }

  /** A job from trial 1. */
  public SamplingJob(
      List<Arm> arms, long seed, StoppingRule stoppingRule, Consumer<Tallies> whenDone) {
    this(arms, seed, 0, new Tallies(arms.size()), stoppingRule, whenDone);
  }

  /** A job that hands these trials of an arm to a sink, in order, and tallies nothing. */
  public static SamplingJob streaming(
      Arm arm, long seed, long skipped, long trials, TrialSink sink) {
    SamplingJob job =
        new SamplingJob(
            List.of(arm), seed, skipped, new Tallies(1), StoppingRule.fixed(trials), none -> {});
    job.plan = job.plan.keeping(false, true);
    return job.alsoTo(sink);
  }

  /** Hands its first arm's trials to a sink too, in order. Call it before the job starts. */
  public SamplingJob alsoTo(TrialSink rows) {
    sink = rows;
    plan = plan.keeping(plan.tallied(), true);
    local = new LocalTrials(plan);
    return this;
  }

  boolean hasTrialsLeft() {
    return local.hasTrialsLeft();
  }

  long played() {
    return settled + local.claimed() - playedEarlier;
  }

  double partDone() {
    return played() / Math.max(1.0, (double) (wanted - playedEarlier));
  }

  void abandon() {
    abandoned = true;
    local.abandon();
  }

  /** Plays trials until the stretch has none left. */
  void work() {
    local.work();
  }

  /**
   * Goes on as far as it can with no threads, and says whether it has opened a stretch for them.
   * One thread calls it, while none is playing.
   */
  boolean advance(@Nullable RemoteTrials cluster) {
    if (stored == null) {
      stored = new StoredTrials(plan);
    } else {
      takeLocal(stored);
    }
    StoredTrials store = stored;
    while (!abandoned && (settled < wanted || look())) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      Optional<Stretch> found = store.read(skipped + settled + 1, skipped + wanted);
      if (found.isPresent()) {
        take(found.get(), this::hand);
      } else if (!play(store, cluster)) {
        return true;
      }
    }
    return false;
  }

  /** Has the cluster play what the store lacks next. Gives false if that is left to the threads. */
  private boolean play(StoredTrials store, @Nullable RemoteTrials cluster) {
    long last = store.lastMissing(skipped + settled + 1, skipped + wanted);
    TrialSink recording =
        rows -> {
          store.record(rows);
          return hand(rows);
        };
    if (cluster != null) {
      cluster.play(
          plan,
          skipped + settled + 1,
          last,
          (stretch, nanos) -> {
            take(stretch, recording);
            checkpoint(store, stretch.tallies(), nanos, store.isDue(0));
            return !abandoned;
          });
      checkpoint(store, new Tallies(plan.arms().size()), 0, true);
      if (abandoned || skipped + settled == last) {
        return true;
      }
    }
    // A cluster stops short of a trial that fails, so that the error is found and worded here.
    local.open(skipped + settled + 1, last, recording, store::isDue);
    return false;
  }

  private void checkpoint(StoredTrials store, Tallies played, long nanos, boolean now) {
    // A sink that has had enough may have been given only some of these rows.
    if (!abandoned) {
      store.record(played, nanos);
      if (now) {
        store.save(skipped + settled);
      }
    }
  }

  private boolean hand(PlayedTrials rows) {
    if (!sink.accept(rows)) {
      satisfied = true;
      abandon();
    }
    return !satisfied;
  }

  private void take(Stretch stretch, TrialSink rows) {
    for (int block = 0; block < stretch.rows().size() && !satisfied; block++) {
      rows.accept(stretch.rows().get(block));
    }
    add(stretch.tallies());
  }

  private void takeLocal(StoredTrials store) {
    if (abandoned) {
      return;
    }
    Tallies played = local.take();
    add(played);
    TrialFailure failure = local.failure();
    if (local.overflowed()) {
      throw firstErrorInOrder();
    } else if (failure != null) {
      // A kernel that has met too many keys fails a trial that a fresh one would play.
      TrialFailure alone = new Worker(plan.keeping(false, false)).play(failure.trial(), 1);
      throw alone != null ? alone : firstErrorInOrder();
    }
    checkpoint(store, played, local.nanos(), true);
  }

  private void add(Tallies more) {
    total.add(more);
    settled = total.trials();
    if (!satisfied && total.excess().isPresent()) {
      throw firstErrorInOrder();
    }
  }

  /** Ends a round, and says whether there is another. */
  private boolean look() {
    // Whoever is shown them may read them later, on another thread.
    Tallies soFar = copyOf(total, plan.arms().size());
    long next = stoppingRule.next(soFar);
    if (next <= settled) {
      whenDone.accept(soFar);
      return false;
    }
    wanted = next;
    return true;
  }

  private static Tallies copyOf(Tallies tallies, int arms) {
    Tallies copy = new Tallies(arms);
    copy.add(tallies);
    return copy;
  }

  /**
   * Which limit is passed first depends on who played what, so one worker replays the job in order.
   */
  private DiagnosticException firstErrorInOrder() {
    Worker worker = new Worker(plan.keeping(true, false));
    for (long done = 0; done < wanted; done += TrialBlock.LANES) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      TrialFailure met =
          worker.play(skipped + done + 1, (int) Math.min(TrialBlock.LANES, wanted - done));
      if (worker.tallies().overflowed()) {
        break;
      } else if (met != null) {
        return met;
      }
    }
    return new DiagnosticException(worker.tallies().excess().orElseThrow());
  }
}
