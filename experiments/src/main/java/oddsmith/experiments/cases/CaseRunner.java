package oddsmith.experiments.cases;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.Limits;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;

/**
 * Runs the cases that a document needs, each once. A case is a scenario under one choice of
 * settings, however they were given, and what is asked of it. A side case is one that only a point
 * of a chart needs.
 */
public final class CaseRunner {
  /** A side case gets the trials of a main case, divided by this. */
  private static final int SIDE_CASES = 5;

  private final Runner runner;
  private final RunOptions options;
  private final RunOptions lighter;
  private final Map<Setup, List<Object>> identities = new HashMap<>();
  private final Map<List<Object>, Run> done = new LinkedHashMap<>();

  /**
   * Where the plan leaves the method open, only the main cases get all its trials. Otherwise each
   * point of a chart would take as long as the whole of the rest.
   */
  public CaseRunner(Runner runner, RunOptions options) {
    this(
        runner,
        options,
        options.choice() == RunOptions.Choice.AUTOMATIC
            ? options.withTrials((options.trials() + SIDE_CASES - 1) / SIDE_CASES)
            : options);
  }

  private CaseRunner(Runner runner, RunOptions options, RunOptions lighter) {
    this.runner = runner;
    this.options = options;
    this.lighter = lighter;
  }

  /** With the same plan for side cases as for main ones. */
  public static CaseRunner evenly(Runner runner, RunOptions options) {
    return new CaseRunner(runner, options, options);
  }

  /** Runs those that are new, all together. They must be of one game. */
  public List<Run> of(List<Setup> setups) {
    return of(setups, setups);
  }

  /** As {@link #of(List)}, with all but the main ones as side cases. */
  public List<Run> of(List<Setup> setups, List<Setup> main) {
    Set<List<Object>> inFull = main.stream().map(this::identity).collect(Collectors.toSet());
    Map<List<Object>, Setup> wanted = new LinkedHashMap<>();
    for (Setup setup : setups) {
      if (!done.containsKey(identity(setup))) {
        wanted.putIfAbsent(identity(setup), setup);
      }
    }
    if (!wanted.isEmpty()) {
      Iterator<Run> runs =
          runner
              .runEach(
                  List.copyOf(wanted.values()),
                  setup -> inFull.contains(identity(setup)) ? options : lighter,
                  0)
              .iterator();
      wanted.keySet().forEach(identity -> done.put(identity, runs.next()));
    }
    return setups.stream().map(setup -> Objects.requireNonNull(done.get(identity(setup)))).toList();
  }

  public Run of(Setup setup) {
    return of(List.of(setup)).get(0);
  }

  /** Whether a view's scenario is solved exactly, and the rules accept each of its cases. */
  public boolean canSolve(View view, Game game, Settings given) {
    if (!of(game.setupAmongOthers(view.scenario(), given)).isExact()) {
      return false;
    }
    try {
      of(setups(view, game, given));
      return true;
    } catch (DiagnosticException refused) {
      return false;
    }
  }

  /** The cases of a view, with its last axis varying fastest. Its settings win over those given. */
  public static List<Setup> setups(View view, Game game, Settings given) {
    Setup base =
        game.setupAmongOthers(view.scenario(), given)
            .with(view.settings())
            .needing(view.measures());
    View.Split split = view.split();
    base = split == null ? base : base.asking(base.asked().splitBy(split.by().name()));
    Stream<Settings> points = Stream.of(Settings.NONE);
    for (View.Axis axis : view.axes()) {
      String name = axis.setting().name();
      points =
          points.flatMap(
              point -> axis.values().stream().map(value -> point.with(name, value.written())));
    }
    return points.limit(Limits.VIEW_POINTS).map(base::with).toList();
  }

  /** Every different run so far. */
  public List<Run> all() {
    return List.copyOf(done.values());
  }

  private List<Object> identity(Setup setup) {
    return identities.computeIfAbsent(
        setup,
        s ->
            List.of(
                s.scenario(),
                s.asked(),
                s.program().settings().stream()
                    .map(one -> Map.entry(one.name(), one.value()))
                    .toList()));
  }
}
