package oddsmith.cli.terminal;

/** How a command ended. */
public enum Exit {
  FINE(0),
  CHECK_FAILED(1),
  /** Bad input, or a limit reached. */
  BAD_INPUT(2),
  UNDECIDED(3),
  BUG(70);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
