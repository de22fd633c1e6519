package oddsmith.workbench.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files, its editor and its font, all from the jar. */
public final class Assets {
  private static final Pattern NAME = Pattern.compile("(?:[\\w-]+/)*[\\w-]+\\.(\\w+)");
  private static final String PAGE = "/oddsmith/workbench/page/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "codemirror/", "/META-INF/resources/webjars/codemirror/5.65.19/",
          "diff/", "/META-INF/resources/webjars/google-diff-match-patch/20121119-1/",
          "fonts/", "/com/formdev/flatlaf/fonts/roboto/");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml",
          "ttf", "font/ttf");

  private Assets() {}

  public static void send(String route, Reply reply) throws IOException {
    String name = route.isEmpty() ? "index.html" : route;
    Matcher form = NAME.matcher(name);
    String type = name.length() < 100 && form.matches() ? TYPES.get(form.group(1)) : null;
    String folder = name.substring(0, name.indexOf('/') + 1);
    String resource =
        LIBRARIES.getOrDefault(folder, PAGE + folder) + name.substring(folder.length());
    try (InputStream in = type == null ? null : Assets.class.getResourceAsStream(resource)) {
      if (type == null || in == null) {
        throw new HttpError(404, "there is no such page");
      }
      reply.file(200, type, in.readAllBytes());
    }
  }
}
