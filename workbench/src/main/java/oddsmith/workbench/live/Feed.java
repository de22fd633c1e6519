package oddsmith.workbench.live;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Glimpses;
import oddsmith.experiments.sampling.Progress;
import oddsmith.workbench.http.Reply;
import org.jspecify.annotations.Nullable;

/** Passes a run's newest glimpse to the page, as often as that can be done without slowing it. */
final class Feed<T> implements Progress, Glimpses<T> {
  /** Drawing gets one part of the time to this many for playing. */
  private static final int PLAY_PER_DRAWING = 5;

  private final AtomicReference<@Nullable Supplier<T>> newest = new AtomicReference<>();
  private final Reply reply;
  private final Consumer<T> draw;
  private long restUntil = System.nanoTime();

  private Feed(Reply reply, Consumer<T> draw) {
    this.reply = reply;
    this.draw = draw;
  }

  /** Does the work, draws its glimpses, and gives its last result. */
  static <T> T watch(
      Turn turn, Reply reply, Consumer<T> draw, BiFunction<Runner, Glimpses<T>, T> work) {
    Feed<T> feed = new Feed<>(reply, draw);
    Runner runner = new Runner(Runtime.getRuntime().availableProcessors(), feed);
    return turn.interruptibly(() -> work.apply(runner, feed));
  }

  @Override
  public void offer(Supplier<T> soFar) {
    newest.set(soFar);
  }

  /** Writing is also how a closed page is noticed, which ends the run. */
  @Override
  public void show(double partDone, long trials) {
    long started = System.nanoTime();
    Supplier<T> glimpse = started - restUntil < 0 ? null : newest.getAndSet(null);
    if (glimpse != null) {
      draw.accept(glimpse.get());
      long now = System.nanoTime();
      restUntil = now + PLAY_PER_DRAWING * (now - started);
    }
    reply.send("progress", Map.of("trials", trials));
  }
}
