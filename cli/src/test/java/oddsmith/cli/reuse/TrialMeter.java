package oddsmith.cli.reuse;

import java.util.concurrent.atomic.AtomicLong;
import oddsmith.engine.library.Library;
import oddsmith.engine.library.LibraryFunction;

/** A library that counts the trials that are really played. Rules that call it can't be solved. */
public final class TrialMeter implements Library {
  static final AtomicLong PLAYED = new AtomicLong();

  @Override
  public String name() {
    return "meter";
  }

  @Override
  public void startTrial() {}

  @LibraryFunction(changesState = true)
  public void tick() {
    PLAYED.incrementAndGet();
  }
}
