package oddsmith.workbench.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.source.Spelling;

/** The fields of a request, sent as a browser sends a form's. A name may come more than once. */
public final class Form {
  /** Room for a rules file of the largest size, with every byte escaped. */
  public static final int MOST_BYTES = 13 << 20;

  private static final int MOST_FIELDS = 10_000;

  private final Map<String, List<String>> fields = new HashMap<>();

  private Form() {}

  public static Form read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(MOST_BYTES + 1);
    String[] pairs = new String(bytes, UTF_8).split("&", MOST_FIELDS + 1);
    if (bytes.length > MOST_BYTES || pairs.length > MOST_FIELDS) {
      throw new HttpError(413, "this is too much to send at once: save or revert some files");
    }
    Form form = new Form();
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        form.fields
            .computeIfAbsent(decoded(pair.substring(0, equals)), name -> new ArrayList<>())
            .add(decoded(pair.substring(equals + 1)));
      }
    }
    return form;
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new HttpError(400, "the request is damaged");
    }
  }

  public List<String> all(String name) {
    return List.copyOf(fields.getOrDefault(name, List.of()));
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public String text(String name) {
    if (!has(name)) {
      throw new HttpError(400, "the request has no `" + name + "`");
    }
    return all(name).get(0);
  }

  /** A whole number within bounds, or the default where the field is left out. */
  public long number(String name, long least, long most, long fallback) {
    if (!has(name)) {
      return fallback;
    }
    if (text(name).isBlank()) {
      throw new HttpError(422, "`" + name + "` needs a number in its box");
    }
    try {
      long number = Long.parseLong(text(name).strip());
      if (least <= number && number <= most) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw new HttpError(422, "`" + name + "` takes a whole number, not `" + text(name) + "`");
    }
    throw new HttpError(
        422,
        "`" + name + "` must be from " + Spelling.number(least) + " to " + Spelling.number(most));
  }
}
