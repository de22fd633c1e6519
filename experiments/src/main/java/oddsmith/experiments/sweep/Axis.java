package oddsmith.experiments.sweep;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.types.Datum;

/**
 * A setting to vary and the values to give it, as {@code --set} would take them.
 *
 * @param target its name, with an index for one entry of a table
 */
public record Axis(String target, List<String> values) {
  private static final Pattern RANGE =
      Pattern.compile("([+-]?\\d{1,10})\\s*\\.\\.\\s*([+-]?\\d{1,10})(?:\\s*:\\s*(\\d{1,10}))?");

  /** Reads {@code name}, {@code name=1..9}, {@code name=10..90:10} or {@code name=a,b}. */
  public static Axis parse(String typed, List<Setting> settings) {
    String text = Typeset.plain(typed);
    int equals = text.indexOf('=');
    String target = (equals < 0 ? text : text.substring(0, equals)).strip();
    Setting setting = find(target, settings);
    if (equals < 0) {
      return new Axis(target, everyValue(target, setting));
    }
    Set<String> values = new LinkedHashSet<>();
    for (String part : Settings.splitAtCommas(text.substring(equals + 1))) {
      Matcher range = RANGE.matcher(part);
      if (part.isEmpty()) {
        throw new DiagnosticException(
            Diagnostic.error("`" + text + "` has an empty value").help(examples(target)));
      } else if (range.matches()) {
        values.addAll(expand(range, target));
      } else {
        values.add(part);
      }
      ParameterGrid.requireFewPoints(values.size());
    }
    return new Axis(target, List.copyOf(values));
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

  private static List<String> everyValue(String target, Setting setting) {
    if (setting.choiceCount() == 0 || !target.equals(setting.name())) {
      throw new DiagnosticException(
          Diagnostic.error("`" + target + "` has no range of its own to go through")
              .help(examples(target)));
    }
    ParameterGrid.requireFewPoints((double) setting.choiceCount());
    return setting.choices().stream().map(Datum::written).toList();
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
    long count = (to - from) / step + 1;
    ParameterGrid.requireFewPoints((double) count);
    return LongStream.range(0, count).mapToObj(i -> Long.toString(from + i * step)).toList();
  }

  private static String examples(String target) {
    return "give its values, such as `" + target + "=1..9` or `" + target + "=2,4,8`";
  }
}
