package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Favour;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.HandoutText;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** Works a pack's views out as grids, each with all that a player must know to read it. */
final class LookupGrids {
  /** The members of a larger enum aren't tried unasked. */
  private static final int MOST_MEMBERS = 40;

  /** An enum of this size or less has a line for each member that is asked for. */
  private static final int FEW_MEMBERS = 8;

  /** More params than these are left to the last section. */
  private static final int MOST_PARAMS = 10;

  private final Game game;
  private final Settings settings;
  private final CaseRunner runs;
  private final HandoutText text;
  private final List<Diagnostic> gaps = new ArrayList<>();
  private final Set<String> unstated = new HashSet<>();
  private final Map<String, Setting> bare = new LinkedHashMap<>();
  private final Set<String> scenarios = new HashSet<>();

  LookupGrids(Game game, Settings settings, CaseRunner runs, HandoutText text) {
    this.game = game;
    this.settings = settings;
    this.runs = runs;
    this.text = text;
  }

  List<Diagnostic> gaps() {
    List<Diagnostic> all = new ArrayList<>(gaps);
    if (!bare.isEmpty()) {
      all.add(
          Diagnostic.warning(
                  bare.values().iterator().next().span(),
                  "the handout has only a name for "
                      + Spelling.list(
                          bare.keySet().stream().map(name -> "`" + name + "`").toList(), "and"))
              .help("describe each in quotes where it is declared, or give it a `label`"));
    }
    return all;
  }

  /** The settings that the grids so far have read, and haven't stated. */
  Set<String> unstated() {
    return unstated;
  }

  Set<String> scenarios() {
    return scenarios;
  }

  /** A table for each distribution, and for each set of measures that have the same keys. */
  List<Element> tables(HandoutText.Lookup lookup) {
    View view = widened(lookup.view());
    List<Setup> cases = CaseRunner.setups(view, game, settings);
    SweepRuns sweep = SweepRuns.of(view, cases, runs.of(cases));
    scenarios.add(view.scenario());
    MeasureWords words = new MeasureWords(text.glossary(), sweep.first());
    Map<Object, Map<Measure, String>> groups = new LinkedHashMap<>();
    for (Measure measure : view.measures()) {
      Report report = sweep.first().reportOf(measure);
      Optional<String> subject = words.subject(measure);
      boolean given = measure.written().matches("(?s).*\\bgiven\\b.*");
      if (subject.isEmpty() || (given && words.condition(measure).isEmpty())) {
        gaps.add(
            Diagnostic.warning(view.span(), "the handout can't say `" + measure.written() + "`")
                .help("`report` it with a label, or leave it to the title of a view of its own"));
      }
      Object kind =
          measure.kind() == Measure.Kind.DISTRIBUTION
              ? measure
              : List.of(
                  GridFigures.openKeys(measure, report).stream().map(report.keys()::get).toList(),
                  words.condition(measure));
      if (subject.isPresent() || view.measures().size() == 1) {
        groups.computeIfAbsent(kind, k -> new LinkedHashMap<>()).put(measure, subject.orElse(""));
      }
    }
    return groups.values().stream().map(group -> table(lookup, view, sweep, group)).toList();
  }

