package oddsmith.engine.program;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;

/** Changes to inputs, params and rulings, as the user wrote them. A later change wins. */
public record Settings(List<Change> changes) implements Serializable {
  public static final Settings NONE = new Settings(List.of());

  /**
   * One change.
   *
   * @param target a name, with an index for one entry of a table: {@code jumps[2]}
   */
  public record Change(String target, String value) implements Serializable {
    public Change {
      target = Typeset.composed(target);
      value = Typeset.composed(value);
    }

    /** The name of the setting. */
    public String name() {
      int bracket = target.indexOf('[');
      return bracket < 0 ? target : target.substring(0, bracket).strip();
    }

    @Override
    public String toString() {
      return target + "=" + value;
    }
  }

  public Settings {
    changes = List.copyOf(changes);
  }

  /** Reads {@code name=value[,name=value]}. */
  public static Settings parse(String text) {
    List<Change> changes = new ArrayList<>();
    for (String part : splitAtCommas(text)) {
      int equals = part.indexOf('=');
      if (equals <= 0 || equals == part.length() - 1) {
        throw new DiagnosticException(
            Diagnostic.error("`" + text + "` is not a setting")
                .help(
                    "write a name and its value, such as `models=10`, or `jumps=[4,9,1]` for a table"));
      }
      changes.add(
          new Change(part.substring(0, equals).strip(), part.substring(equals + 1).strip()));
    }
    return new Settings(changes);
  }

  /** Splits at the commas that stand outside all brackets. */
  public static List<String> splitAtCommas(String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      if (c == ',' && depth <= 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  /** The names of the settings that these and the others don't change in the same words. */
  public Set<String> differences(Settings others) {
    Set<String> names = new LinkedHashSet<>();
    then(others).changes.forEach(change -> names.add(change.name()));
    names.removeIf(name -> changesTo(name).equals(others.changesTo(name)));
    return names;
  }

  private List<Change> changesTo(String name) {
    return changes.stream().filter(change -> change.name().equals(name)).toList();
  }

  public Settings with(String target, String value) {
    return then(new Settings(List.of(new Change(target, value))));
  }

  public Settings then(Settings later) {
    List<Change> all = new ArrayList<>(changes);
    all.addAll(later.changes);
    return new Settings(all);
  }
}
