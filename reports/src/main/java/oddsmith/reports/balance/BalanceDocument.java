package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.ExpectationCheck;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.Judgement;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.views.ContestText;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** The manual's balance report: what is out of balance in a pack, and the figures behind it. */
public final class BalanceDocument {
  /** The most findings of one kind that are only for interest. */
  private static final int MOST_HIGHLIGHTS = 3;

  private final Game game;
  private final Settings settings;
  private final List<Scenario> scenarios;
  private final CaseRunner runs;
  private final List<Expectation> expectations;
  private final Map<String, List<ViewExhibit>> displays = new LinkedHashMap<>();
  private final Map<String, List<Element>> contests = new LinkedHashMap<>();
  private final List<Finding> rankings = new ArrayList<>();

  private BalanceDocument(
      Game game, @Nullable String scenario, Settings settings, CaseRunner runs) {
    this.game = game;
    this.settings = settings;
    this.runs = runs;
    scenarios =
        scenario == null ? game.outline().scenarios() : List.of(game.book().scenario(scenario));
    if (scenarios.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error("`" + game.name() + "` has no scenario, so there is nothing to report")
              .help("add one, such as `scenario attack { report hit = d6 >= 4 }`"));
    }
    if (scenario != null) {
      // With one scenario named, another's input is a mistake, not something to pass over.
      game.setup(scenario, settings).program();
    }
    expectations =
        scenarios.stream()
            .flatMap(
                one ->
                    game.outline().expectations().stream()
                        .filter(e -> e.scenario().equals(one.name())))
            .toList();
  }

  /**
   * Plays all that the document needs, and writes it up.
   *
   * @param scenario the only one to cover, or null for all
   * @param command the line that makes this document again
   */
  public static Document of(
      Game game, @Nullable String scenario, Settings settings, CaseRunner runs, String command) {
    return of(game, scenario, settings, runs, command, false);
  }

  /** The same, with charts of the scenarios that have no view too if {@code all}. */
  public static Document of(
      Game game,
      @Nullable String scenario,
      Settings settings,
      CaseRunner runs,
      String command,
      boolean all) {
    return new BalanceDocument(game, scenario, settings, runs).document(command, all);
  }

  private Document document(String command, boolean all) {
    List<Setup> main =
        Stream.concat(
                scenarios.stream().map(scenario -> setup(scenario.name())),
                expectations.stream().map(this::setup))
            .toList();
    List<Setup> setups = new ArrayList<>(main);
    for (Scenario scenario : scenarios) {
      declared(scenario).forEach(view -> setups.addAll(CaseRunner.setups(view, game, settings)));
    }
    runs.of(setups, main);

    List<Scenario> charted = all ? scenarios : charted();
    charted.forEach(scenario -> displays.put(scenario.name(), displays(scenario)));
    List<Judgement> judgements = judgements();
    List<Section> sections = new ArrayList<>();
    List<Element> findings = findings(judgements);
    if (!judgements.isEmpty()) {
      sections.add(Judgement.section(judgements, Check.DEFAULT_ERROR_RATE));
    }
    charted.forEach(scenario -> sections.add(section(scenario)));
    if (charted.size() < scenarios.size()) {
      sections.add(others(charted));
    }
    List<Run> bases = scenarios.stream().map(one -> runs.of(setup(one.name()))).toList();
    return new Provenance(game.outline(), bases, runs.all(), command)
        .document("Balance report", game.outline().about(), findings, sections);
  }

  /** The scenarios that have views, or every scenario if none has. */
  private List<Scenario> charted() {
    List<Scenario> viewed = scenarios.stream().filter(one -> !declared(one).isEmpty()).toList();
    return viewed.isEmpty() ? scenarios : viewed;
  }

  private Section others(List<Scenario> charted) {
    List<String> names =
        scenarios.stream().filter(one -> !charted.contains(one)).map(Scenario::name).toList();
    List<Element> elements = new ArrayList<>();
    elements.add(
        new Element.Paragraph(
            "The pack has no view of "
                + Spelling.list(
                    names.stream()
                        .map(name -> "“" + Labels.title(runs.of(setup(name))) + "”")
                        .toList(),
                    "or")
                + ". For charts of a scenario, name it in the command, or add --all."));
    for (String name : names) {
      Run run = runs.of(setup(name));
      elements.add(
          new Element.Table(
              Labels.title(run) + " (" + name + ")", Highlights.everyFigure(run), true));
    }
    return new Section("others", "Other scenarios", elements);
  }

  private Setup setup(String scenario) {
    return game.setupAmongOthers(scenario, settings);
  }

  private Setup setup(Expectation expectation) {
    return setup(expectation.scenario()).with(expectation.settings()).needingFor(expectation);
  }

  private List<View> declared(Scenario scenario) {
    return game.outline().views().stream()
        .filter(view -> view.scenario().equals(scenario.name()))
        .toList();
  }

  private List<ViewExhibit> displays(Scenario scenario) {
    List<View> views = declared(scenario);
    if (views.isEmpty()) {
      views = DefaultViews.of(scenario, view -> runs.canSolve(view, game, settings));
    }
    List<ViewExhibit> shown = new ArrayList<>();
    List<Element> ranked = contests.computeIfAbsent(scenario.name(), name -> new ArrayList<>());
    Set<Set<Run>> judged = new HashSet<>();
    for (View view : views) {
      List<Setup> cases = CaseRunner.setups(view, game, settings);
      SweepRuns sweep = SweepRuns.of(view, cases, runs.of(cases));
      shown.addAll(ViewExhibit.of(view.title(), view.measures(), view.style(), sweep));
      Goal goal = sweep.first().goal();
      if (goal != null
          && view.split() == null
          && view.measures().stream().anyMatch(one -> one.report().equals(goal.report().name()))
          && judged.add(Set.copyOf(sweep.runs().values()))) {
        ContestText.addAll(sweep, rankings, ranked);
      }
    }
    for (Expectation expectation : expectations) {
      shown.replaceAll(display -> display.against(expectation, runs.of(setup(expectation))));
    }
    return shown;
  }

  private List<ViewExhibit> allDisplays() {
    return displays.values().stream().flatMap(List::stream).toList();
  }

  /** Each expect gets the same error rate as `check` gives it, so the two agree. */
  private List<Judgement> judgements() {
    List<Judgement> judgements = new ArrayList<>();
    for (Expectation expectation : expectations) {
      Run run = runs.of(setup(expectation));
      double miss = Check.DEFAULT_ERROR_RATE / game.outline().expectations().size();
      Exhibit evidence =
          allDisplays().stream()
              .filter(display -> display.shows(expectation, run))
              .min(
                  Comparator.comparing((ViewExhibit one) -> !one.measuresOnly(expectation, run))
                      .thenComparing(one -> one.runs().size()))
              .map(ViewExhibit::exhibit)
              .orElse(null);
      judgements.add(
          new Judgement(
              expectation, new ExpectationCheck(expectation, miss).judge(run), run, evidence));
    }
    return judgements;
  }

  private List<Element> findings(List<Judgement> judgements) {
    List<Finding> findings = new ArrayList<>(Judgement.findings(judgements));
    findings.addAll(rankings);

    for (ViewExhibit display : allDisplays()) {
      // A view with its own settings may be uneven on purpose, so that is only a note.
      Run run = display.runs().get(0);
      Finding.Tone tone =
          run.settings().equals(runs.of(setup(run.scenario())).settings())
              ? Finding.Tone.UNEVEN
              : Finding.Tone.NOTE;
      display
          .fairShare()
          .ifPresent(fair -> findings.add(Highlights.fairShare(display.exhibit(), fair, tone)));
      Highlights.trend(display, allDisplays().size()).ifPresent(findings::add);
    }
    judgements.stream()
        .flatMap(
            check ->
                allDisplays().stream()
                    .flatMap(display -> Highlights.exceptions(check, display).stream())
                    .limit(1))
        .limit(MOST_HIGHLIGHTS)
        .forEach(findings::add);
    if (findings.stream().allMatch(finding -> finding.tone() == Finding.Tone.PASS)) {
      // Nothing is amiss, so quote some charts, first those that vary a setting.
      List<ViewExhibit> shown = new ArrayList<>(allDisplays());
      shown.sort(Comparator.comparing(display -> display.runs().size() == 1));
      findings.addAll(
          Highlights.first(shown.stream().map(ViewExhibit::exhibit).toList(), MOST_HIGHLIGHTS));
    }
    findings.sort(Comparator.comparing(Finding::tone));

    List<Element> elements = new ArrayList<>(answer(findings, judgements));
    elements.addAll(findings);
    return elements;
  }

  /** How the checks fare, and the gravest finding. With none, what the main scenario comes to. */
  private List<Element> answer(List<Finding> findings, List<Judgement> judgements) {
    Setup main =
        setup(scenarios.size() == 1 ? scenarios.get(0).name() : game.outline().mainScenario());
    Run run = runs.of(main);
    Focus focus = Focus.of(main, List.of(run));
    Answer plain =
        Answer.of(run, new Focus(focus.measures(), List.of(), 0, false, focus.overlays()));
    Optional<Finding> gravest =
        findings.stream().findFirst().filter(one -> one.tone().callsForDecision());
    String news =
        gravest
            .map(Finding::headline)
            .orElse(
                scenarios.size() == 1
                    ? plain.text()
                    : "In “" + Labels.title(run) + "”: " + plain.text());
    String tally = Judgement.tally(judgements);
    SweepRuns alone = SweepRuns.ofOne(run).attributedTo(main);
    return new Answer(
            judgements.isEmpty() ? List.of(news, tally) : List.of(tally, news),
            gravest.map(Finding::evidence).isPresent() ? null : plain.picture())
        .onPage(List.of(run), alone.conditions(), alone.attribution());
  }

  private Section section(Scenario scenario) {
    Run run = runs.of(setup(scenario.name()));
    List<Element> elements = new ArrayList<>();
    List<ViewExhibit> shown = Objects.requireNonNull(displays.get(scenario.name()));
    // A chart's subtitle names the other inputs.
    List<Setting> unsaid =
        run.settings().stream()
            .filter(one -> one.kind() == Setting.Kind.INPUT && Labels.addsNothing(one))
            .filter(
                one ->
                    shown.stream()
                        .anyMatch(
                            display ->
                                display.runs().stream()
                                    .allMatch(own -> own.settings().contains(one))))
            .toList();
    if (!unsaid.isEmpty()) {
      elements.add(
          new Element.Paragraph(
              unsaid.size() > 3
                  ? "Inputs that a chart doesn't name are off, none or 0."
                  : "Unless a chart says otherwise, this is with "
                      + Labels.settingsInProse(unsaid)
                      + "."));
    }
    shown.forEach(display -> elements.add(display.exhibit()));
    elements.addAll(contests.getOrDefault(scenario.name(), List.of()));
    if (scenario.inputs().stream().anyMatch(one -> one.kind() == Setting.Kind.INPUT)) {
      elements.add(
          new Element.Table("The inputs of this scenario", Provenance.inputTable(run), true));
    }
    if (scenario.reports().isEmpty()) {
      elements.add(new Element.Paragraph("This scenario reports nothing."));
    } else {
      elements.add(
          new Element.Table("Every figure of this scenario", Highlights.everyFigure(run), true));
    }
    return new Section(scenario.name(), Labels.title(run), elements);
  }
}
