package oddsmith.engine.ir;

/**
 * The dice of one call of a rule, or of one visit to a luck block. The sampler draws them from the
 * named stream; they mean nothing to the exact evaluator.
 */
public final class Hand {
  private final String stream;

  public Hand(String stream) {
    this.stream = stream;
  }

  public String stream() {
    return stream;
  }
}
