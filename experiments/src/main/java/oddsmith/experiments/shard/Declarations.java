package oddsmith.experiments.shard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.files.Json;
import oddsmith.experiments.files.Stored;

/** Types, settings and reports as JSON, so that shards can be merged without their pack. */
final class Declarations {
  private static final Span NOWHERE = new Span(new SourceFile("shard", ""), 0, 0);

  private Declarations() {}

  static Map<String, Object> toJson(Setting setting, boolean read) {
    Map<String, Object> json = Json.object();
    json.put("name", setting.name());
    json.put("kind", setting.kind().name());
    json.put("description", setting.description());
    json.put("assumed", setting.assumed());
    json.put("changed", setting.changed());
    json.put("read", read);
    json.put("type", toJson(setting.type()));
    json.put("cells", Arrays.stream(setting.value().cells()).boxed().toList());
    return json;
  }

  static Setting setting(Stored json) {
    int[] cells = json.get("cells").items().stream().mapToInt(Declarations::whole).toArray();
    return new Setting(
        json.get("name").text(),
        Setting.Kind.valueOf(json.get("kind").text()),
        json.get("description").text(),
        null,
        json.get("assumed").truth(),
        new Datum(type(json.get("type")), cells),
        json.get("changed").truth(),
        NOWHERE);
  }

  static Map<String, Object> toJson(Report report) {
    Map<String, Object> json = Json.object();
    json.put("index", report.index());
    json.put("name", report.name());
    json.put("label", report.label());
    json.put("type", toJson(report.type()));
    if (report.keyType() != null) {
      json.put("key_type", toJson(report.keyType()));
    }
    json.put("key_label", report.keyLabel());
    return json;
  }

  static Report report(Stored json) {
    return new Report(
        whole(json.get("index")),
        json.get("name").text(),
        json.get("label").text(),
        type(json.get("type")),
        json.has("key_type") ? type(json.get("key_type")) : null,
        json.get("key_label").text(),
        NOWHERE);
  }

  private static List<Object> toJson(Type type) {
    if (type instanceof Type.EnumType it) {
      return List.of(
          "enum",
          it.name(),
          it.members().stream().map(m -> List.of(m.name(), m.label(), m.description())).toList());
    } else if (type instanceof Type.RecordType it) {
      return List.of(
          "record",
          it.name(),
          it.fields().stream().map(field -> List.of(field.name(), toJson(field.type()))).toList());
    } else if (type instanceof Type.ArrayType it) {
      return List.of("array", it.length(), toJson(it.element()));
    } else if (type instanceof Type.ListType it) {
      return List.of("list", it.capacity(), toJson(it.element()));
    }
    return List.of(type.written());
  }

  private static Type type(Stored json) {
    List<Stored> parts = json.items();
    return switch (parts.get(0).text()) {
      case "int" -> Type.INT;
      case "bool" -> Type.BOOL;
      case "enum" ->
          new Type.EnumType(
              parts.get(1).text(),
              parts.get(2).items().stream()
                  .map(Stored::texts)
                  .map(texts -> new Type.Member(texts.get(0), texts.get(1), texts.get(2)))
                  .toList());
      case "record" -> record(parts.get(1).text(), parts.get(2).items());
      case "array" -> new Type.ArrayType(type(parts.get(2)), whole(parts.get(1)), null);
      case "list" -> new Type.ListType(type(parts.get(2)), whole(parts.get(1)));
      default -> throw json.wrong("a type");
    };
  }

  private static Type record(String name, List<Stored> stored) {
    List<Type.Field> fields = new ArrayList<>();
    int size = 0;
    for (Stored field : stored) {
      Type type = type(field.items().get(1));
      fields.add(new Type.Field(field.items().get(0).text(), type, size, Datum.initial(type)));
      size += type.size();
    }
    return new Type.RecordType(name, List.copyOf(fields), size);
  }

  private static int whole(Stored json) {
    return (int) json.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }
}
