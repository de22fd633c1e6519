package oddsmith.engine.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import oddsmith.engine.Limits;

/** Reads text as people really save it: UTF-8, UTF-16 or Windows-1252, with or without a BOM. */
public final class TextFiles {
  private TextFiles() {}

  /**
   * Reads a text file of at most {@link Limits#FILE_BYTES}, which errors will call {@code name}.
   */
  public static SourceFile read(Path path, String name) {
    return of(bytes(path, name, Limits.FILE_BYTES), name);
  }

  /** The rules or map that the bytes hold. */
  public static SourceFile of(byte[] bytes, String name) {
    String text = decode(bytes, name);
    // Word and Pages save a line break within a paragraph as one of these.
    return new SourceFile(
        name, text.replace('\013', '\n').replace('\u2028', '\n').replace('\u2029', '\n'));
  }

  /** The whole of a file, or a clear refusal. */
  public static byte[] bytes(Path path, String name, int mostBytes) {
    if (!Files.exists(path)) {
      throw new BadInput("there is no file `" + name + "`");
    }
    if (!Files.isRegularFile(path)) {
      throw new BadInput(
          "`" + name + "` is " + (Files.isDirectory(path) ? "a folder, " : "") + "not a file");
    }
    Links.requireSameKind(path, name);
    try (InputStream in = Files.newInputStream(path)) {
      requireWithin(Files.size(path), name, mostBytes);
      return bytes(in, name, mostBytes);
    } catch (AccessDeniedException e) {
      throw new BadInput("can't read `" + name + "`: permission denied");
    } catch (IOException e) {
      throw new BadInput("can't read `" + name + "`: " + e.getMessage());
    }
  }

  /** The whole of a stream, or a refusal as soon as it is too long. */
  public static byte[] bytes(InputStream in, String name, int mostBytes) throws IOException {
    byte[] bytes = in.readNBytes(mostBytes + 1);
    requireWithin(bytes.length, name, mostBytes);
    return bytes;
  }

  private static void requireWithin(long size, String name, int mostBytes) {
    if (size > mostBytes) {
      throw new BadInput(
          "`" + name + "` is larger than the limit of " + Spelling.number(mostBytes) + " bytes");
    }
  }

  /** The text that the bytes hold, or a refusal if they aren't text. */
  public static String decode(byte[] bytes, String name) {
    Charset charset = charsetOf(bytes);
    String text;
    try {
      text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      if (!charset.equals(StandardCharsets.UTF_8)) {
        throw notText(name);
      }
      boolean saysUtf8 = startsWith(bytes, 0xEF, 0xBB);
      text = new String(bytes, saysUtf8 ? charset : Charset.forName("windows-1252"));
    }
    if (looksBinary(text)) {
      throw notText(name);
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static Charset charsetOf(byte[] bytes) {
    if (startsWith(bytes, 0xFF, 0xFE)) {
      return StandardCharsets.UTF_16LE;
    }
    if (startsWith(bytes, 0xFE, 0xFF)) {
      return StandardCharsets.UTF_16BE;
    }
    // UTF-16 without a mark: Latin text has a zero in every other byte.
    int[] zeros = new int[2];
    for (int i = 0; i < bytes.length; i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    if (Math.max(zeros[0], zeros[1]) * 4 > bytes.length) {
      return zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }
    return StandardCharsets.UTF_8;
  }

  private static boolean startsWith(byte[] bytes, int first, int second) {
    return bytes.length >= 2 && (bytes[0] & 0xFF) == first && (bytes[1] & 0xFF) == second;
  }

  private static boolean looksBinary(String text) {
    int controls = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == 0) {
        return true;
      }
      controls += c < ' ' && !Character.isWhitespace(c) ? 1 : 0;
    }
    return controls > 4 && controls * 20 > text.length();
  }

  private static BadInput notText(String name) {
    return new BadInput(
        Diagnostic.error("`" + name + "` is a binary file, not text")
            .help("save it as plain text (UTF-8)"));
  }
}
