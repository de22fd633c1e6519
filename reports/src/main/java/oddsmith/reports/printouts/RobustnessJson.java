package oddsmith.reports.printouts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.robustness.Resilience;
import oddsmith.experiments.robustness.Robustness;
import oddsmith.experiments.robustness.Swing;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.printouts.JsonParts.Score;
import oddsmith.reports.robustness.RobustnessText;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code rulings --together}, which docs/assumptions.md describes. */
record RobustnessJson(
    Header header,
    String scenario,
    long trials,
    long seed,
    double errorRate,
    boolean exhaustive,
    List<String> varied,
    List<ResilienceJson> checks,
    List<MixJson> mixes,
    Map<String, Object> settings,
    @Nullable List<String> caveats) {

  static RobustnessJson of(Robustness found) {
    return new RobustnessJson(
        new Header(found.usual().pack()),
        found.usual().scenario(),
        found.trials(),
        found.usual().seed(),
        Robustness.ERROR_RATE,
        found.exhaustive(),
        found.varied().stream().map(Setting::name).toList(),
        found.checks().stream().map(ResilienceJson::new).toList(),
        IntStream.range(0, found.mixes().size()).mapToObj(mix -> MixJson.of(found, mix)).toList(),
        JsonParts.settings(found.usual().settings()),
        JsonParts.unlessEmpty(found.setup().caveats()));
  }

  record ResilienceJson(
      String label,
      String test,
      String verdict,
      int judged,
      int holds,
      int surelyHolds,
      int surelyFails,
      List<SwingJson> figures) {
    ResilienceJson(Resilience one) {
      this(
          one.expectation().label(),
          one.expectation().written(),
          RobustnessText.verdict(one.extent()),
          one.judged(),
          one.holds(),
          one.surelyHolds(),
          one.surelyFails(),
          one.swings().stream().map(SwingJson::of).toList());
    }
  }

  record SwingJson(
      String measure,
      @Nullable Score usual,
      Map<String, Score> percentiles,
      int outside,
      List<DriverJson> movedBy) {
    static SwingJson of(Swing swing) {
      Map<String, Score> percentiles = new LinkedHashMap<>();
      for (int at = 0; at < Swing.PERCENTS.size(); at++) {
        percentiles.put(Swing.PERCENTS.get(at).toString(), new Score(swing.percentiles().get(at)));
      }
      return new SwingJson(
          swing.name(),
          swing.usual() == null ? null : new Score(swing.usual()),
          percentiles,
          swing.outside(),
          swing.drivers().stream().map(DriverJson::new).toList());
    }
  }

  record DriverJson(String setting, Object value, Score change) {
    DriverJson(Swing.Driver one) {
      this(one.turn().dial().name(), one.turn().value().plain(), new Score(one.change()));
    }
  }

  record MixJson(Map<String, Object> settings, @Nullable String refused) {
    static MixJson of(Robustness found, int mix) {
      Map<String, Object> values = new LinkedHashMap<>();
      found.mixes().get(mix).forEach(turn -> values.put(turn.dial().name(), turn.value().plain()));
      return new MixJson(values, found.refused().get(mix));
    }
  }
}
