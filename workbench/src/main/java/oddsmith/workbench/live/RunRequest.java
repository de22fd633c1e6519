package oddsmith.workbench.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.workbench.folder.MapFiles;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.folder.StartingMap;
import oddsmith.workbench.http.Form;
import oddsmith.workbench.http.HttpError;

/**
 * All that a page has chosen. It sends this whole with every request.
 *
 * @param scenario empty for the pack's main one
 * @param known the scenarios that the page has heard of
 * @param drafts unsaved texts, by file
 * @param width of a chart, in pixels
 */
public record RunRequest(
    String scenario,
    List<String> known,
    Settings settings,
    List<String> overlays,
    Map<String, String> drafts,
    StartingMap map,
    RunOptions options,
    int width) {
  public static final long MOST_TRIALS = 100_000_000;

  public static RunRequest of(Form form) {
    return new RunRequest(
        form.has("scenario") ? form.text("scenario") : "",
        form.all("known"),
        settingsOf(form.all("set")),
        form.all("with"),
        draftsOf(form),
        form.has("map")
            ? new StartingMap(form.text("map"), form.text("map-text"))
            : StartingMap.NONE,
        RunOptions.automatic(
            form.number("trials", 1, MOST_TRIALS, RunOptions.DEFAULT_TRIALS),
            form.number("seed", Long.MIN_VALUE, Long.MAX_VALUE, 1)),
        (int) form.number("width", 280, 1000, 560));
  }

  /** The unsaved texts, by file. */
  public static Map<String, String> draftsOf(Form form) {
    List<String> files = form.all("draft");
    List<String> texts = form.all("draft-text");
    if (files.size() != texts.size()) {
      throw new HttpError(400, "each draft needs its text");
    }
    Map<String, String> drafts = new HashMap<>();
    for (int i = 0; i < files.size(); i++) {
      drafts.put(files.get(i), texts.get(i));
    }
    return Map.copyOf(drafts);
  }

  /** A box that has been emptied is refused later, once the page has its controls. */
  static Settings settingsOf(List<String> fields) {
    return fields.stream()
        .map(
            field ->
                field.endsWith("=")
                    ? Settings.NONE.with(field.substring(0, field.length() - 1), "")
                    : Settings.parse(field))
        .reduce(Settings.NONE, Settings::then);
  }

  public Game game(PackCache packs) {
    return packs.game(drafts, overlays, map);
  }

  public Setup setupIn(Game game) {
    return setup(game, scenarioIn(game).name(), settings);
  }

  /** The settings that this game has. */
  public Settings settingsIn(Game game) {
    return applied(game, scenarioIn(game).name(), settings);
  }

  private static Settings applied(Game game, String scenario, Settings chosen) {
    Settings applied =
        new SettingsFilter(game.book().program(scenario, Settings.NONE)).applied(chosen);
    for (Settings.Change change : applied.changes()) {
      if (change.value().isEmpty()) {
        throw new DiagnosticException("`" + change.target() + "` needs a value in its box");
      }
    }
    return applied;
  }

  static Setup setup(Game game, String name, Settings chosen) {
    return game.setup(name, applied(game, name, chosen))
        .needing(
            game.outline().views().stream()
                .filter(view -> view.scenario().equals(name) && view.isOfOneRun())
                .flatMap(view -> view.measures().stream())
                .toList());
  }

  /** What must be done before a command line gives the page's figures. */
  public String commandNote(PackCache packs) {
    String edits = drafts.isEmpty() ? "" : "It reads the files on disk, so save your edits first.";
    boolean onDisk = map.equals(StartingMap.NONE) || MapFiles.of(packs).holds(map);
    String file =
        onDisk ? "" : "It reads " + map.name() + ", so download the map from Tools first.";
    return (edits + " " + file).strip();
  }

  /** The unsaved files that these rules were loaded from. */
  public List<String> draftsIn(Game game, PackCache packs) {
    return packs.folder().filesOf(game).stream().filter(drafts::containsKey).toList();
  }

  /**
   * The chosen scenario. If that is gone and a new one has come, it was renamed. Otherwise it is
   * the one with most views.
   */
  public Scenario scenarioIn(Game game) {
    List<String> names = game.outline().scenarios().stream().map(Scenario::name).toList();
    if (names.size() <= 1 || names.contains(scenario)) {
      return game.book().scenario(names.size() <= 1 ? null : scenario);
    }
    return game.book()
        .scenario(
            names.stream()
                .filter(name -> known.contains(scenario) && !known.contains(name))
                .findFirst()
                .orElse(game.outline().mainScenario()));
  }
}
