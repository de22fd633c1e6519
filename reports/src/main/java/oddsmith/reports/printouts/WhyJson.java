package oddsmith.reports.printouts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.why.Associations;
import oddsmith.experiments.why.Explanation;
import oddsmith.experiments.why.Guesses;
import oddsmith.experiments.why.Levers;
import oddsmith.experiments.why.Probe;
import oddsmith.experiments.why.Refusal;
import oddsmith.experiments.why.Turn;
import oddsmith.reports.printouts.ComparisonPrintout.DifferenceJson;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.printouts.JsonParts.Interval;
import oddsmith.reports.printouts.JsonParts.Score;
import oddsmith.reports.why.LeverText;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code why}, which docs/why.md describes. */
record WhyJson(
    Header header,
    String scenario,
    String measure,
    double value,
    Interval ofValue,
    String method,
    long trials,
    long seed,
    double errorRate,
    List<LeverJson> levers,
    List<LeverJson> inputs,
    List<RefusalJson> refused,
    List<String> unused,
    GuessesJson guesses,
    AssociationsJson associations,
    @Nullable List<String> unsettled,
    Map<String, Object> settings,
    @Nullable List<String> caveats) {

  static WhyJson of(Explanation why) {
    Run base = why.base();
    Levers levers = why.levers();
    return new WhyJson(
        new Header(base.pack()),
        base.scenario(),
        why.measure().written(),
        why.value().value(),
        new Interval(why.value()),
        Labels.methodName(base),
        why.associations().trials(),
        base.seed(),
        Explanation.ERROR_RATE,
        levers.rules().stream()
            .map(one -> new LeverJson(one, one.moves() ? levers.rankOf(one) : null))
            .toList(),
        levers.inputs().stream().map(one -> new LeverJson(one, null)).toList(),
        why.refused().stream().map(RefusalJson::new).toList(),
        why.unread(),
        new GuessesJson(why.guesses()),
        new AssociationsJson(why, why.associations()),
        JsonParts.unlessEmpty(base.unsettled()),
        JsonParts.settings(base.settings()),
        JsonParts.unlessEmpty(why.setup().caveats()));
  }

  private static Map<String, Object> values(List<Turn> turns) {
    Map<String, Object> values = new LinkedHashMap<>();
    turns.forEach(turn -> values.put(turn.dial().name(), turn.value().plain()));
    return values;
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  record LeverJson(
      String setting,
      Object value,
      DifferenceJson difference,
      Object from,
      String kind,
      @Nullable Long trials,
      Levers.@Nullable Rank rank) {
    LeverJson(Probe probe, Levers.@Nullable Rank rank) {
      this(
          probe.turn().dial().name(),
          probe.turn().value().plain(),
          new DifferenceJson(probe.difference(), probe.change()),
          probe.turn().dial().value().plain(),
          LeverText.kind(probe.turn().dial().setting()),
          probe.run().isExact() ? null : probe.run().trials(),
          rank);
    }
  }

  record RefusalJson(Map<String, Object> settings, String reason) {
    RefusalJson(Refusal refusal) {
      this(values(refusal.turns()), refusal.reason());
    }
  }

  record PointJson(Map<String, Object> settings, double value, Interval ofValue) {
    static @Nullable PointJson of(@Nullable Probe probe) {
      return probe == null
          ? null
          : new PointJson(
              values(probe.turns()), probe.value().value(), new Interval(probe.value()));
    }
  }

  record GuessesJson(
      List<String> varied,
      int tried,
      boolean exhaustive,
      @Nullable PointJson lowest,
      @Nullable PointJson highest,
      @Nullable PointJson strongest,
      List<StandingJson> conclusions) {
    GuessesJson(Guesses guesses) {
      this(
          guesses.varied().stream().map(Setting::name).toList(),
          guesses.tried(),
          guesses.proven(),
          PointJson.of(guesses.furthest(-1)),
          PointJson.of(guesses.furthest(1)),
          PointJson.of(guesses.strongest()),
          guesses.standings().stream().map(StandingJson::new).toList());
    }
  }

  record StandingJson(
      String against,
      String name,
      double low,
      double high,
      String side,
      boolean overturned,
      @Nullable PointJson overturnedBy,
      @Nullable PointJson unsureUnder) {
    StandingJson(Guesses.Standing one) {
      this(
          word(one.yardstick().kind()),
          one.yardstick().name(),
          one.yardstick().low(),
          one.yardstick().high(),
          word(one.side()),
          one.overturnedBy() != null,
          PointJson.of(one.overturnedBy()),
          PointJson.of(one.threatenedBy()));
    }
  }

  record GroupJson(long trials, long typicalTrial, String trace) {
    static @Nullable GroupJson of(Explanation why, Associations.Group group) {
      return why.associations().isSplit()
          ? new GroupJson(group.trials(), group.typical(), why.traceCommand(group.typical()))
          : null;
    }
  }

  record AssociationJson(String figure, Score whereHigh, Score whereLow, Score difference) {
    AssociationJson(Associations.Association one) {
      this(
          one.metric().name(),
          new Score(one.high()),
          new Score(one.low()),
          new Score(one.difference()));
    }
  }

  record AssociationsJson(
      @Nullable GroupJson high,
      @Nullable GroupJson low,
      int compared,
      List<AssociationJson> figures,
      List<String> restatements) {
    AssociationsJson(Explanation why, Associations all) {
      this(
          GroupJson.of(why, all.high()),
          GroupJson.of(why, all.low()),
          all.compared(),
          all.found().stream().map(AssociationJson::new).toList(),
          all.restatements());
    }
  }
}
