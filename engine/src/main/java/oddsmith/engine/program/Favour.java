package oddsmith.engine.program;

/** Whether a result is one that the player hopes for. */
public enum Favour {
  NEITHER,
  GAIN,
  LOSS
}
