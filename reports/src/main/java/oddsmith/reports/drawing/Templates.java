package oddsmith.reports.drawing;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/** The jte templates, which are compiled with the code and escape all that they are given. */
public final class Templates {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Templates.class.getClassLoader(), "oddsmith.reports.templates");

  private Templates() {}

  public static String render(String template, Map<String, Object> parameters) {
    StringOutput out = new StringOutput();
    ENGINE.render(template, parameters, out);
    return out.toString();
  }
}
