package oddsmith.api;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.fit.Fit;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.why.Explanation;
import oddsmith.importer.playtests.PlaytestReader;
import tech.tablesaw.api.Table;

/**
 * A game's rules, checked and ready to run, with any overlays and values that have been set.
 *
 * <pre>{@code
 * Pack pack = Pack.load("special-maps").set("models", 10);
 * Estimate survivors = pack.run("swim").mean("survivors");
 * Comparison heavy = pack.compare("swim", pack.set("heavy", true));
 * }</pre>
 *
 * <p>A pack never changes: {@code set} and {@code with} give a new one.
 */
public final class Pack {
  private final Game game;
  private final Settings settings;

  private Pack(Game game, Settings settings) {
    this.game = game;
    this.settings = settings;
  }

  private static Pack of(Supplier<Game> loading, Settings settings) {
    return new Pack(OddsmithException.around(loading), settings);
  }

  /** Loads a {@code .rules} file or a folder, or else the bundled pack of that name. */
  public static Pack load(String pathOrName) {
    return of(() -> Game.load(pathOrName), Settings.NONE);
  }

  /** Loads a {@code .rules} file or a folder. */
  public static Pack load(Path path) {
    return load(onDisk(path));
  }

  /** Reads rules from text. They can use the bundled libraries, but no files. */
  public static Pack parse(String rules) {
    return of(() -> Game.of(ParsedPack.ofText("rules", rules)), Settings.NONE);
  }

  /** Adds an overlay: a file, or a name under the pack's {@code variants} folder. */
  public Pack with(String overlay) {
    return of(() -> game.with(overlay), settings);
  }

  /** Adds the overlay in this file or folder. */
  public Pack with(Path overlay) {
    return with(onDisk(overlay));
  }

  private static String onDisk(Path path) {
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      throw new OddsmithException("`" + path.toUri() + "` isn't an ordinary file or folder");
    }
    return path.toAbsolutePath().toString();
  }

  /**
   * Sets an input, param or ruling to a value as a pack would write it: {@code winter}, or {@code
   * [4, 9, 1]}. The name may pick one entry of a table: {@code jumps[2]}. Names and values are
   * checked when a scenario is run, and a later value replaces an earlier one.
   */
  public Pack set(String name, String value) {
    return new Pack(game, settings.with(Objects.requireNonNull(name).strip(), value.strip()));
  }

  /** Sets a number. */
  public Pack set(String name, int value) {
    return set(name, Integer.toString(value));
  }

  /** Sets a bool. */
  public Pack set(String name, boolean value) {
    return set(name, Boolean.toString(value));
  }

  /** The names of its scenarios, in the order written. */
  public List<String> scenarios() {
    return game.outline().scenarios().stream().map(Scenario::name).toList();
  }

  /** Runs a scenario by {@link Method#automatic}. */
  public Results run(String scenario) {
    return run(scenario, Method.automatic());
  }

  /** Runs a scenario. */
  public Results run(String scenario, Method method) {
    return OddsmithException.around(
        () ->
            new Results(
                setup(scenario),
                method,
                method.runner().run(setup(scenario), method.runOptions())));
  }

  /** Compares by {@link Method#automatic}. */
  public Comparison compare(String scenario, Pack changed) {
    return compare(scenario, changed, Method.automatic());
  }

  /** Runs a scenario in this pack and in a changed one, both on the same luck. */
  public Comparison compare(String scenario, Pack changed, Method method) {
    return OddsmithException.around(
        () ->
            new Comparison(setup(scenario), changed.setup(scenario), method, method.runOptions()));
  }

  /** Samples a scenario, and gives each trial as a row: see {@link Results#rows}. */
  public Table rows(String scenario, Method method) {
    return OddsmithException.around(
        () -> Results.rows(setup(scenario), method, method.runOptions()));
  }

  /** Advises by {@link Method#automatic}. */
  public Guidance advise(String scenario) {
    return advise(scenario, Method.automatic());
  }

  /**
   * Weighs a scenario's choices, by solving the game if it can and otherwise by sampling. The
   * method's trials are for the table of skill.
   */
  public Guidance advise(String scenario, Method method) {
    return OddsmithException.around(
        () -> new Guidance(Advice.of(method.runner(), setup(scenario), method.runOptions())));
  }

  /** Fits by {@link Method#automatic}. */
  public ModelFit fit(String scenario, Path games, String... over) {
    return fit(scenario, games, Method.automatic(), over);
  }

  /**
   * Holds a scenario to games that were really played, in a CSV, TSV or xlsx file. Each setting to
   * fit is given as {@code --over} takes it: {@code slope}, or {@code slope=0..10}.
   */
  public ModelFit fit(String scenario, Path games, Method method, String... over) {
    return OddsmithException.around(
        () -> {
          Setup setup = setup(scenario);
          Playtests played = PlaytestReader.read(more -> setup.with(more).program(), games, null);
          return new ModelFit(
              Fit.of(method.runner(), setup, played, List.of(over), method.runOptions()));
        });
  }

  /** Explains a measure by {@link Method#automatic}. */
  public Reasons why(String scenario, String measure) {
    return why(scenario, measure, Method.automatic());
  }

  /**
   * Finds what moves a measure such as {@code mean(won[1])}, and what it rests on and goes with.
   */
  public Reasons why(String scenario, String measure, Method method) {
    return OddsmithException.around(
        () ->
            new Reasons(
                Explanation.of(
                    method.runner(),
                    setup(scenario),
                    Objects.requireNonNull(measure),
                    method.runOptions(),
                    Margin.OF_VERDICTS)));
  }

  /** Tunes by {@link Method#automatic}. */
  public Tuned tune(String scenario, List<String> over, List<String> targets) {
    return tune(scenario, over, targets, Method.automatic());
  }

  /**
   * Finds the smallest change of some settings that meets some targets. Both are written as {@code
   * --over} and {@code --target} take them. With no targets, the pack's {@code expect}s are taken.
   */
  public Tuned tune(String scenario, List<String> over, List<String> targets, Method method) {
    return OddsmithException.around(
        () -> {
          TuningProblem problem =
              TuningProblem.parse(setup(scenario), over, targets, Margin.OF_VERDICTS);
          return new Tuned(this, Tuning.of(problem, method.runOptions(), 0, method.runner()));
        });
  }

  private Setup setup(String scenario) {
    return game.setup(Objects.requireNonNull(scenario), settings);
  }

  Check check(Method method) {
    return OddsmithException.around(
        () -> Check.of(method.runner(), game, settings, method.checkOptions()));
  }

  /** Its name and the values that have been set, in no fixed form. */
  @Override
  public String toString() {
    return game.name() + (settings.changes().isEmpty() ? "" : " " + settings.changes());
  }
}
