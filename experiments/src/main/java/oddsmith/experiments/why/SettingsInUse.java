package oddsmith.experiments.why;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.TrialExecutor;

/** Finds the settings that can bear on some measures of a setup. */
public record SettingsInUse(Setup setup, Program program, List<Measure> measures) {

  public List<Setting> among(List<Setting> settings, TrialExecutor executor) {
    List<Boolean> isRead = executor.map(settings.size(), n -> reads(settings.get(n)));
    return IntStream.range(0, settings.size()).filter(isRead::get).mapToObj(settings::get).toList();
  }

  /** A setting can also count unmentioned: through another's default, or in a measure. */
  private boolean reads(Setting setting) {
    Pattern word =
        Pattern.compile(
            "\\b" + Pattern.quote(setting.name()) + "\\b", Pattern.UNICODE_CHARACTER_CLASS);
    return program.settingsRead().contains(setting.name())
        || (setup.query(program).readsSettings()
            && measures.stream().anyMatch(one -> word.matcher(one.written()).find()))
        || Dial.allOf(setting).stream()
            .flatMap(dial -> dial.nudges().stream())
            .anyMatch(this::touches);
  }

  private boolean touches(Turn turn) {
    try {
      return !ProgramDigest.same(program, setup.with(Turn.asSettings(List.of(turn))).program());
    } catch (DiagnosticException refused) {
      return false;
    }
  }
}
