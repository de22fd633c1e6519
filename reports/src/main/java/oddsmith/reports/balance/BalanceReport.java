package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.check.Check;
import oddsmith.experiments.check.Expect;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.reports.document.Block;
import oddsmith.reports.document.Document;
import oddsmith.reports.document.Exhibit;
import oddsmith.reports.document.Finding;
import oddsmith.reports.document.Section;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.Display;
import oddsmith.reports.views.Runs;
import oddsmith.reports.views.Survey;
import oddsmith.reports.views.Wording;
import org.jspecify.annotations.Nullable;

/** What is out of balance in a pack, and the figures behind it. */
public final class BalanceReport {
  /** Where nothing is amiss, the findings tell what this many of the first charts show. */
  private static final int MOST_HIGHLIGHTS = 4;

  private final Game game;
  private final Settings settings;
  private final List<Scenario> scenarios;
  private final Runs runs;
  private final List<Expectation> expectations;
  private final Map<String, List<Display>> displays = new LinkedHashMap<>();

  private BalanceReport(Game game, @Nullable String scenario, Settings settings, Runs runs) {
    this.game = game;
    this.settings = settings;
    this.runs = runs;
    scenarios =
        scenario == null ? game.outline().scenarios() : List.of(game.book().scenario(scenario));
    if (scenarios.isEmpty()) {
      throw new BadInput(
          Diagnostic.error("`" + game.name() + "` has no scenario, so there is nothing to report")
              .help("add one, such as `scenario attack { report hit = d6 >= 4 }`"));
    }
    if (scenario != null) {
      // With one scenario named, another's input is a mistake, not something to pass over.
      game.setup(scenario, settings).program();
    }
    Set<String> names = scenarios.stream().map(Scenario::name).collect(Collectors.toSet());
    expectations =
        game.outline().expectations().stream().filter(e -> names.contains(e.scenario())).toList();
  }

  /**
   * Plays all that the report needs, and writes it up.
   *
   * @param scenario the only one to cover, or null for all
   * @param command the line that makes this report again
   */
  public static Document of(
      Game game, @Nullable String scenario, Settings settings, Runs runs, String command) {
    return new BalanceReport(game, scenario, settings, runs).document(command);
  }

  private Document document(String command) {
    List<Setup> main =
        Stream.concat(
                scenarios.stream().map(scenario -> setup(scenario.name())),
                expectations.stream().map(this::setup))
            .toList();
    List<Setup> setups = new ArrayList<>(main);
    for (Scenario scenario : scenarios) {
      declared(scenario).forEach(view -> setups.addAll(Survey.setups(view, game, settings)));
    }
    runs.of(setups, main);

    List<Scenario> charted = charted();
    charted.forEach(scenario -> displays.put(scenario.name(), displays(scenario)));
    List<Judgement> judgements = judgements();
    List<Section> sections = new ArrayList<>();
    sections.add(findings(judgements));
    if (!judgements.isEmpty()) {
      sections.add(Judgement.section(judgements));
    }
    charted.forEach(scenario -> sections.add(section(scenario)));
    if (charted.size() < scenarios.size()) {
      sections.add(others(charted));
    }
    sections.addAll(
        Provenance.sections(
            scenarios.stream().map(s -> runs.of(setup(s.name()))).toList(), runs.all(), command));
    return new Document(game.outline().title(), "Balance report", game.outline().about(), sections);
  }

  /** A pack with views has said what matters, and in what order. One without shows everything. */
  private List<Scenario> charted() {
    List<Scenario> viewed =
        game.outline().views().stream()
            .map(view -> game.book().scenario(view.scenario()))
            .distinct()
            .filter(scenarios::contains)
            .toList();
    return viewed.isEmpty() ? scenarios : viewed;
  }

