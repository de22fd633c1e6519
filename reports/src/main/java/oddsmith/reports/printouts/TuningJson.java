package oddsmith.reports.printouts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oddsmith.engine.types.Type;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.tuning.Conflict;
import oddsmith.experiments.tuning.Knob;
import oddsmith.experiments.tuning.Target;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.printouts.JsonParts.Interval;
import oddsmith.reports.printouts.JsonParts.Score;
import oddsmith.reports.tuning.TuningNotes;
import oddsmith.reports.tuning.TuningTables;
import oddsmith.reports.tuning.TuningText;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code tune}: a sweep's keys, with the winner first, and then the verdicts. */
record TuningJson(
    Record sweep,
    @Nullable LoneValueJson target,
    String verdict,
    boolean confirmed,
    List<TargetJson> targets,
    List<WayJson> ways,
    List<ConflictJson> conflicts,
    List<String> atEnd,
    SearchJson search) {

  /** Where the only target is a value. */
  record LoneValueJson(String measure, double value, double margin, String verdict) {}

  record TargetJson(
      String label,
      String scenario,
      String test,
      String measure,
      String verdict,
      @Nullable Double margin,
      @Nullable String figure,
      @Nullable Double value,
      @Nullable Interval interval,
      @Nullable Score gain,
      long trials,
      @Nullable String remark,
      Map<String, TargetKeyJson> keys) {}

  record TargetKeyJson(String verdict, double value, Interval interval, @Nullable Score before) {}

  record WayJson(Map<String, Object> changes, String verdict, List<TargetJson> targets) {}

  record ConflictJson(
      String kind, List<String> targets, @Nullable List<String> keys, String remark) {}

  record SearchJson(String method, int points, int refused, long trials, boolean ranOut) {}

  static TuningJson of(Tuning tuning) {
    TuningProblem problem = tuning.problem();
    TuningText text = new TuningText(tuning);
    TuningNotes notes = new TuningNotes(tuning);
    Tuning.Account account = tuning.account();
    List<WayJson> ways = tuning.ways().stream().map(way -> way(tuning, text, way)).toList();
    return new TuningJson(
        new SweepPrintout(tuning.ranked(), problem.caveats()).json(List.of()),
        loneValue(tuning),
        tuning.winner().verdict().written(),
        !account.interrupted(),
        ways.get(0).targets(),
        ways,
        tuning.conflicts().stream().map(one -> conflict(text, notes, one)).toList(),
        notes.atEnd().stream().map(place -> problem.knobs().get(place).name()).toList(),
        new SearchJson(
            problem.isGrid() ? "grid" : "model",
            account.points(),
            account.refused(),
            account.trials(),
            account.ranOut()));
  }

  private static @Nullable LoneValueJson loneValue(Tuning tuning) {
    Target target = tuning.problem().targets().get(0);
    if (tuning.problem().targets().size() > 1 || target.kind() != Target.Kind.VALUE) {
      return null;
    }
    return new LoneValueJson(
        target.measure().written(),
        target.value(),
        target.marginIn(tuning.winner().runs().get(tuning.problem().caseOf(0))),
        switch (tuning.winner().verdict()) {
          case PASS -> "reached";
          case FAIL -> "missed";
          case UNDECIDED -> "too close to call";
        });
  }

  private static WayJson way(Tuning tuning, TuningText text, Way way) {
    Map<String, Object> changes = new LinkedHashMap<>();
    for (int place : tuning.problem().moved(way.levels())) {
      Knob knob = tuning.problem().knobs().get(place);
      String value = knob.values().get(way.levels().get(place));
      boolean isBool = knob.type().equals(Type.BOOL) && value.matches("true|false");
      changes.put(
          knob.name(),
          knob.ordered() ? (Object) Long.valueOf(value) : isBool ? Boolean.valueOf(value) : value);
    }
    return new WayJson(
        changes,
        way.verdict().written(),
        text.places().stream().map(place -> target(tuning, way, place)).toList());
  }

  private static TargetJson target(Tuning tuning, Way way, int place) {
    Target target = tuning.problem().targets().get(place);
    CheckResult result = way.results().get(place);
    Way original = tuning.original();
    Map<String, TargetKeyJson> keys = new LinkedHashMap<>();
    for (CheckResult.Finding one : result.findings()) {
      keys.put(
          one.figure().name(),
          new TargetKeyJson(
              one.verdict().written(),
              one.estimate().value(),
              new Interval(one.estimate()),
              original == null
                  ? null
                  : new TuningTables(tuning)
                      .estimate(original, place, one.figure())
                      .map(Score::new)
                      .orElse(null)));
    }
    CheckResult.Finding deciding = result.deciding().orElse(null);
    IntervalEstimate gain = way.gains().get(place);
    return new TargetJson(
        result.label(),
        result.scenario(),
        result.test(),
        target.measure().written(),
        result.verdict().written(),
        target.kind() == Target.Kind.VALUE
            ? target.marginIn(way.runs().get(tuning.problem().caseOf(place)))
            : null,
        deciding == null ? null : deciding.figure().name(),
        deciding == null ? null : deciding.estimate().value(),
        deciding == null ? null : new Interval(deciding.estimate()),
        gain == null ? null : new Score(gain),
        result.trials(),
        result.remark().isEmpty() ? null : result.remark(),
        keys);
  }

  private static ConflictJson conflict(TuningText text, TuningNotes notes, Conflict conflict) {
    return new ConflictJson(
        conflict.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
        conflict.targets().stream().map(text::name).toList(),
        JsonParts.unlessEmpty(conflict.keys()),
        notes.conflict(conflict));
  }
}
