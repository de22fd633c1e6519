package oddsmith.experiments.sampling;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.WorkOrder.ArmOrder;
import oddsmith.experiments.sampling.WorkOrder.Receipt;
import oddsmith.experiments.sampling.WorkOrder.SharedRules;
import oddsmith.experiments.store.BuildDigest;
import oddsmith.experiments.store.Wire;

/**
 * Cuts a range of trials into tasks for a cluster, and takes their results in order. Tasks shrink
 * towards the end of the range, so that cores finish together: it is guided self-scheduling
 * (Polychronopoulos and Kuck, 1987).
 */
final class RemoteTrials {
  private static final double SHORTEST_TASK_NANOS = 0.25e9;
  private static final double LONGEST_TASK_NANOS = 4e9;

  /** Bounds the memory of listed trials that wait their turn. */
  private static final double LARGEST_RESULT_BYTES = 2 << 20;

  /** Each core has a task in hand, and others waiting behind it. */
  private static final int TASKS_A_CORE = 3;

  private static final int FIRST_TASK = 16;

  /** A task's size rests on the last's pace, which a few trials show only roughly. */
  private static final int FASTEST_GROWTH = 16;

  private final Cluster cluster;
  private final Map<Game, SharedRules> shared = Collections.synchronizedMap(new WeakHashMap<>());
  private final AtomicInteger jobs = new AtomicInteger();

  /** By scenario, so that each case of a sweep starts from what the others have shown. */
  private final Map<List<Object>, Pace> paces = new ConcurrentHashMap<>();

  /** The latest task's trials, and what each of them cost. */
  private record Pace(long trials, double nanos, double rowBytes) {}

  /** Takes a stretch and what it cost, and says whether to go on. */
  @FunctionalInterface
  interface Taker {
    boolean take(Stretch stretch, long nanos);
  }

  RemoteTrials(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Hands on these trials. It stops before the first task in which the rules fail. */
  void play(TrialPlan plan, long first, long last, Taker taker) {
    WorkOrder order = orderOf(plan);
    List<Object> kind =
        List.of(plan.arms().get(0).setup().scenario(), plan.arms().size(), plan.listed());
    Deque<Cluster.Pending<Receipt>> pending = new ArrayDeque<>();
    long next = first;
    jobs.incrementAndGet();
    try {
      while (next <= last || !pending.isEmpty()) {
        int cores = Math.max(1, cluster.cores() / jobs.get());
        while (next <= last && pending.size() < TASKS_A_CORE * cores) {
          long count = Math.min(last - next + 1, size(kind, (last - next + 1) / (2L * cores)));
          pending.add(cluster.submit(order.of(next, count)));
          next += count;
        }
        Receipt receipt = await(pending.element());
        pending.remove();
        if (receipt.failed()) {
          return;
        }
        byte[] bytes = Wire.inflate(receipt.stretch());
        Stretch stretch = Stretch.read(bytes, plan);
        double trials = (double) stretch.tallies().trials();
        paces.put(
            kind,
            new Pace(
                (long) trials,
                receipt.nanos() / trials,
                plan.listed() ? bytes.length / trials : 0));
        if (!taker.take(stretch, receipt.nanos())) {
          return;
        }
      }
    } finally {
      jobs.decrementAndGet();
      pending.forEach(Cluster.Pending::cancel);
    }
  }

  private long size(List<Object> kind, long guided) {
    Pace pace = paces.get(kind);
    if (pace == null) {
      return FIRST_TASK;
    }
    double size = Math.max((double) guided, SHORTEST_TASK_NANOS / pace.nanos());
    size = Math.min(size, LONGEST_TASK_NANOS / pace.nanos());
    size = Math.min(size, LARGEST_RESULT_BYTES / pace.rowBytes());
    return (long)
        Math.max(1, Math.min(size, (double) FASTEST_GROWTH * Math.max(FIRST_TASK, pace.trials())));
  }

  private WorkOrder orderOf(TrialPlan plan) {
    List<ArmOrder> arms = new ArrayList<>();
    for (Arm arm : plan.arms()) {
      Setup setup = arm.setup();
      SharedRules rules =
          shared.computeIfAbsent(
              setup.game(),
              game ->
                  new SharedRules(UUID.randomUUID(), cluster.share(game.book().pack().image())));
      arms.add(
          new ArmOrder(rules, setup.scenario(), setup.settings(), setup.asked(), arm.probed()));
    }
    return new WorkOrder(
        arms, plan.seed(), plan.tallied(), plan.listed(), plan.digest(), BuildDigest.ofOddsmith());
  }

  private static Receipt await(Cluster.Pending<Receipt> task) {
    try {
      Receipt receipt = task.await();
      if (receipt.differs()) {
        throw new DiagnosticException(
            Diagnostic.error("the cluster's workers would not play the same trials as this machine")
                .help(
                    "give them the same build of Oddsmith, and of any library that the rules use"));
      }
      return receipt;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
