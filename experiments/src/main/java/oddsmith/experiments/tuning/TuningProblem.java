package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.sweep.Axis;
import oddsmith.experiments.sweep.ParameterGrid;

/**
 * What may be moved, and what is wanted.
 *
 * @param cases the setups that the targets are read from. The first is the one that is shown
 * @param isGrid whether there are few enough combinations to try them all
 */
public record TuningProblem(
    List<Knob> knobs, List<Target> targets, List<Case> cases, boolean isGrid) {
  public static final int MOST_KNOBS = 200;

  /**
   * A scenario with the settings that some targets give it.
   *
   * @param base without those settings, which go on after the knobs'
   * @param program with no knob moved
   * @param targets their places in the problem's list
   * @param movable whether any knob can reach it
   */
  public record Case(
      Setup base, Settings own, Program program, List<Integer> targets, boolean movable) {

    /** With no knob moved. */
    public Setup original() {
      return base.with(own);
    }

    boolean has(Knob knob) {
      return Setting.changedBy(knob.name(), program.settings()).isPresent();
    }

    boolean overrides(Knob knob) {
      return own.changes().stream()
          .map(change -> change.target().replace(" ", ""))
          .anyMatch(target -> (knob.name() + "[").startsWith(target + "["));
    }
  }

  /** The scenario to take where none is named; empty if the pack must have only one. */
  public static Optional<String> usualScenario(Game game, List<String> targets) {
    if (targets.isEmpty()) {
      return game.outline().expectations().stream().map(Expectation::scenario).findFirst();
    }
    List<String> named = targets.stream().map(TargetParser::scenarioOf).toList();
    return named.stream().allMatch(Objects::nonNull) ? Optional.of(named.get(0)) : Optional.empty();
  }

  /** Reads the knobs and targets as they are typed. With no targets, the pack's are taken. */
  public static TuningProblem parse(
      Setup base, List<String> over, List<String> wanted, Margin margin) {
    List<Target> targets =
        wanted.isEmpty()
            ? expectations(base.game(), margin)
            : wanted.stream().map(new TargetParser(base, margin)::parse).toList();
    List<Case> cases = casesOf(base, targets);
    List<Setting> settings =
        cases.stream().flatMap(one -> one.program().settings().stream()).distinct().toList();
    List<Axis> axes = Axis.parseAll(over, settings);
    if (axes.isEmpty()) {
      throw new DiagnosticException("there is no setting to move");
    } else if (axes.size() > MOST_KNOBS) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "that is "
                      + axes.size()
                      + " settings to move, more than the limit of "
                      + MOST_KNOBS)
              .help("tune some of them at a time"));
    }
    List<Knob> knobs = axes.stream().map(axis -> knob(axis, cases)).toList();
    boolean isGrid = ParameterGrid.pointsOf(axes) <= ParameterGrid.MOST_POINTS;
    return new TuningProblem(knobs, targets, withReach(cases, knobs, targets), isGrid);
  }

  private static List<Target> expectations(Game game, Margin margin) {
    if (game.outline().expectations().isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error("the pack has no `expect`, so there is nothing to aim at")
              .help("say what is wanted, as in `--target \"mean(wins) between 45% and 55%\"`"));
    }
    return game.outline().expectations().stream()
        .map(one -> new Target(Target.Kind.BOUNDS, one, margin))
        .toList();
  }

  private static List<Case> casesOf(Setup base, List<Target> targets) {
    Map<Map.Entry<String, Settings>, List<Integer>> groups = new LinkedHashMap<>();
    for (int place = 0; place < targets.size(); place++) {
      Expectation test = targets.get(place).test();
      groups
          .computeIfAbsent(Map.entry(test.scenario(), test.settings()), key -> new ArrayList<>())
          .add(place);
    }
    boolean alone = groups.keySet().stream().allMatch(key -> key.getKey().equals(base.scenario()));
    List<Case> cases = new ArrayList<>();
    groups.forEach(
        (key, places) -> {
          Setup setup = alone ? base : base.game().setupAmongOthers(key.getKey(), base.settings());
          boolean named = key.getKey().equals(base.scenario());
          setup =
              (named ? setup.only(base.reports()) : setup)
                  .asking(places.stream().map(place -> targets.get(place).measure()).toList());
          Program program = setup.with(key.getValue()).program();
          cases.add(new Case(setup, key.getValue(), program, List.copyOf(places), true));
        });
    cases.sort(
        Comparator.comparing((Case one) -> !one.base().scenario().equals(base.scenario()))
            .thenComparing(one -> !one.own().changes().isEmpty()));
    return cases;
  }

  private static Knob knob(Axis axis, List<Case> cases) {
    Case owner =
        cases.stream()
            .filter(one -> Setting.changedBy(axis.target(), one.program().settings()).isPresent())
            .findFirst()
            .orElseThrow();
    Program plain = owner.own().changes().isEmpty() ? owner.program() : owner.base().program();
    Knob knob = Knob.of(axis, Setting.changedBy(axis.target(), plain.settings()).orElseThrow());
    for (String value : knob.doubtful()) {
      owner.base().with(Settings.NONE.with(knob.name(), value)).program();
    }
    return knob;
  }

  /** Marks the cases that no knob reaches, and puts first one that shows the knobs' values. */
  private static List<Case> withReach(List<Case> cases, List<Knob> knobs, List<Target> targets) {
    boolean any = cases.stream().anyMatch(one -> reaches(knobs, one, targets));
    List<Case> marked = new ArrayList<>();
    for (Case one : cases) {
      boolean movable = !any || reaches(knobs, one, targets);
      marked.add(new Case(one.base(), one.own(), one.program(), one.targets(), movable));
    }
    marked.sort(Comparator.comparing(one -> !one.movable()));
    Case first = marked.get(0);
    if (knobs.stream().anyMatch(first::overrides)) {
      marked.add(0, new Case(first.base(), Settings.NONE, first.base().program(), List.of(), true));
    }
    return List.copyOf(marked);
  }

  private static boolean reaches(List<Knob> knobs, Case one, List<Target> targets) {
    boolean follows =
        one.targets().stream().anyMatch(place -> targets.get(place).measure().followsSettings());
    return knobs.stream()
        .filter(knob -> one.has(knob) && !one.overrides(knob))
        .anyMatch(
            knob ->
                follows
                    || knob.setting().kind() != Setting.Kind.PARAM
                    || one.program().settingsRead().contains(knob.setting().name()));
  }

  /** Whether it is one value sought on a grid, where the closest point wins. */
  public boolean ranksByDistance() {
    return isGrid && targets.size() == 1 && targets.get(0).kind() == Target.Kind.VALUE;
  }

  public Game game() {
    return cases.get(0).base().game();
  }

  /** The place of the case that a target is read from. */
  public int caseOf(int target) {
    return IntStream.range(0, cases.size())
        .filter(place -> cases.get(place).targets().contains(target))
        .findFirst()
        .orElseThrow();
  }

  /** The places of the targets that some knob can reach. */
  List<Integer> movableTargets() {
    return IntStream.range(0, targets.size())
        .filter(place -> cases.get(caseOf(place)).movable())
        .boxed()
        .toList();
  }

  /** Each knob at its original value, or as near as it goes. */
  List<Integer> start() {
    return knobs.stream().map(Knob::start).toList();
  }

  /** The knobs' values at these levels. */
  public List<String> values(List<Integer> levels) {
    return IntStream.range(0, knobs.size())
        .mapToObj(place -> knobs.get(place).values().get(levels.get(place)))
        .toList();
  }

  /** Some of the knobs at these levels, as {@code --set} takes them. */
  public String written(List<Integer> levels, List<Integer> some) {
    List<String> values = values(levels);
    return String.join(
        ",", some.stream().map(at -> knobs.get(at).name() + "=" + values.get(at)).toList());
  }

  /** The places of the knobs that these levels move. */
  public List<Integer> moved(List<Integer> levels) {
    return IntStream.range(0, knobs.size())
        .filter(place -> knobs.get(place).moves(levels.get(place)))
        .boxed()
        .toList();
  }

  /** A case with the knobs at these levels, before its own settings. */
  Setup tuned(Case one, List<Integer> levels) {
    List<Settings.Change> changes = new ArrayList<>();
    List<String> values = values(levels);
    for (int place = 0; place < knobs.size(); place++) {
      Knob knob = knobs.get(place);
      // Scenarios may share an input's name and not its default, so it is set only if it moves.
      boolean leftAlone =
          cases.size() > 1
              && knob.setting().kind() == Setting.Kind.INPUT
              && !knob.moves(levels.get(place));
      if (one.has(knob) && !leftAlone) {
        changes.add(new Settings.Change(knob.name(), values.get(place)));
      }
    }
    return one.base().with(new Settings(changes));
  }

  /** The same as it is played. */
  Setup setup(Case one, List<Integer> levels) {
    return one.movable() ? tuned(one, levels).with(one.own()) : one.original();
  }

  /** What the models of its scenarios leave out. */
  public List<String> caveats() {
    return game().outline().caveatsOf(cases.stream().map(one -> one.base().scenario()).toList());
  }
}
