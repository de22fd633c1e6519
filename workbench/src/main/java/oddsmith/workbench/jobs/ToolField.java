package oddsmith.workbench.jobs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.Limits;

/**
 * One line of a tool's form. What the page sends for it is what the command's flag would take.
 *
 * @param kind which of the page's widgets shows it
 * @param details what that widget needs besides
 */
public record ToolField(String kind, String name, String label, Map<String, Object> details) {
  /** An item of a menu, under a heading if its group isn't empty. */
  public record Item(String value, String label, String group) {
    public Item(String value, String label) {
      this(value, label, "");
    }
  }

  /** The first item is chosen, unless the field is given a {@link #value}. */
  public static ToolField menu(String name, String label, List<? extends Record> items) {
    return new ToolField("menu", name, label, Map.of("items", items));
  }

  public static ToolField text(String name, String label) {
    return new ToolField("text", name, label, Map.of());
  }

  public static ToolField number(String name, String label) {
    return new ToolField("number", name, label, Map.of());
  }

  /** Many lines of text. */
  public static ToolField lines(String name, String label) {
    return new ToolField("lines", name, label, Map.of());
  }

  /** A file from the designer's computer, which {@link ToolJob#upload} reads. */
  public static ToolField file(String name, String label) {
    return new ToolField("file", name, label, Map.of("most", Limits.FILE_BYTES));
  }

  /** Rows that each give a setting and its values, as {@code --over} takes them. */
  public static ToolField varied(String label, List<Variable> all, List<Variable> first) {
    List<String> chosen = first.stream().map(Variable::value).toList();
    return new ToolField("varied", "over", label, Map.of("items", all, "value", chosen));
  }

  /** Rows that each say something of a figure, as a target or a condition does. */
  public static ToolField tests(
      String name, String label, List<Testable> subjects, List<Testable.Relation> relations) {
    return new ToolField(
        "tests",
        name,
        label,
        Map.of("items", subjects, "relations", relations, "value", List.of()));
  }

  /** What it starts as. */
  public ToolField value(Object value) {
    return with("value", value);
  }

  public ToolField hint(String hint) {
    return with("hint", hint);
  }

  /** An example for an empty box. A menu with one also offers such a box. */
  public ToolField example(String example) {
    return with("example", example);
  }

  /** How many rows it may have. */
  public ToolField rows(int least, int most) {
    return with("least", least).with("most", most);
  }

  /** What having no rows means. */
  public ToolField whenEmpty(String meaning) {
    return with("empty", meaning);
  }

  /** The form says how many cases its rows make. */
  public ToolField counted() {
    return with("counted", true);
  }

  /** It is shown and sent only while that menu has this value. */
  public ToolField onlyIf(String menu, String value) {
    return with("when", List.of(menu, value));
  }

  /** It is folded away until it is wanted. */
  public ToolField folded() {
    return with("folded", true);
  }

  private ToolField with(String key, Object detail) {
    Map<String, Object> more = new LinkedHashMap<>(details);
    more.put(key, detail);
    return new ToolField(kind, name, label, more);
  }
}
