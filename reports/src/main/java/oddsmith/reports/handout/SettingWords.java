package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.reports.wording.Labels;

/**
 * Settings and their values, for a reader who has never seen their names.
 *
 * @param scenario whose labels come first; may be empty
 */
record SettingWords(Glossary glossary, String scenario) {
  /** Beyond this many, the things that don't apply aren't named. */
  private static final int MOST_NAMED_ABSENCES = 4;

  /** Its label, or else its description, or else its name in words. */
  String heading(Setting setting) {
    String described =
        setting.kind() == Setting.Kind.PLAY
            ? ""
            : Labels.opening(unquoted(setting.description()).replaceFirst("^Whether ", ""));
    return glossary
        .heading(scenario, setting.name())
        .orElse(described.isEmpty() ? setting.label() : described);
  }

  String value(Setting setting, Datum value) {
    return glossary.words(scenario, setting.name(), value).orElseGet(() -> plain(value));
  }

  private static String plain(Datum value) {
    List<Datum> parts = value.parts();
    if (value.type().isScalar()) {
      return unquoted(Glossary.plain(value));
    } else if (parts.isEmpty()) {
      return "None";
    }
    List<String> words = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Datum part = parts.get(i);
      String item = part.type().isScalar() ? plain(part) : "(" + plain(part) + ")";
      Optional<String> key = key(value.type(), i);
      if (key.isEmpty() || !part.type().equals(Type.BOOL)) {
        words.add(key.map(name -> name + " ").orElse("") + item);
      } else if (part.scalar() != 0) {
        words.add(key.get());
      }
    }
    return words.isEmpty() ? "None" : String.join(", ", words);
  }

  private static Optional<String> key(Type type, int place) {
    if (type instanceof Type.RecordType record) {
      return Optional.of(Spelling.inWords(record.fields().get(place).name()));
    }
    Type.EnumType index = type instanceof Type.ArrayType table ? table.index() : null;
    return Optional.ofNullable(index).map(members -> members.members().get(place).label());
  }

  /** "Toughness: 3". A yes or no with a label and no heading says it all: "On foot". */
  String stated(Setting setting) {
    Optional<String> own = glossary.words(scenario, setting.name(), setting.value());
    if (own.isPresent()
        && setting.type().equals(Type.BOOL)
        && glossary.heading(scenario, setting.name()).isEmpty()) {
      return own.get();
    }
    String heading = heading(setting).replaceFirst("\\.$", "");
    return heading + (heading.endsWith("?") ? " " : ": ") + value(setting, setting.value());
  }

  /** What some figures take for granted, or nothing if that is nothing. */
  String assumed(List<Setting> settings) {
    List<Setting> absent = settings.stream().filter(this::isAbsent).toList();
    boolean many = absent.size() > MOST_NAMED_ABSENCES;
    String named =
        settings.stream()
            .filter(setting -> !many || !absent.contains(setting))
            .map(this::stated)
            .collect(Collectors.joining(" · "));
    String rest = named.isEmpty() ? "Nothing else applies" : " · Nothing else applies";
    return settings.isEmpty() ? "" : "Assumes: " + named + (many ? rest : "") + ".";
  }

  private boolean isAbsent(Setting setting) {
    return Labels.addsNothing(setting)
        && glossary.words(scenario, setting.name(), setting.value()).isEmpty();
  }

  /** A text for the designer may quote a name. Here that is said in words. */
  static String unquoted(String text) {
    String[] pieces = text.split("`", -1);
    return IntStream.range(0, pieces.length)
        .mapToObj(i -> i % 2 == 1 ? pieces[i].replace('_', ' ') : pieces[i])
        .collect(Collectors.joining());
  }
}
