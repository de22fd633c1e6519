package oddsmith.workbench.display;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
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
import org.jspecify.annotations.Nullable;

/** What can be chosen: a pack's scenarios, and a scenario's inputs, params and rulings. */
public final class ControlsMessage {
  /** A larger table is typed as one piece of text. */
  private static final int MOST_CELLS = 400;

  private ControlsMessage() {}

  public static Map<String, Object> outline(Game game, PackFolder folder) {
    Outline outline = game.outline();
    return Map.of(
        "title", outline.title(),
        "scenarios",
            outline.scenarios().stream()
                .map(
                    one ->
                        Map.of(
                            "name",
                            one.name(),
                            "title",
                            one.title(),
                            "inputs",
                            one.inputs().stream().map(Setting::name).toList()))
                .toList(),
        "warnings", DiagnosticsMessage.of(outline.warnings(), folder));
  }

  /**
   * The settings that the scenario reads, as it is set or at its defaults, and any that are set.
   *
   * @param program null if a setting was refused
   * @param aside the page's targets that these rules don't have
   */
  public static Map<String, Object> of(
      Scenario scenario,
      @Nullable Program program,
      Program usual,
      List<String> aside,
      PackFolder folder) {
    Program shown = Objects.requireNonNullElse(program, usual);
    List<Map<String, Object>> controls = new ArrayList<>();
    for (Setting setting : shown.settings()) {
      if (setting.kind() == Setting.Kind.INPUT
          || setting.kind() == Setting.Kind.PLAY
          || setting.changed()
          || shown.settingsRead().contains(setting.name())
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
    return Map.of(
        "scenario",
        scenario.name(),
        "file",
        file,
        "controls",
        controls,
        "refused",
        program == null,
        "aside",
        aside);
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
    } else if (type.size() <= MOST_CELLS) {
      addParts(field, name, value, owner);
    } else {
      field.put("type", "text");
    }
    return field;
  }

  private static Map<String, String> choice(Type.Member member) {
    return Map.of(
        "name", member.name(), "label", member.label(), "description", member.description());
  }

  /**
   * A table, list or record has a field for each part. Where {@code --set} has no name for a part,
   * the page writes out the whole value.
   */
  private static void addParts(Map<String, Object> field, String name, Datum value, Setting owner) {
    Type type = value.type();
    List<Datum> parts = value.parts();
    List<Map<String, Object>> entries = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if (type instanceof Type.RecordType record) {
        String part = record.fields().get(i).name();
        entries.add(field(name + "." + part, Spelling.inWords(part), parts.get(i), owner));
        entries.get(i).put("lead", part + ": ");
      } else {
        Type.EnumType index = type instanceof Type.ArrayType table ? table.index() : null;
        Datum key = index == null ? new Datum(Type.INT, i + 1) : new Datum(index, i);
        entries.add(field(name + "[" + key.written() + "]", key.label(), parts.get(i), owner));
        entries.get(i).put("settable", name.equals(owner.name()) && parts.get(i).type().isScalar());
      }
    }
    field.put("type", "table");
    field.put("entries", entries);
    field.put(
        "marks",
        type instanceof Type.RecordType record
            ? List.of(record.name() + "(", ")")
            : List.of("[", "]"));
    if (type instanceof Type.ListType list) {
      field.put("capacity", list.capacity());
      field.put("spare", spare(list.element(), parts, owner.range()).written());
    }
  }

  /** What a list's next entry starts as: a member that it doesn't have yet, or else its last. */
  private static Datum spare(Type type, List<Datum> entries, @Nullable Range range) {
    int members = type instanceof Type.EnumType known ? known.members().size() : 0;
    Datum first =
        range != null && type.equals(Type.INT) ? new Datum(type, range.low()) : Datum.initial(type);
    return IntStream.range(0, members)
        .mapToObj(member -> new Datum(type, member))
        .filter(member -> !entries.contains(member))
        .findFirst()
        .orElse(entries.isEmpty() ? first : entries.get(entries.size() - 1));
  }
}
