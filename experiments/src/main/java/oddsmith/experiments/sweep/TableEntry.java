package oddsmith.experiments.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A setting, or the part of one that a target such as {@code cost[orcs]} names.
 *
 * @param value null where the index isn't a plain number or member. Lowering will judge that one
 */
public record TableEntry(String target, Type type, @Nullable Datum value) {
  private static final Pattern INDEX = Pattern.compile("\\[([^\\[\\]]*)]");

  /** The one that the target names or, where it has {@code [*]}, each of them. */
  public static List<TableEntry> of(String target, Setting setting) {
    if (setting.kind() == Setting.Kind.PLAY) {
      return List.of(new TableEntry(target, setting.type(), setting.value()));
    }
    List<TableEntry> found =
        List.of(new TableEntry(setting.name(), setting.type(), setting.value()));
    for (Matcher index = INDEX.matcher(Typeset.composed(target)); index.find(); ) {
      String key = index.group(1).strip();
      found = found.stream().flatMap(table -> table.at(key).stream()).toList();
    }
    return found;
  }

  /** The same, with each that is itself a table taken apart. */
  static List<TableEntry> scalarsOf(String target, Setting setting) {
    List<TableEntry> found = of(target, setting);
    while (found.get(0).item() != null) {
      found = found.stream().flatMap(table -> table.at("*").stream()).toList();
    }
    return found;
  }

  private @Nullable Type item() {
    if (type instanceof Type.ArrayType array) {
      return array.element();
    }
    return type instanceof Type.ListType list ? list.element() : null;
  }

  private List<TableEntry> at(String key) {
    Type item = item();
    if (item == null) {
      throw new DiagnosticException("`" + target + "` isn't a table, so it has no entries to vary");
    }
    Type.EnumType members = type instanceof Type.ArrayType array ? array.index() : null;
    List<Datum> parts = value == null ? List.of() : value.parts();
    List<TableEntry> entries = new ArrayList<>();
    for (int place = 0; place < parts.size(); place++) {
      String name =
          members == null ? Integer.toString(place + 1) : members.members().get(place).name();
      if (key.equals("*") || key.equals(name)) {
        entries.add(new TableEntry(target + "[" + name + "]", item, parts.get(place)));
      }
    }
    if (entries.isEmpty() && key.equals("*")) {
      throw new DiagnosticException(
          Diagnostic.error("`" + target + "` has no entries to vary")
              .help("give it some first, as in `--set " + target + "=[...]`"));
    }
    return entries.isEmpty()
        ? List.of(new TableEntry(target + "[" + key + "]", item, null))
        : entries;
  }
}
