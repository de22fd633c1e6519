package oddsmith.experiments.tuning;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.tuning.TuningProblem.Case;

/** A way, as the text of an overlay. It is loaded and held to the way before it is given out. */
public final class TunedOverlay {
  private static final String MARK =
      "# Written by oddsmith tune, which may replace it until it is edited. Check: ";

  private static final int TRIALS_COMPARED = 1000;

  private TunedOverlay() {}

  /** Whether this is the text of such an overlay, and nobody has edited it. */
  public static boolean isUnedited(String text) {
    String plain = text.replace("\r\n", "\n");
    int end = plain.indexOf('\n') + 1;
    return plain.startsWith(firstLine(plain.substring(end)));
  }

  private static String firstLine(String rest) {
    CRC32 sum = new CRC32();
    sum.update(rest.getBytes(StandardCharsets.UTF_8));
    return MARK + HexFormat.of().toHexDigits((int) sum.getValue()) + "\n";
  }

  /** Refuses now, before a long run, what couldn't be saved after it. */
  public static void requireSavable(TuningProblem problem) {
    for (Knob knob : problem.knobs()) {
      if (knob.setting().kind() == Setting.Kind.PLAY) {
        throw new DiagnosticException(
            Diagnostic.error("`" + knob.name() + "` isn't a rule, so an overlay can't hold it")
                .help("leave out `--save`, and use the `--set` that `tune` prints"));
      }
    }
  }

  /**
   * The text, with all that was set as well as the knobs, but for how the seats play.
   *
   * @param notes lines for the comment at its top
   */
  public static String of(TuningProblem problem, Way way, List<String> notes) {
    List<Setup> tuned = new ArrayList<>();
    problem.cases().stream()
        .filter(Case::movable)
        .forEach(one -> tuned.add(problem.tuned(one, way.levels())));
    Map<Setup, Program> programs = new LinkedHashMap<>();
    tuned.forEach(setup -> programs.put(setup, setup.program()));
    StringBuilder comment = new StringBuilder();
    notes.stream().flatMap(String::lines).forEach(line -> comment.append("# " + line + "\n"));
    // A knob left as it was is written too if its default follows one that moved.
    for (boolean all : new boolean[] {false, true}) {
      String rest = comment + declarations(problem.game(), programs, all);
      if (reproduces(problem.game(), rest, programs)) {
        return firstLine(rest) + rest;
      }
    }
    throw new DiagnosticException(
        Diagnostic.error(
                "an overlay can't give these values without changing the rules, so none was saved")
            .note("a ruling's default is its first reading, and these rules go by their order")
            .help("use the `--set` above, or make the setting a param"));
  }

  private static String declarations(Game game, Map<Setup, Program> programs, boolean all) {
    Set<String> texts = new LinkedHashSet<>();
    SettingDeclarations writer = new SettingDeclarations(game.book());
    for (Program program : programs.values()) {
      Program usual = game.book().program(program.scenario(), Settings.NONE);
      List<Setting> changed = new ArrayList<>(program.settings());
      changed.removeIf(
          one ->
              !one.changed()
                  || one.kind() == Setting.Kind.PLAY
                  || (!all && values(usual).contains(value(one))));
      for (Setting one : changed) {
        texts.add(
            one.kind() == Setting.Kind.INPUT
                ? writer.input(program.scenario(), one)
                : writer.setting(one));
      }
    }
    return texts.stream().map(text -> "\n" + text + "\n").reduce("", String::concat);
  }

  private static String value(Setting setting) {
    return setting.name() + "=" + setting.value().written();
  }

  private static List<String> values(Program program) {
    return program.settings().stream().map(TunedOverlay::value).sorted().toList();
  }

  private static boolean reproduces(Game game, String text, Map<Setup, Program> programs) {
    try {
      Game changed = Game.of(game.book().pack().withOverlayText("tuned.rules", text));
      return programs.entrySet().stream()
              .allMatch(one -> reproduces(changed, one.getKey(), one.getValue()))
          && keepsTheOthers(game, changed, programs.values());
    } catch (DiagnosticException refused) {
      return false;
    }
  }

  /** A scenario that wasn't tuned may be the one that goes by the order of a ruling's readings. */
  private static boolean keepsTheOthers(Game game, Game changed, Collection<Program> tuned) {
    List<String> done = tuned.stream().map(Program::scenario).toList();
    List<Setting> moved =
        tuned.stream()
            .flatMap(program -> program.settings().stream())
            .filter(one -> one.kind() == Setting.Kind.PARAM || one.kind() == Setting.Kind.RULING)
            .filter(Setting::changed)
            .toList();
    Settings settings =
        new Settings(
            moved.stream()
                .map(one -> new Settings.Change(one.name(), one.value().written()))
                .distinct()
                .toList());
    List<String> reordered =
        moved.stream()
            .filter(one -> one.kind() == Setting.Kind.RULING && one.value().scalar() > 0)
            .map(Setting::name)
            .toList();
    return reordered.isEmpty()
        || game.outline().scenarios().stream()
            .map(Scenario::name)
            .filter(name -> !done.contains(name))
            .filter(
                name ->
                    !Collections.disjoint(
                        game.setup(name, settings).program().settingsRead(), reordered))
            .allMatch(
                name ->
                    outcomes(changed.setup(name, Settings.NONE))
                        .equals(outcomes(game.setup(name, settings))));
  }

  private static boolean reproduces(Game changed, Setup setup, Program wanted) {
    List<String> seats =
        wanted.settings().stream()
            .filter(one -> one.kind() == Setting.Kind.PLAY)
            .map(Setting::name)
            .toList();
    Settings plays =
        new Settings(
            setup.settings().changes().stream().filter(one -> seats.contains(one.name())).toList());
    Setup loaded = changed.setup(setup.scenario(), plays);
    return values(loaded.program()).equals(values(wanted))
        && outcomes(loaded)
            .equals(outcomes(setup.game().setup(setup.scenario(), setup.settings())));
  }

  /** What the first trials give, by name. A ruling's readings may have changed places. */
  private static Set<String> outcomes(Setup setup) {
    long trials = setup.program().players().lookAhead() ? TRIALS_COMPARED / 50 : TRIALS_COMPARED;
    Set<String> seen = new HashSet<>();
    for (Summary figure : new Runner().run(setup, RunOptions.trials(trials, 1)).summaries()) {
      for (int place = 0; place < figure.size(); place++) {
        String outcome = figure.figure().outcome(figure.value(place)).written();
        seen.add(figure.figure().name() + " " + outcome + " " + figure.weight(place));
      }
    }
    return seen;
  }
}