  private Section others(List<Scenario> charted) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Paragraph(
            "The pack has no view of these. For charts of one, name it in the command."));
    for (Scenario scenario : scenarios) {
      if (!charted.contains(scenario)) {
        Run run = runs.of(setup(scenario.name()));
        blocks.add(
            new Block.Table(
                Wording.title(run) + " (" + scenario.name() + ")",
                Highlights.everyFigure(run),
                true));
      }
    }
    return new Section("others", "Other scenarios", blocks);
  }

  private Setup setup(String scenario) {
    return game.setupAmongOthers(scenario, settings);
  }

  private Setup setup(Expectation expectation) {
    return setup(expectation.scenario()).with(expectation.settings());
  }

  private List<View> declared(Scenario scenario) {
    return game.outline().views().stream()
        .filter(view -> view.scenario().equals(scenario.name()))
        .toList();
  }

  private List<Display> displays(Scenario scenario) {
    List<View> views = declared(scenario);
    if (views.isEmpty()) {
      views = DefaultViews.of(scenario, game, settings, runs);
    }
    List<Display> shown = new ArrayList<>();
    for (View view : views) {
      Survey survey = Survey.of(view, game, settings, runs);
      shown.addAll(Display.of(view.title(), view.measures(), view.style(), survey));
    }
    for (Expectation expectation : expectations) {
      shown.replaceAll(display -> display.against(expectation, runs.of(setup(expectation))));
    }
    return shown;
  }

  private List<Display> allDisplays() {
    return displays.values().stream().flatMap(List::stream).toList();
  }

  /** Each expect gets the same allowance for error as `check` gives it, so the two agree. */
  private List<Judgement> judgements() {
    List<Judgement> judgements = new ArrayList<>();
    for (Expectation expectation : expectations) {
      Run run = runs.of(setup(expectation));
      double miss = Check.DEFAULT_ERROR_RATE / game.outline().expectations().size();
      Exhibit evidence =
          allDisplays().stream()
              .filter(display -> display.shows(expectation, run))
              .map(Display::exhibit)
              .findFirst()
              .orElse(null);
      judgements.add(
          new Judgement(expectation, new Expect(expectation, miss).judge(run), run, evidence));
    }
    return judgements;
  }

  private Section findings(List<Judgement> judgements) {
    List<Finding> findings = new ArrayList<>(Judgement.findings(judgements));
    Set<Exhibit> cited = Collections.newSetFromMap(new IdentityHashMap<>());
    findings.forEach(finding -> cited.add(finding.evidence()));
    allDisplays().stream()
        .filter(Display::race)
        .filter(display -> cited.add(display.exhibit()))
        .forEach(display -> findings.add(Highlights.race(display.exhibit())));
    if (findings.stream().allMatch(finding -> finding.tone() == Finding.Tone.PASS)) {
      int each = displays.size() == 1 ? 3 : 1;
      displays.values().stream()
          .flatMap(
              own -> Highlights.first(own.stream().map(Display::exhibit).toList(), each).stream())
          .limit(MOST_HIGHLIGHTS)
          .forEach(findings::add);
    }
    findings.sort(Comparator.comparing(Finding::tone));

    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Paragraph(Judgement.tally(judgements)));
    blocks.addAll(findings);
    blocks.addAll(Provenance.warnings(game.outline(), runs.all()));
    return new Section("findings", "Findings", blocks);
  }

  private Section section(Scenario scenario) {
    Run run = runs.of(setup(scenario.name()));
    List<Block> blocks = new ArrayList<>();
    String inputs = Highlights.inputs(run);
    if (!inputs.isEmpty()) {
      blocks.add(
          new Block.Paragraph("Unless a chart says otherwise, this is with " + inputs + "."));
    }
    Objects.requireNonNull(displays.get(scenario.name()))
        .forEach(display -> blocks.add(display.exhibit()));
    if (scenario.reports().isEmpty()) {
      blocks.add(new Block.Paragraph("This scenario reports nothing."));
    } else {
      blocks.add(
          new Block.Table("Every figure of this scenario", Highlights.everyFigure(run), true));
    }
    return new Section(scenario.name(), Wording.title(run), blocks);
  }
}
