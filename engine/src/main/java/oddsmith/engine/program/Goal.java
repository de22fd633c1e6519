package oddsmith.engine.program;

import oddsmith.engine.ir.Report;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/**
 * The report whose mean the players want high or low. It is an int or a bool. If it is keyed, each
 * seat wants the key that is its own number or member; otherwise all share it.
 */
public record Goal(Report report, boolean highest, Span span) {
  public boolean isKeyed() {
    return report.keyType() != null;
  }

  /** The key that a seat wants. A report without keys has only key 0. */
  public int keyOf(int seat) {
    return isKeyed() ? seat : 0;
  }

  /** 1 if more is better, and -1 if less is. */
  public int sign() {
    return highest ? 1 : -1;
  }

  /** The error for a trial that can end without the report that a seat is playing for. */
  public Diagnostic unreported(int seat) {
    Type keys = report.keyType();
    String figure = report.name() + (keys == null ? "" : "[" + new Datum(keys, seat) + "]");
    return Diagnostic.error(
            span, "a trial can end without reporting `" + figure + "`, which is a player's goal")
        .help("report it however the trial ends, so that every ending can be weighed");
  }
}
