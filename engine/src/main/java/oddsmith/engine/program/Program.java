package oddsmith.engine.program;

import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import org.jspecify.annotations.Nullable;

/**
 * One scenario under one choice of settings, ready for either evaluator.
 *
 * @param packHash a hash of the rules, overlays included
 * @param entry plays one trial; it has no parameters and no result
 * @param settings the scenario's inputs, how its seats play, then every param and ruling of the
 *     pack
 * @param settingsRead the names of the settings that this scenario's rules mention, or that its
 *     players follow
 * @param goal what the players want, if the scenario says
 * @param players how each seat plays
 * @param statics what was worked out from the settings, and folded into the entry
 */
public record Program(
    String packHash,
    String scenario,
    String title,
    Routine entry,
    List<Report> reports,
    List<Setting> settings,
    Set<String> settingsRead,
    @Nullable Goal goal,
    Players players,
    StaticValues statics) {

  public Lineup lineup() {
    return Lineup.of(settings, settingsRead);
  }
}