  /** With every member of an enum of which it names only some, if they are quick to solve. */
  private View widened(View view) {
    List<View.Axis> axes = new ArrayList<>();
    for (View.Axis axis : view.axes()) {
      Setting setting = axis.setting();
      boolean members =
          setting.type() instanceof Type.EnumType
              && setting.kind() != Setting.Kind.PLAY
              && setting.choiceCount() <= MOST_MEMBERS;
      List<Datum> values = new ArrayList<>(axis.values());
      if (members) {
        setting.choices().stream().filter(one -> !axis.values().contains(one)).forEach(values::add);
      }
      axes.add(new View.Axis(setting, values));
    }
    View wide =
        new View(
            view.title(),
            view.scenario(),
            view.settings(),
            view.measures(),
            axes,
            view.split(),
            view.style(),
            view.span());
    long points = axes.stream().mapToLong(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
    return !axes.equals(view.axes())
            && points <= MOST_MEMBERS * 8
            && runs.canSolve(wide, game, settings)
        ? wide
        : view;
  }

  private Element table(
      HandoutText.Lookup lookup, View view, SweepRuns sweep, Map<Measure, String> measures) {
    GridFigures figures = new GridFigures(text.glossary(), view, sweep, measures);
    GridTable grid = new GridTable(figures);
    List<Run> cases = List.copyOf(sweep.runs().values());
    boolean exact = cases.stream().allMatch(Run::isExact);
    List<String> absent = absent(lookup.view(), view, sweep, grid, exact);
    Measure first = measures.keySet().iterator().next();
    String blank = lookup.blank().isEmpty() ? NumberText.NOTHING : lookup.blank();
    TextTable table = grid.table(favour(lookup, sweep.first(), measures.keySet()), blank);
    List<String> notes = new ArrayList<>();
    if (figures.isConditional()) {
      notes.add(
          new MeasureWords(text.glossary(), sweep.first())
              .condition(first)
              .map(words -> "Counts only these times: " + words + ".")
              .orElse("Counts only the times that it comes up."));
    }
    if (table.rows().isEmpty() || (grid.hasBlanks() && lookup.blank().isEmpty())) {
      notes.add(
          (table.rows().isEmpty() ? "It " : "A dash: that case ")
              + (exact ? "can't come up." : "didn't come up in the games played."));
    }
    notes.add(absent.isEmpty() ? "" : "Not shown: " + String.join(", ", absent) + ".");
    notes.add(
        grid.isCutShort() ? "Only the first " + GridTable.MOST_ROWS + " lines are shown." : "");
    Set<String> left = new HashSet<>();
    notes.add(
        new SettingWords(text.glossary(), view.scenario()).assumed(assumed(view, cases, left)));
    notes.add(left.isEmpty() ? "" : "See also the assumptions at the end.");
    unstated.addAll(left);
    notes.add(Labels.played(cases));
    cases.stream()
        .filter(run -> !run.isExact())
        .mapToLong(Run::trials)
        .min()
        .ifPresent(games -> notes.add("Estimated from " + Spelling.counted(games, "game") + "."));
    notes.removeIf(String::isEmpty);
    String sole = grid.soleMeasure();
    String lead = !lookup.lead().isEmpty() || sole.equals("Odds") ? lookup.lead() : sole;
    return new Element.Table(view.title(), lead, table.remarking(String.join(" ", notes)), false);
  }

  /** Lets members with the same figures share a line, and names those that have no line. */
  private static List<String> absent(
      View asked, View view, SweepRuns sweep, GridTable grid, boolean exact) {
    List<String> absent = new ArrayList<>();
    for (int a = 0; a < view.axes().size(); a++) {
      View.Axis axis = view.axes().get(a);
      Setting setting = axis.setting();
      if (!(setting.type() instanceof Type.EnumType) || setting.kind() == Setting.Kind.PLAY) {
        continue;
      }
      int named = asked.axes().get(a).values().size();
      int side = sweep.axes().stream().map(one -> one.name()).toList().indexOf(setting.name());
      if (named < axis.values().size() || (exact && named > FEW_MEMBERS)) {
        absent.addAll(grid.merge(side, named));
      }
      setting.choices().stream()
          .filter(member -> !axis.values().contains(member))
          .forEach(member -> absent.add(member.label()));
    }
    return absent.size() > MOST_MEMBERS ? List.of(absent.size() + " others") : absent;
  }

  /** As the pack says, or else by whether the grid is of the players' goal. */
  private static Favour favour(HandoutText.Lookup lookup, Run run, Set<Measure> measures) {
    Goal goal = run.goal();
    if (lookup.favour() != Favour.NEITHER || goal == null) {
      return lookup.favour();
    }
    boolean ofGoal =
        measures.stream()
            .allMatch(
                one ->
                    one.kind() == Measure.Kind.MEAN
                        && !one.isCompound()
                        && one.report().equals(goal.report().name()));
    return !ofGoal ? Favour.NEITHER : goal.highest() ? Favour.GAIN : Favour.LOSS;
  }

  /**
   * The inputs, the view's own settings, and the params that the pack's words don't give. Those
   * that it has no room for are added to the ones left.
   */
  private List<Setting> assumed(View view, List<Run> cases, Set<String> left) {
    Set<String> read =
        cases.stream().flatMap(run -> run.settingsRead().stream()).collect(Collectors.toSet());
    Set<String> own =
        view.settings().changes().stream().map(Settings.Change::name).collect(Collectors.toSet());
    List<Setting> stated = new ArrayList<>();
    List<Setting> params = new ArrayList<>();
    for (Setting setting : cases.get(0).settings()) {
      String name = setting.name();
      boolean varied = view.axes().stream().anyMatch(axis -> axis.setting().name().equals(name));
      boolean steady =
          cases.stream()
              .flatMap(run -> run.settings().stream())
              .noneMatch(one -> one.name().equals(name) && !one.value().equals(setting.value()));
      if (varied || !steady || setting.kind() == Setting.Kind.PLAY) {
        continue;
      }
      if (setting.kind() == Setting.Kind.INPUT || own.contains(name)) {
        stated.add(setting);
      } else if (read.contains(name)
          && !text.quoted().contains(name)
          && !text.omitted().contains(name)) {
        if (setting.kind() == Setting.Kind.PARAM && setting.type().isScalar()) {
          params.add(setting);
        } else if (setting.kind() == Setting.Kind.PARAM) {
          left.add(name);
        }
      }
    }
    if (params.size() <= MOST_PARAMS) {
      stated.addAll(params);
    } else {
      params.forEach(param -> left.add(param.name()));
    }
    Stream.concat(view.axes().stream().map(View.Axis::setting), stated.stream())
        .filter(one -> one.description().isEmpty() && one.kind() != Setting.Kind.PLAY)
        .filter(one -> !(one.type() instanceof Type.EnumType))
        .filter(one -> !text.glossary().has(view.scenario(), one.name()))
        .forEach(one -> bare.putIfAbsent(one.name(), one));
    return stated;
  }
}
