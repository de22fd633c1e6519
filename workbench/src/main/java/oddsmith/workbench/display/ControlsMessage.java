package oddsmith.workbench.display;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Game;
import oddsmith.workbench.folder.PackFolder;

/** What can be chosen: a pack's scenarios, and a scenario's inputs, params and rulings. */
public final class ControlsMessage {
  /** A larger table is typed as one piece of text. */
  private static final int MOST_ENTRIES = 40;

  private ControlsMessage() {}

  public static Map<String, Object> outline(Game game, PackFolder folder) {
    Outline outline = game.outline();
    return Map.of(
        "title", outline.title(),
        "scenarios",
            outline.scenarios().stream()
                .map(one -> Map.of("name", one.name(), "title", one.title()))
                .toList(),
        "warnings", DiagnosticsMessage.of(outline.warnings(), folder));
  }

  /**
   * The settings that the scenario reads, as it is set or at its defaults, and any that are set.
   */
  public static Map<String, Object> of(
      Scenario scenario, Program program, Program usual, PackFolder folder) {
    List<Map<String, Object>> controls = new ArrayList<>();
    for (Setting setting : program.settings()) {
      if (setting.kind() == Setting.Kind.INPUT
          || setting.kind() == Setting.Kind.PLAY
          || setting.changed()
          || program.settingsRead().contains(setting.name())
          || usual.settingsRead().contains(setting.name())) {
        Map<String, Object> control =
            field(setting.name(), setting.label(), setting.value(), setting);
        control.put("kind", setting.kind().name().toLowerCase(Locale.ROOT));
        control.put("description", setting.description());
        control.put("assumed", setting.assumed());
        control.put("group", group(setting, folder));
        controls.add(control);
      }
    }
    String file = folder.nameOf(scenario.span().file()).orElse("");
    return Map.of("scenario", scenario.name(), "file", file, "controls", controls);
  }

  /** Settings are grouped by the pack's top folders, or else by file. */
  private static String group(Setting setting, PackFolder folder) {
    if (setting.kind() == Setting.Kind.INPUT) {
      return "Inputs";
    } else if (setting.kind() == Setting.Kind.PLAY) {
      return "Players";
    }
    String file =
        folder
            .nameOf(setting.span().file())
            .orElse(setting.span().file().name().replaceFirst("^std/", ""));
    return Spelling.inWords(file.replaceAll("/.*|\\.rules$", "").replace('-', '_'));
  }

  private static Map<String, Object> field(String name, String label, Datum value, Setting owner) {
    Map<String, Object> field = new LinkedHashMap<>();
    field.put("name", name);
    field.put("label", label);
    field.put("value", value.written());
    Type type = value.type();
    Range range = owner.range();
    if (type instanceof Type.EnumType members) {
      field.put("type", "choice");
      field.put("choices", members.members().stream().map(ControlsMessage::choice).toList());
    } else if (type.isScalar()) {
      field.put("type", type.written());
      if (range != null) {
        field.put("low", range.low());
        field.put("high", range.high());
      }
    } else if (type instanceof Type.ArrayType table
        && table.element().isScalar()
        && table.length() <= MOST_ENTRIES) {
      field.put("type", "table");
      field.put("entries", entries(table, value.parts(), owner));
    } else {
      field.put("type", "text");
    }
    return field;
  }

  private static Map<String, String> choice(Type.Member member) {
    return Map.of(
        "name", member.name(), "label", member.label(), "description", member.description());
  }

  private static List<Map<String, Object>> entries(
      Type.ArrayType table, List<Datum> values, Setting owner) {
    List<Map<String, Object>> entries = new ArrayList<>();
    Type.EnumType index = table.index();
    for (int i = 0; i < values.size(); i++) {
      Datum key = index == null ? new Datum(Type.INT, i + 1) : new Datum(index, i);
      String name = owner.name() + "[" + key.written() + "]";
      entries.add(field(name, key.label(), values.get(i), owner));
    }
    return entries;
  }
}
