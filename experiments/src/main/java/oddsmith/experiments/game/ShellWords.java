package oddsmith.experiments.game;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.source.Printable;

/** Writes a command so that a POSIX shell reads back the very same words. */
public final class ShellWords {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./-][A-Za-z0-9_./=,:+%@-]*");

  private ShellWords() {}

  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }

  private static String quote(String word) {
    if (PLAIN.matcher(word).matches()) {
      return word;
    }
    if (Printable.of(word).equals(word)) {
      return "'" + word.replace("'", "'\\''") + "'";
    }
    // Control codes can't be shown as they are, so they are spelled out byte by byte.
    StringBuilder escaped = new StringBuilder("$'");
    for (byte b : word.getBytes(StandardCharsets.UTF_8)) {
      boolean safe = b >= ' ' && b <= '~' && b != '\'' && b != '\\';
      escaped.append(safe ? Character.toString(b) : "\\x" + HexFormat.of().toHexDigits(b));
    }
    return escaped.append('\'').toString();
  }
}
