package oddsmith.experiments.sampling;

import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import oddsmith.engine.pack.PackImage;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Settings;

/**
 * A {@link TrialPlan} as data, for another process.
 *
 * @param digest the plan's. The other process lowers the rules itself, and must get the same
 * @param build the digest of the sender's code, which must be the same too
 */
record WorkOrder(
    List<ArmOrder> arms, long seed, boolean tallied, boolean listed, String digest, String build)
    implements Serializable {

  record SharedRules(UUID id, Cluster.Portable<PackImage> image) implements Serializable {}

  record ArmOrder(
      SharedRules rules, String scenario, Settings settings, QueryText asked, boolean probed)
      implements Serializable {}

  /**
   * What comes back.
   *
   * @param stretch a {@link Stretch}, deflated; empty if the rules failed or differ
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  record Receipt(byte[] stretch, long nanos, boolean differs) implements Serializable {
    static final Receipt FAILED = new Receipt(new byte[0], 0, false);
    static final Receipt DIFFERS = new Receipt(new byte[0], 0, true);

    boolean failed() {
      return stretch.length == 0;
    }
  }

  /** The task that plays some of its trials. */
  Cluster.Portable<Receipt> of(long first, long count) {
    return new Task(this, first, count);
  }

  private record Task(WorkOrder order, long first, long count)
      implements Cluster.Portable<Receipt> {
    @Override
    public Receipt get() {
      return RemoteWorker.play(order, first, count);
    }
  }
}
