package oddsmith.experiments.sweep;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/**
 * A setting to vary and the values to give it, as {@code --set} would take them.
 *
 * @param target its name, with an index for one entry of a table
 */
public record Axis(String target, List<String> values) {
  private static final Pattern RANGE =
      Pattern.compile("([+-]?\\d{1,10})\\s*\\.\\.\\s*([+-]?\\d{1,10})(?:\\s*:\\s*(\\d{1,10}))?");

  /**
   * Reads {@code name}, {@code name=1..9}, {@code name=10..90:10} or {@code name=a,b}. A name with
   * {@code [*]}, or a table's name alone, gives an axis for each entry.
   */
  public static List<Axis> parse(String typed, List<Setting> settings) {
    String text = Typeset.plain(typed);
    int equals = text.indexOf('=');
    String target = (equals < 0 ? text : text.substring(0, equals)).strip();
    Setting setting = find(target, settings);
    if (equals < 0) {
      return TableEntry.scalarsOf(target, setting).stream()
          .map(entry -> new Axis(entry.target(), everyValue(entry, setting)))
          .toList();
    }
    List<String> values = listed(text, target, text.substring(equals + 1));
    return target.contains("*")
        ? TableEntry.of(target, setting).stream().map(e -> new Axis(e.target(), values)).toList()
        : List.of(new Axis(target, values));
  }

  /** Reads several, and refuses a setting that comes twice. */
  public static List<Axis> parseAll(List<String> texts, List<Setting> settings) {
    List<Axis> axes = new ArrayList<>();
    Set<String> targets = new HashSet<>();
    for (String text : texts) {
      for (Axis axis : parse(text, settings)) {
        if (!targets.add(axis.target().replace(" ", ""))) {
          throw new DiagnosticException("`" + axis.target() + "` is varied twice");
        }
        axes.add(axis);
      }
    }
    return List.copyOf(axes);
  }

  /** Whether its values are evenly spaced whole numbers, which may be too many to go through. */
  public boolean isRange() {
    return values instanceof Progression;
  }

  private static List<String> listed(String text, String target, String list) {
    List<String> parts = Settings.splitAtCommas(list);
    Set<String> values = new LinkedHashSet<>();
    for (String part : parts) {
      Matcher range = RANGE.matcher(part);
      if (part.isEmpty()) {
        throw new DiagnosticException(
            Diagnostic.error("`" + text + "` has an empty value").help(examples(target)));
      } else if (!range.matches()) {
        values.add(part);
      } else if (parts.size() == 1) {
        return expand(range, target);
      } else {
        List<String> numbers = expand(range, target);
        ParameterGrid.requireFewPoints(numbers.size());
        values.addAll(numbers);
      }
      ParameterGrid.requireFewPoints(values.size());
    }
    return List.copyOf(values);
  }

  private static Setting find(String target, List<Setting> settings) {
    String name = new Settings.Change(target, "").name();
    Diagnostic unknown =
        Diagnostic.error("there is no input, param or ruling `" + name + "` to vary");
    return Setting.changedBy(target, settings)
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Players.isSetting(name)
                        ? unknown.note(Players.NEEDS_A_CHOICE)
                        : unknown.suggestOrList(
                            name, settings.stream().map(Setting::name).toList())));
  }

  private static List<String> everyValue(TableEntry entry, Setting setting) {
    Range range = setting.range();
    if (entry.type().equals(Type.INT) && range != null) {
      return Progression.of(range.low(), 1, range.size());
    } else if (entry.type() instanceof Type.EnumType type) {
      return type.names();
    } else if (entry.type().equals(Type.BOOL)) {
      return List.of("false", "true");
    }
    throw new DiagnosticException(
        Diagnostic.error("`" + entry.target() + "` has no range of its own to go through")
            .help(examples(entry.target())));
  }

  private static List<String> expand(Matcher range, String target) {
    long from = Long.parseLong(range.group(1));
    long to = Long.parseLong(range.group(2));
    long step = range.group(3) == null ? 1 : Long.parseLong(range.group(3));
    if (from > to || step == 0) {
      throw new DiagnosticException(
          Diagnostic.error("the range `" + range.group() + "` of `" + target + "` is empty")
              .help(step == 0 ? "the step must be 1 or more" : "write the lower end first"));
    }
    return Progression.of(from, step, (to - from) / step + 1);
  }

  private static String examples(String target) {
    return "give its values, such as `" + target + "=1..9` or `" + target + "=2,4,8`";
  }

  /** Evenly spaced numbers, written out only when asked for. */
  private static final class Progression extends AbstractList<String> {
    private final long first;
    private final long step;
    private final int size;

    private Progression(long first, long step, int size) {
      this.first = first;
      this.step = step;
      this.size = size;
    }

    static Progression of(long first, long step, long count) {
      if (count > Integer.MAX_VALUE) {
        ParameterGrid.requireFewPoints((double) count);
      }
      return new Progression(first, step, (int) count);
    }

    @Override
    public String get(int place) {
      return Long.toString(first + step * Objects.checkIndex(place, size));
    }

    @Override
    public int size() {
      return size;
    }
  }
}
