package oddsmith.experiments.shard;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.store.Json;
import oddsmith.experiments.store.StoredFile;
import org.jspecify.annotations.Nullable;

/**
 * What a shard's file holds, but for its checksum. Settings and reports are listed once, and each
 * point refers to them by their places.
 *
 * @param trials those of the whole run
 * @param wanted the reports that were asked for; empty for all
 * @param counts for each point, a line for each figure: {@code REPORT KEY VALUE:COUNT ...}
 * @param supports likewise {@code REPORT KEY LOW HIGH STEP}; null where none were stored
 * @param goal null unless it is among the reports
 * @param focus null where none was stored
 */
record ShardContents(
    int schema,
    String version,
    String pack,
    String kind,
    int shard,
    int shards,
    String scenario,
    String title,
    long seed,
    long trials,
    List<String> caveats,
    List<String> axes,
    List<String> wanted,
    List<StoredSetting> settings,
    List<StoredReport> reports,
    List<Point> points,
    List<List<String>> counts,
    @JsonSetter(nulls = Nulls.SET) @Nullable List<List<String>> supports,
    @JsonSetter(nulls = Nulls.SET) @Nullable StoredGoal goal,
    @JsonSetter(nulls = Nulls.SET) @Nullable StoredFocus focus)
    implements Json.Inline {
  static final Span NOWHERE = new Span(new SourceFile("shard", ""), 0, 0);

  /** A value for each axis, and places among the settings and reports, with spaces between. */
  record Point(List<String> values, String settings, String reports) {}

  record StoredGoal(String report, boolean highest) {
    static @Nullable StoredGoal of(Run run) {
      Goal goal = run.goal();
      return goal == null || run.report(goal.report().name()).isEmpty()
          ? null
          : new StoredGoal(goal.report().name(), goal.highest());
    }

    Goal decode(Map<String, Report> reports, StoredFile file) {
      Report wanted = reports.get(report);
      if (wanted == null) {
        throw file.wrong("goal.report", "one of the `reports`");
      }
      return new Goal(wanted, highest, NOWHERE);
    }
  }

  record StoredSetting(
      String name,
      String kind,
      String description,
      boolean assumed,
      boolean changed,
      boolean read,
      List<Object> type,
      List<Integer> cells) {
    static StoredSetting of(Setting setting, boolean read) {
      return new StoredSetting(
          setting.name(),
          setting.kind().name(),
          setting.description(),
          setting.assumed(),
          setting.changed(),
          read,
          TypeCodec.encode(setting.type()),
          Arrays.stream(setting.value().cells()).boxed().toList());
    }

    Setting decode(StoredFile file) {
      String path = "settings." + name;
      Type decoded = new TypeCodec(file, path + ".type").decode(type);
      int[] all = cells.stream().mapToInt(cell -> cell).toArray();
      boolean sound = all.length == decoded.size() && TypeCodec.isSound(new Datum(decoded, all));
      file.require(sound, path + ".cells", "a value of its `type`");
      Setting.Kind which =
          Arrays.stream(Setting.Kind.values())
              .filter(one -> one.name().equals(kind))
              .findFirst()
              .orElseThrow(() -> file.wrong(path + ".kind", "a kind of setting"));
      return new Setting(
          name, which, description, null, null, assumed, new Datum(decoded, all), changed, NOWHERE);
    }
  }

  record StoredReport(
      int index,
      String name,
      String label,
      List<Object> type,
      @JsonSetter(nulls = Nulls.SET) @Nullable List<Object> keyType,
      String keyLabel) {
    static StoredReport of(Report report) {
      Type key = report.keyType();
      return new StoredReport(
          report.index(),
          report.name(),
          report.label(),
          TypeCodec.encode(report.type()),
          key == null ? null : TypeCodec.encode(key),
          report.keyLabel());
    }

    Report decode(StoredFile file) {
      TypeCodec types = new TypeCodec(file, "reports." + name + ".type");
      Type key = keyType == null ? null : types.decodeKey(keyType);
      return new Report(index, name, label, types.decodeScalar(type), key, keyLabel, NOWHERE);
    }
  }
}
