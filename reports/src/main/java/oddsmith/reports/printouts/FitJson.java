package oddsmith.reports.printouts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import oddsmith.engine.program.Playtests.IgnoredColumn;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.fit.Fit.Average;
import oddsmith.experiments.fit.Fit.JudgedGame;
import oddsmith.experiments.fit.Fit.Standing;
import oddsmith.experiments.fit.FittedSetting;
import oddsmith.experiments.results.Run;
import oddsmith.reports.fit.AgreementText;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.views.Attribution;
import org.jspecify.annotations.Nullable;

/** A fit, as JSON holds it. A component that is null has no key. */
record FitJson(
    Header header,
    String scenario,
    String data,
    String method,
    @Nullable Long trials,
    long seed,
    boolean agrees,
    double pValue,
    double falseAlarmRate,
    Map<String, Object> best,
    Map<String, Object> plausible,
    Map<String, Object> fitted,
    List<String> misfits,
    List<Integer> surprising,
    List<Integer> impossible,
    List<AverageJson> averages,
    List<GameJson> games,
    List<IgnoredColumn> ignored,
    @Nullable List<String> notes,
    Map<String, Object> settings,
    @Nullable List<String> overlays,
    @Nullable List<String> assumptions,
    @Nullable List<String> caveats) {

  record SettingJson(
      String evidence,
      @Nullable List<Object> allowed,
      boolean gaps,
      int step,
      @Nullable Long gamesToHalve) {}

  record AverageJson(
      String report,
      @Nullable Object value,
      int games,
      double played,
      double model,
      double couldBeOffBy) {}

  record GameJson(
      int row, String standing, @Nullable Double logLikelihood, double rarity, double pValue) {}

  static FitJson of(Fit fit) {
    Run described = fit.described();
    return new FitJson(
        new Header(described.pack()),
        described.scenario(),
        fit.playtests().file(),
        method(fit),
        fit.workings().sampledCases() == 0 ? null : fit.workings().trials(),
        fit.workings().seed(),
        fit.agrees(),
        pValue(fit),
        Fit.FALSE_ALARMS,
        byName(fit, one -> plain(one.best())),
        byName(fit, one -> List.of(plain(one.low()), plain(one.high()))),
        byName(fit, FitJson::setting),
        new AgreementText(fit).misfits(),
        fit.oddGames().stream().map(one -> one.game().row()).toList(),
        fit.with(Standing.IMPOSSIBLE).stream().map(one -> one.game().row()).toList(),
        fit.averages().stream().map(FitJson::average).toList(),
        fit.games().stream().map(FitJson::game).toList(),
        fit.playtests().ignored(),
        JsonParts.unlessEmpty(fit.playtests().notes()),
        JsonParts.settings(described.settings()),
        JsonParts.unlessEmpty(Attribution.overlays(fit.setup().game())),
        JsonParts.unlessEmpty(described.assumptions().stream().map(Setting::name).toList()),
        JsonParts.unlessEmpty(fit.setup().caveats()));
  }

  static String method(Fit fit) {
    return fit.workings().sampledCases() == 0 ? "exact" : "sampled";
  }

  static double pValue(Fit fit) {
    return fit.with(Standing.IMPOSSIBLE).isEmpty() ? fit.chance() : 0;
  }

  static String word(Enum<?> member) {
    return member.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** A setting's value as a number, a bool or a word. */
  static Object plain(String written) {
    if (written.matches("-?\\d{1,10}")) {
      return Long.parseLong(written);
    }
    return written.matches("true|false") ? (Object) Boolean.parseBoolean(written) : written;
  }

  private static Map<String, Object> byName(Fit fit, Function<FittedSetting, Object> value) {
    Map<String, Object> values = new LinkedHashMap<>();
    fit.fitted().forEach(one -> values.put(one.name(), value.apply(one)));
    return values;
  }

  private static SettingJson setting(FittedSetting one) {
    return new SettingJson(
        word(one.evidence()),
        one.isNumber() ? null : one.allowed().stream().map(FitJson::plain).toList(),
        one.hasGaps(),
        one.step(),
        one.moreGames());
  }

  private static AverageJson average(Average one) {
    return new AverageJson(
        one.figure().name(),
        one.member() == null ? null : one.member().plain(),
        one.games(),
        one.played(),
        one.model(),
        one.detectable());
  }

  private static GameJson game(JudgedGame one) {
    return new GameJson(
        one.game().row(),
        word(one.standing()),
        Double.isFinite(one.logChance()) ? one.logChance() : null,
        one.rarity(),
        one.inAnySheet());
  }
}
