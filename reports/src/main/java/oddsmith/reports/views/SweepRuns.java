package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;

/**
 * One scenario, run under every combination of the settings that vary.
 *
 * @param runs by their level in each axis
 * @param given the settings that were asked for by name. Views share runs, so a run's own record of
 *     what was changed may be another view's
 * @param attribution for its charts; empty until it is {@link #attributedTo} a setup
 */
public record SweepRuns(
    List<Factor> axes, Map<List<Integer>, Run> runs, Set<String> given, String attribution) {

  /** One run, in which nothing varies. */
  public static SweepRuns ofOne(Run run) {
    return of(List.of(), List.of(run), changed(run));
  }

  private static Stream<String> changed(Run run) {
    return run.settings().stream().filter(Setting::changed).map(Setting::name);
  }

  public SweepRuns attributedTo(Setup base) {
    return new SweepRuns(axes, runs, given, Attribution.ofSweep(base, this));
  }

  /** Takes the view's cases and their runs, both with its last axis varying fastest. */
  public static SweepRuns of(View view, List<Setup> setups, List<Run> runs) {
    SweepRuns cases =
        of(
            factors(view.axes()),
            runs,
            setups.get(0).settings().changes().stream().map(Settings.Change::name));
    View.Split split = view.split();
    return (split == null ? cases : cases.byGroups(split)).attributedTo(setups.get(0));
  }

  /** With each run's groups in its place, as one more axis. */
  private SweepRuns byGroups(View.Split split) {
    Comparator<Range> inOrder = Comparator.comparingInt(Range::low).thenComparingInt(Range::high);
    List<Factor.Level> levels =
        runs.values().stream()
            .flatMap(run -> run.answers().groups().stream())
            .sorted(Comparator.comparing(Group::values, Comparator.nullsLast(inOrder)))
            .map(SweepRuns::level)
            .distinct()
            .toList();
    Map<List<Integer>, Run> placed = new LinkedHashMap<>();
    runs.forEach(
        (place, run) -> {
          for (Group group : run.answers().groups()) {
            List<Integer> full = new ArrayList<>(place);
            full.add(split.place(), levels.indexOf(level(group)));
            placed.put(full, group.run());
          }
        });
    Figure by = split.by();
    String label =
        by.report().label() + (by.keyInWords().isEmpty() ? "" : " (" + by.keyInWords() + ")");
    List<Factor> all = new ArrayList<>(axes);
    all.add(split.place(), new Factor(by.name(), label, Factor.Role.SETTING, levels));
    return new SweepRuns(all, placed, given, attribution);
  }

  private static Factor.Level level(Group group) {
    Range values = group.values();
    return values != null && values.size() == 1
        ? Factor.Level.of(group.by().outcome(values.low()))
        : Factor.Level.of(group.written(), group.label());
  }

  public static SweepRuns of(Sweep sweep) {
    List<Factor> axes = new ArrayList<>();
    for (int d = 0; d < sweep.axes().size(); d++) {
      String target = sweep.axes().get(d);
      Map<String, Factor.Level> levels = new LinkedHashMap<>();
      for (Sweep.Point point : sweep.points()) {
        levels.computeIfAbsent(point.values().get(d), value -> level(target, value, point.run()));
      }
      axes.add(
          new Factor(
              target,
              label(target, sweep.points().get(0).run()),
              Factor.Role.SETTING,
              List.copyOf(levels.values())));
    }
    List<Run> runs = sweep.points().stream().map(Sweep.Point::run).toList();
    return of(axes, runs, changed(runs.get(0)));
  }

  private static String label(String target, Run run) {
    return run.settings().stream()
        .filter(setting -> setting.name().equals(target))
        .findFirst()
        .map(Setting::label)
        .orElse(Spelling.inWords(Formulas.inWords(target)));
  }

  /** A sweep may vary one entry of a table. That is not a setting, so it is shown as typed. */
  private static Factor.Level level(String target, String typed, Run run) {
    return run.settings().stream()
        .filter(setting -> setting.name().equals(target))
        .findFirst()
        .map(setting -> Factor.Level.of(setting.value()))
        .orElseGet(
            () ->
                typed.matches("-?\\d{1,9}")
                    ? Factor.Level.of(new Datum(Type.INT, Integer.parseInt(typed)))
                    : Factor.Level.of(typed, typed));
  }

  /** Takes the runs with the last axis varying fastest. */
  private static SweepRuns of(List<Factor> axes, List<Run> runs, Stream<String> given) {
    Map<List<Integer>, Run> placed = new LinkedHashMap<>();
    Iterator<Run> next = runs.iterator();
    ResultTable.places(axes, runs.size()).forEach(place -> placed.put(place, next.next()));
    return new SweepRuns(axes, placed, given.collect(Collectors.toSet()), "");
  }

  private static List<Factor> factors(List<View.Axis> axes) {
    return axes.stream()
        .map(
            axis ->
                new Factor(
                    axis.setting().name(),
                    axis.setting().label(),
                    Factor.Role.SETTING,
                    axis.values().stream().map(Factor.Level::of).toList()))
        .toList();
  }

  public Run first() {
    return runs.values().iterator().next();
  }

  /** The settings, or entries of them, that differ between runs. */
  List<String> varied() {
    return axes.stream().filter(axis -> axis.size() > 1).map(Factor::name).toList();
  }

  /**
   * Whether a setting was given, or is an input worth stating. The method says how seats played.
   */
  boolean states(Setting setting) {
    return (given.contains(setting.name()) && setting.kind() != Setting.Kind.PLAY)
        || (setting.kind() == Setting.Kind.INPUT && !Labels.addsNothing(setting));
  }

  /** The stated settings that are the same in every run. */
  public String conditions() {
    List<String> varied =
        varied().stream().map(one -> new Settings.Change(one, "").name()).toList();
    return Labels.settings(
        first().settings().stream()
            .filter(setting -> !varied.contains(setting.name()) && states(setting))
            .toList());
  }
}
