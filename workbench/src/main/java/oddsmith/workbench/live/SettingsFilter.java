package oddsmith.workbench.live;

import java.util.List;
import java.util.regex.Pattern;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Type;

/**
 * Sets aside the page's settings that name something which the rules lack, as they do once an
 * overlay is unticked or a param renamed. The page keeps them, for when it is there again.
 *
 * @param usual the scenario at its defaults
 */
record SettingsFilter(Program usual) {
  private static final Pattern WORD = Pattern.compile("[^\\[\\],\\s]+");

  Settings applied(Settings chosen) {
    return new Settings(chosen.changes().stream().filter(this::applies).toList());
  }

  List<String> targetsSetAside(Settings chosen) {
    return chosen.changes().stream()
        .filter(change -> !applies(change))
        .map(Settings.Change::target)
        .toList();
  }

  private boolean applies(Settings.Change change) {
    Type type =
        Setting.changedBy(change.target(), usual.settings()).map(Setting::type).orElse(null);
    if (type instanceof Type.ArrayType table) {
      String key = change.target().substring(change.name().length());
      return (table.index() == null || has(table.index(), key))
          && has(table.element(), change.value());
    }
    return type != null
        && has(type instanceof Type.ListType list ? list.element() : type, change.value());
  }

  private static boolean has(Type type, String members) {
    return !(type instanceof Type.EnumType known)
        || WORD.matcher(members)
            .results()
            .map(word -> word.group().substring(word.group().lastIndexOf('.') + 1))
            .allMatch(known.names()::contains);
  }
}
