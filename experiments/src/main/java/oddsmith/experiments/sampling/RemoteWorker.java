package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import oddsmith.engine.DeepStack;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.SamplerCache;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.WorkOrder.ArmOrder;
import oddsmith.experiments.sampling.WorkOrder.Receipt;
import oddsmith.experiments.store.BuildDigest;
import oddsmith.experiments.store.Wire;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's end of a {@link WorkOrder}. Each process compiles once, and keeps its kernels warm.
 */
final class RemoteWorker {
  private static final int GAMES_KEPT = 16;
  private static final int ARMS_KEPT = 64;

  /** In both, the one used longest ago comes first. */
  private static final Map<UUID, Game> GAMES = new LinkedHashMap<>(16, 0.75f, true);

  private static final Map<String, RemoteWorker> PLANS = new LinkedHashMap<>(16, 0.75f, true);

  private final WorkOrder order;
  private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();
  private @Nullable TrialPlan plan;
  private boolean agrees;

  private RemoteWorker(WorkOrder order) {
    this.order = order;
  }

  static Receipt play(WorkOrder order, long first, long count) {
    if (!order.build().equals(BuildDigest.ofOddsmith())) {
      return Receipt.DIFFERS;
    }
    return DeepStack.call(() -> of(order).play(first, count));
  }

  private static RemoteWorker of(WorkOrder order) {
    synchronized (PLANS) {
      RemoteWorker found = PLANS.computeIfAbsent(order.digest(), unused -> new RemoteWorker(order));
      int arms = PLANS.values().stream().mapToInt(one -> one.order.arms().size()).sum();
      for (Iterator<RemoteWorker> old = PLANS.values().iterator();
          arms > ARMS_KEPT && PLANS.size() > 1;
          old.remove()) {
        arms -= old.next().order.arms().size();
      }
      return found;
    }
  }

  private static Game gameOf(WorkOrder.SharedRules rules) {
    synchronized (GAMES) {
      Game game = GAMES.computeIfAbsent(rules.id(), unused -> Game.of(rules.image().get().load()));
      if (GAMES.size() > GAMES_KEPT) {
        GAMES.remove(GAMES.keySet().iterator().next());
      }
      return game;
    }
  }

  /** Null if the rules don't come out here as they did for the sender. */
  private synchronized @Nullable TrialPlan plan() {
    if (plan == null) {
      try {
        List<Setup> setups =
            order.arms().stream()
                .map(
                    arm ->
                        gameOf(arm.rules())
                            .setup(arm.scenario(), arm.settings())
                            .asking(arm.asked()))
                .toList();
        SamplerCache.expect(setups);
        List<Arm> arms = new ArrayList<>();
        setups.forEach(setup -> arms.add(armOf(setup, order.arms().get(arms.size()))));
        plan = new TrialPlan(arms, order.seed(), order.tallied(), order.listed());
        agrees = plan.digest().equals(order.digest());
      } catch (DiagnosticException missingALibrary) {
        return null;
      }
    }
    return agrees ? plan : null;
  }

  private static Arm armOf(Setup setup, ArmOrder order) {
    Program program = setup.program();
    return order.probed()
        ? Arm.probed(setup, setup.game().book().probed(program, setup.settings()).program())
        : Arm.of(setup, program, figure -> Support.UNKNOWN);
  }

  private Receipt play(long first, long count) {
    TrialPlan ready = plan();
    if (ready == null) {
      return Receipt.DIFFERS;
    }
    Worker worker = idle.poll();
    try {
      worker = worker != null ? worker : new Worker(ready);
    } catch (DiagnosticException refused) {
      return Receipt.FAILED;
    }
    long started = System.nanoTime();
    Wire.Out rows = new Wire.Out();
    for (long done = 0; done < count; done += TrialBlock.LANES) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      } else if (worker.play(first + done, (int) Math.min(TrialBlock.LANES, count - done)) != null
          || worker.tallies().overflowed()) {
        return Receipt.FAILED;
      }
      worker.takeCopies().forEach(block -> Stretch.write(block, rows));
    }
    long nanos = System.nanoTime() - started;
    byte[] stretch = Wire.deflate(Stretch.finish(rows, worker.takeTallies()));
    idle.add(worker);
    return new Receipt(stretch, Math.max(1, nanos), false);
  }
}
