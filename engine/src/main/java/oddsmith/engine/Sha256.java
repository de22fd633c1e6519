package oddsmith.engine;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 of a series of values. Each has its length, so no two series run together. */
public final class Sha256 {
  private final MessageDigest digest;
  private final ByteBuffer waiting = ByteBuffer.allocate(1024);

  public Sha256() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  public Sha256 add(int number) {
    if (waiting.remaining() < Integer.BYTES) {
      drain();
    }
    waiting.putInt(number);
    return this;
  }

  public Sha256 add(long number) {
    return add((int) (number >> Integer.SIZE)).add((int) number);
  }

  public Sha256 add(String text) {
    return add(text.getBytes(StandardCharsets.UTF_8));
  }

  public Sha256 add(byte[] bytes) {
    add(bytes.length).drain();
    digest.update(bytes);
    return this;
  }

  /** Ends the series, and gives 64 digits. */
  public String hex() {
    drain();
    return HexFormat.of().formatHex(digest.digest());
  }

  private void drain() {
    digest.update(waiting.flip());
    waiting.clear();
  }
}
