package oddsmith.workbench.live;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import oddsmith.reports.model.Exhibit;
import org.jspecify.annotations.Nullable;

/** The server's state for one open page: its running requests, its pin and its last charts. */
public final class PageSession {
  /** A part of the page that has one run at a time. */
  public enum Panel {
    RESULTS,
    TRIAL,
    DICE,
    TOOL_FORMS,
    TOOL
  }

  private final Map<Panel, RequestToken> tokens = new EnumMap<>(Panel.class);
  private final Map<Panel, List<Exhibit>> charts = new EnumMap<>(Panel.class);
  private final Set<Panel> busy = EnumSet.noneOf(Panel.class);
  private @Nullable Pin pin;

  /**
   * Cancels the panel's earlier run and waits for it to {@link #end}, so that fast typing can't
   * pile up work. Requests can overtake each other, so the page numbers them.
   */
  public synchronized RequestToken begin(Panel panel, long serial) throws InterruptedException {
    RequestToken token = new RequestToken(serial);
    RequestToken other = tokens.get(panel);
    if (other != null && other.serial() > serial) {
      throw new CancellationException();
    } else if (other != null) {
      other.cancel();
    }
    tokens.put(panel, token);
    notifyAll();
    while (busy.contains(panel)) {
      wait();
      token.throwIfCancelled();
    }
    busy.add(panel);
    return token;
  }

  public synchronized void end(Panel panel) {
    busy.remove(panel);
    notifyAll();
  }

  public synchronized Optional<Pin> pin() {
    return Optional.ofNullable(pin);
  }

  public synchronized void pin(Pin pinned) {
    pin = pinned;
  }

  /** The charts last sent to the panel, kept for downloading. */
  public synchronized List<Exhibit> charts(Panel panel) {
    return charts.getOrDefault(panel, List.of());
  }

  synchronized void setCharts(Panel panel, List<Exhibit> exhibits, RequestToken token) {
    token.throwIfCancelled();
    charts.put(panel, exhibits);
  }
}
