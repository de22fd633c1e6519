package oddsmith.experiments.check;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.experiments.check.Baseline.Entry;
import oddsmith.experiments.check.Baseline.Recording;
import oddsmith.experiments.files.Json;
import oddsmith.experiments.files.Stored;
import oddsmith.experiments.run.Plan;

/** A baseline as JSON, with one figure to a line so that a change reads well in a diff. */
public final class BaselineFile {
  private static final String KIND = "baseline";

  private BaselineFile() {}

  public static Map<String, Object> toJson(Baseline baseline) {
    Map<String, Object> json = Json.document(baseline.pack());
    json.put("kind", KIND);
    json.put("seed", baseline.seed());
    json.put("tolerance", baseline.tolerance());
    json.put("error_rate", baseline.errorRate());
    Map<String, Object> scenarios = Json.object();
    baseline.scenarios().forEach((name, recording) -> scenarios.put(name, toJson(recording)));
    json.put("scenarios", scenarios);
    return json;
  }

  private static Map<String, Object> toJson(Recording recording) {
    Map<String, Object> json = Json.object();
    json.put("method", recording.trials() == 0 ? "exact" : "sampled");
    json.put("trials", recording.trials());
    json.put("widened", recording.widened());
    json.put("reports", recording.reports());
    Map<String, Object> figures = Json.object();
    recording
        .figures()
        .forEach(
            (name, entry) -> {
              Map<String, Object> figure = Json.object();
              figure.put("value", entry.value());
              figure.put("low", entry.low());
              figure.put("high", entry.high());
              figure.put("tolerance", entry.tolerance());
              figures.put(name, figure);
            });
    json.put("figures", figures);
    json.put("unguarded", recording.unguarded());
    return json;
  }

  public static Baseline read(Path file) {
    Stored json = Stored.read(file, KIND);
    Map<String, Recording> scenarios = new LinkedHashMap<>();
    for (String name : json.get("scenarios").keys()) {
      scenarios.put(name, recording(json.get("scenarios").get(name)));
    }
    double errorRate = json.get("error_rate").number();
    if (errorRate < 0 || errorRate >= 1) {
      throw json.get("error_rate").wrong("a chance below 1");
    }
    return new Baseline(
        json.get("pack").text(),
        json.get("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE),
        positive(json.get("tolerance")),
        errorRate,
        scenarios);
  }

  private static Recording recording(Stored json) {
    Map<String, String> reports = new LinkedHashMap<>();
    for (String name : json.get("reports").keys()) {
      reports.put(name, json.get("reports").get(name).text());
    }
    Map<String, Entry> figures = new LinkedHashMap<>();
    for (String name : json.get("figures").keys()) {
      Stored figure = json.get("figures").get(name);
      if (!reports.containsKey(name.replaceFirst("^share\\(", "").replaceFirst("[\\[=)].*", ""))) {
        throw figure.wrong("a figure of one of the scenario's `reports`");
      }
      figures.put(name, entry(figure));
    }
    List<String> unguarded = json.get("unguarded").texts();
    reports.forEach((name, kind) -> requireFigure(json, name, kind, figures));
    return new Recording(
        json.get("trials").whole(0, Plan.MOST_TRIALS),
        reports,
        figures,
        unguarded,
        json.get("widened").truth());
  }

  /** A report with nothing recorded would pass every check unseen. */
  private static void requireFigure(
      Stored json, String report, String kind, Map<String, Entry> all) {
    if (!kind.startsWith("keyed")
        && !all.containsKey(report)
        && !all.containsKey("share(" + report + ")")
        && all.keySet().stream().noneMatch(name -> name.startsWith(report + "="))) {
      throw json.damaged("it has no figure for the report `" + report + "`");
    }
  }

  private static Entry entry(Stored json) {
    Entry entry =
        new Entry(
            json.get("value").number(),
            json.get("low").number(),
            json.get("high").number(),
            positive(json.get("tolerance")));
    if (entry.low() > entry.value() || entry.value() > entry.high()) {
      throw json.get("value").wrong("between its `low` and `high`");
    }
    return entry;
  }

  private static double positive(Stored json) {
    if (json.number() <= 0) {
      throw json.wrong("above zero");
    }
    return json.number();
  }
}
