package oddsmith.workbench.live;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import oddsmith.reports.document.Exhibit;
import org.jspecify.annotations.Nullable;

/** The little that the server keeps for one open page. */
public final class Tab {
  /** A part of the page that has one run at a time. */
  public enum Lane {
    RESULTS,
    TRIAL,
    DICE
  }

  private final Map<Lane, Turn> turns = new EnumMap<>(Lane.class);
  private final Map<Lane, List<Exhibit>> charts = new EnumMap<>(Lane.class);
  private final Set<Lane> busy = EnumSet.noneOf(Lane.class);
  private @Nullable Pin pin;

  /**
   * Cancels the lane's earlier run and waits for it to {@link #end}, so that fast typing can't pile
   * up work. Requests can overtake each other, so the page numbers them.
   */
  public synchronized Turn begin(Lane lane, long serial) throws InterruptedException {
    Turn turn = new Turn(serial);
    Turn other = turns.get(lane);
    if (other != null && other.serial() > serial) {
      throw new CancellationException();
    } else if (other != null) {
      other.cancel();
    }
    turns.put(lane, turn);
    notifyAll();
    while (busy.contains(lane)) {
      wait();
      turn.requireWanted();
    }
    busy.add(lane);
    return turn;
  }

  public synchronized void end(Lane lane) {
    busy.remove(lane);
    notifyAll();
  }

  public synchronized Optional<Pin> pin() {
    return Optional.ofNullable(pin);
  }

  public synchronized void pin(Pin pinned) {
    pin = pinned;
  }

  /** Those last sent, which the page may want as files. */
  public synchronized List<Exhibit> charts(Lane lane) {
    return charts.getOrDefault(lane, List.of());
  }

  synchronized void showing(Lane lane, List<Exhibit> exhibits, Turn turn) {
    turn.requireWanted();
    charts.put(lane, exhibits);
  }
}
