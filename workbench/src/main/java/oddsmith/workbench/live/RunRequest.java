package oddsmith.workbench.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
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
 * @param drafts unsaved texts, by file
 * @param width of a chart, in pixels
 */
public record RunRequest(
    String scenario,
    Settings settings,
    List<String> overlays,
    Map<String, String> drafts,
    StartingMap map,
    RunOptions options,
    int width) {
  public static final long MOST_TRIALS = 100_000_000;

  public static RunRequest of(Form form) {
    Settings settings =
        form.all("set").stream().map(Settings::parse).reduce(Settings.NONE, Settings::then);
    List<String> files = form.all("draft");
    List<String> texts = form.all("draft-text");
    if (files.size() != texts.size()) {
      throw new HttpError(400, "each draft needs its text");
    }
    Map<String, String> drafts = new HashMap<>();
    for (int i = 0; i < files.size(); i++) {
      drafts.put(files.get(i), texts.get(i));
    }
    return new RunRequest(
        form.has("scenario") ? form.text("scenario") : "",
        settings,
        form.all("with"),
        Map.copyOf(drafts),
        form.has("map")
            ? new StartingMap(form.text("map"), form.text("map-text"))
            : StartingMap.NONE,
        RunOptions.automatic(
            form.number("trials", 1, MOST_TRIALS, RunOptions.DEFAULT_TRIALS),
            form.number("seed", Long.MIN_VALUE, Long.MAX_VALUE, 1)),
        (int) form.number("width", 280, 1000, 560));
  }

  public Game game(PackCache packs) {
    return packs.game(drafts, overlays, map);
  }

  public Setup setupIn(Game game) {
    String name = scenarioIn(game).name();
    return game.setup(name, settings)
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
   * The chosen scenario, or by default the one with most views. A pack's only scenario is taken
   * under any name, so that renaming it in the editor is no error.
   */
  public Scenario scenarioIn(Game game) {
    if (game.outline().scenarios().size() <= 1) {
      return game.book().scenario(null);
    }
    return game.book().scenario(scenario.isEmpty() ? game.outline().mainScenario() : scenario);
  }
}
