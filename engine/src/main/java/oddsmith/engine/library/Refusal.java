package oddsmith.engine.library;

/** A library can't do what the pack asked. The pack's author sees the message at the call. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Refusal(String message) {
    super(message, null, false, false);
  }
}
