package oddsmith.experiments.contest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;

/**
 * Two settings, and the figure of the goal that each one's player wants. Results can't show whose
 * setting is whose, and a wrong guess would turn the ranking upside down, so the names must say.
 *
 * @param first the setting, or entry of a table, of the goal's lower key
 */
public record Sides(String first, Figure firstGoal, String second, Figure secondGoal) {
  private static final List<Set<String>> ORDINALS =
      List.of(Set.of("first", "one", "1"), Set.of("second", "two", "2"));

  /** With one of these, a number in a name is a seat's: `first_card` may be anybody's. */
  private static final Set<String> PLAYERS =
      Set.of("player", "p", "seat", "side", "team", "faction", "army");

  /**
   * The two of these settings whose names give one to each key. Empty unless just one pair does.
   */
  static Optional<Sides> among(List<String> targets, Run run, Figure lower, Figure upper) {
    List<Sides> found = new ArrayList<>();
    for (String first : targets) {
      for (String second : targets) {
        Optional<List<String>> stem = stem(first, lower, run);
        if (!first.equals(second) && stem.isPresent() && stem.equals(stem(second, upper, run))) {
          found.add(new Sides(first, lower, second, upper));
        }
      }
    }
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** What is left of a name without the word for this key, if it has that word. */
  private static Optional<List<String>> stem(String target, Figure figure, Run run) {
    Datum key = figure.keyValue().orElseThrow();
    Setting setting = setting(target, run);
    if (target.contains("[")) {
      boolean bySide =
          setting.kind() == Setting.Kind.PLAY
              || (setting.type() instanceof Type.ArrayType table
                  && (table.index() == null
                      ? key.type().equals(Type.INT) && table.length() == 2
                      : key.type().equals(table.index())));
      return bySide && index(target).equalsIgnoreCase(key.written())
          ? Optional.of(List.of(new Settings.Change(target, "").name(), "[]"))
          : Optional.empty();
    }
    List<String> rest = words(target);
    if (key.type() instanceof Type.EnumType) {
      List<String> own = words(key.written());
      int at = Collections.indexOfSubList(rest, own);
      if (at >= 0) {
        rest.subList(at, at + own.size()).clear();
      }
      return at >= 0 ? Optional.of(rest) : Optional.empty();
    }
    int seat = key.scalar();
    boolean numbered =
        key.type().equals(Type.INT)
            && (seat == 1 || seat == 2)
            && rest.removeIf(ORDINALS.get(seat - 1)::contains);
    boolean ofPlayer =
        rest.isEmpty()
            || rest.stream().anyMatch(PLAYERS::contains)
            || rest.contains(figure.report().keyLabel().toLowerCase(Locale.ROOT));
    return numbered && ofPlayer ? Optional.of(rest) : Optional.empty();
  }

  private static List<String> words(String name) {
    return new ArrayList<>(List.of(name.toLowerCase(Locale.ROOT).split("_|(?<=\\p{L})(?=\\d)")));
  }

  /** The value that a setting, or an entry of a table, has in a run. Empty for a deeper entry. */
  static Optional<Datum> value(String target, Run run) {
    Setting setting = setting(target, run);
    if (!target.contains("[") || setting.kind() == Setting.Kind.PLAY) {
      return Optional.of(setting.value());
    }
    String index = index(target);
    int place =
        setting.type() instanceof Type.ArrayType table && table.index() != null
            ? table.index().indexOf(index.toLowerCase(Locale.ROOT))
            : index.matches("\\d{1,9}") ? Integer.parseInt(index) - 1 : -1;
    List<Datum> parts = setting.value().parts();
    return place >= 0 && place < parts.size() ? Optional.of(parts.get(place)) : Optional.empty();
  }

  private static String index(String target) {
    return target.substring(target.indexOf('[') + 1).replaceFirst("]\\s*$", "").strip();
  }

  private static Setting setting(String target, Run run) {
    String name = new Settings.Change(target, "").name();
    // One seat's `plays` is a setting of its own.
    String whole = name + "[" + index(target) + "]";
    return Stream.concat(
            run.settings().stream().filter(one -> one.name().equalsIgnoreCase(whole)),
            run.settings().stream().filter(one -> one.name().equals(name)))
        .findFirst()
        .orElseThrow();
  }
}
