package oddsmith.reports.views;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.Plan;
import oddsmith.experiments.run.Runner;

/** The runs that a document needs. Setups that come to the same settings are run once. */
public final class Runs {
  /** So many side cases get as many trials as a main one. */
  private static final int SIDE_CASES = 5;

  private final Runner runner;
  private final Plan plan;
  private final Plan lighter;
  private final Map<Setup, List<Object>> identities = new HashMap<>();
  private final Map<List<Object>, Run> done = new LinkedHashMap<>();

  /**
   * Where the plan leaves the method open, only the main cases get all its trials. Otherwise each
   * point of a chart would take as long as the whole of the rest.
   */
  public Runs(Runner runner, Plan plan) {
    this(
        runner,
        plan,
        plan.choice() == Plan.Choice.AUTOMATIC
            ? Plan.automatic((plan.trials() + SIDE_CASES - 1) / SIDE_CASES, plan.seed())
            : plan);
  }

  private Runs(Runner runner, Plan plan, Plan lighter) {
    this.runner = runner;
    this.plan = plan;
    this.lighter = lighter;
  }

  /** With the same plan for side cases as for main ones. */
  public static Runs evenly(Runner runner, Plan plan) {
    return new Runs(runner, plan, plan);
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
                  setup -> inFull.contains(identity(setup)) ? plan : lighter,
                  0)
              .iterator();
      wanted.keySet().forEach(identity -> done.put(identity, runs.next()));
    }
    return setups.stream().map(setup -> Objects.requireNonNull(done.get(identity(setup)))).toList();
  }

  public Run of(Setup setup) {
    return of(List.of(setup)).get(0);
  }

  /** Every different run so far. */
  public List<Run> all() {
    return List.copyOf(done.values());
  }

  private List<Object> identity(Setup setup) {
    return identities.computeIfAbsent(
        setup,
        s -> List.of(s.scenario(), s.program().settings().stream().map(Setting::value).toList()));
  }
}
