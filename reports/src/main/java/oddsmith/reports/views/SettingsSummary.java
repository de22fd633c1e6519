package oddsmith.reports.views;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.reports.wording.Labels;

/** The params and rulings that results depend on. */
public final class SettingsSummary {
  private SettingsSummary() {}

  /**
   * Those that were changed or that the rules read. One that varies has no value to give.
   *
   * @param bases the runs whose values count
   * @param all every run behind the results
   */
  public static List<Setting> of(List<Run> bases, List<Run> all) {
    Set<String> read =
        all.stream().flatMap(run -> run.settingsRead().stream()).collect(Collectors.toSet());
    Map<String, List<Setting>> byName =
        bases.stream()
            .flatMap(run -> run.settings().stream())
            .filter(
                setting ->
                    setting.kind() != Setting.Kind.INPUT && setting.kind() != Setting.Kind.PLAY)
            .collect(Collectors.groupingBy(Setting::name, LinkedHashMap::new, Collectors.toList()));
    return byName.values().stream()
        .filter(same -> same.stream().map(Setting::value).distinct().count() == 1)
        .map(same -> same.get(0))
        .filter(setting -> setting.changed() || read.contains(setting.name()))
        .toList();
  }

  /** The text of a ruling's reading, or else the value in words. */
  public static String meaning(Setting setting) {
    String text =
        setting.type() instanceof Type.EnumType type
            ? type.members().get(setting.value().scalar()).description()
            : "";
    return text.isEmpty() ? Labels.value(setting) : text;
  }
}
