package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.Version;
import oddsmith.engine.program.Chart;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.StrategyCard;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.advice.CardText;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Pdf;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.render.pdf.Paper;
import oddsmith.reports.render.pdf.PdfRenderer;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.SettingsSummary;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;

/** The pages that tell players their odds. */
public record Handout(String title, List<Drawing> pages) {
  /** Works out the odds of the pack's charts and look-up grids, and lays them out. */
  public static Handout of(Game game, Settings settings, CaseRunner runs, Paper paper) {
    Outline outline = game.outline();
    List<View> views = views(game, settings, runs);
    List<Chart> charts = game.book().charts(settings);
    Map<Scenario, List<CardText>> cards = cards(game, settings);
    if (views.isEmpty() && charts.isEmpty() && cards.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error("`" + game.name() + "` has no chart or report to print")
              .help("add a `chart`, or a `view` that ends in `as lookup`"));
    }
    runs.of(
        views.stream().flatMap(view -> CaseRunner.setups(view, game, settings).stream()).toList());
    DocumentBuilder page = Document.titled(outline.title()).paragraph(opening(game, settings));
    page.section("Look up your odds");
    for (View view : views) {
      List<Setup> cases = CaseRunner.setups(view, game, settings);
      SweepRuns survey = SweepRuns.of(view, cases, runs.of(cases));
      for (ViewExhibit display :
          ViewExhibit.of(view.title(), view.measures(), View.Style.LOOKUP, survey)) {
        page.add(display.exhibit());
      }
    }

    cards.forEach(
        (scenario, own) -> {
          page.section(
              "How to play well" + (outline.scenarios().size() > 1 ? ": " + title(scenario) : ""));
          page.paragraph(conditions(game.setupAmongOthers(scenario.name(), settings)));
          own.forEach(card -> card.elements().forEach(page::add));
        });
    page.section("The charts");
    charts.forEach(chart -> page.add(new RowOdds(chart).table()));
    addRulings(page.section("What these odds rest on"), runs.all());
    String footer =
        "Oddsmith "
            + Version.NUMBER
            + " · rules "
            + Attribution.shortHash(game)
            + " · "
            + outline.title();
    return new Handout(outline.title(), PdfRenderer.pages(page.build(), paper, footer));
  }

  /** The characters of the pack's text that the font lacks. */
  public List<String> lacking() {
    return Pdf.lacking(pages);
  }

  public byte[] pdf() {
    return Pdf.of(title + ": the odds", pages);
  }

  /** The {@code lookup} views or, if there are none, the views of each exactly solved scenario. */
  private static List<View> views(Game game, Settings settings, CaseRunner runs) {
    Outline outline = game.outline();
    List<View> marked =
        outline.views().stream().filter(view -> view.style() == View.Style.LOOKUP).toList();
    if (!marked.isEmpty()) {
      return marked;
    }
    List<Scenario> solved =
        outline.scenarios().stream()
            .filter(scenario -> isSolvable(game.setupAmongOthers(scenario.name(), settings)))
            .toList();
    List<Scenario> shown =
        solved.isEmpty() && outline.charts().isEmpty() ? outline.scenarios() : solved;
    List<View> declared =
        outline.views().stream()
            .filter(view -> shown.contains(game.book().scenario(view.scenario())))
            .toList();
    return declared.isEmpty()
        ? shown.stream()
            .flatMap(
                scenario ->
                    DefaultViews.of(scenario, view -> runs.canSolve(view, game, settings)).stream())
            .toList()
        : declared;
  }

  /** The strategy cards of each scenario that has choices and can be solved. */
  private static Map<Scenario, List<CardText>> cards(Game game, Settings settings) {
    Map<Scenario, List<CardText>> cards = new LinkedHashMap<>();
    for (Scenario scenario : game.outline().scenarios()) {
      Setup setup = game.setupAmongOthers(scenario.name(), settings);
      List<StrategyCard> own = Advice.cards(setup);
      for (StrategyCard card : own) {
        Goal goal = Objects.requireNonNull(setup.program().goal());
        cards
            .computeIfAbsent(scenario, unused -> new ArrayList<>())
            .add(new CardText(card, goal, own.size() > 1));
      }
    }
    return cards;
  }

  private static String title(Scenario scenario) {
    return scenario.title().isEmpty() ? Spelling.inWords(scenario.name()) : scenario.title();
  }

  /** A card holds only for the settings that it was made under. */
  private static String conditions(Setup setup) {
    Program program = setup.program();
    List<Setting> read =
        program.settings().stream()
            .filter(
                one ->
                    one.kind() == Setting.Kind.INPUT
                        || (one.kind() != Setting.Kind.PLAY
                            && program.settingsRead().contains(one.name())))
            .toList();
    return read.isEmpty() ? "" : "This is for a game with " + Labels.settingsInProse(read) + ".";
  }

  private static boolean isSolvable(Setup setup) {
    return Runner.solve(setup, setup.program(), RunOptions.automatic(1)).isPresent();
  }

  private static String opening(Game game, Settings settings) {
    List<String> with = new ArrayList<>(Attribution.overlays(game));
    settings.changes().forEach(change -> with.add(change.toString()));
    String changes = with.isEmpty() ? "" : " Played with " + Spelling.list(with, "and") + ".";
    return "Your odds at the table. Every figure is exact unless it shows an interval." + changes;
  }

  /** The readings and guesses behind the grids, which a group may play differently. */
  private static void addRulings(DocumentBuilder page, List<Run> runs) {
    List<Setting> used = SettingsSummary.of(runs, runs);
    for (boolean assumed : List.of(false, true)) {
      List<List<String>> rows =
          used.stream()
              .filter(
                  one ->
                      assumed ? one.assumed() : !one.assumed() && one.kind() == Setting.Kind.RULING)
              .map(
                  one ->
                      List.of(
                          one.description().isEmpty()
                              ? Spelling.inWords(one.name())
                              : one.description(),
                          SettingsSummary.meaning(one)))
              .toList();
      List<String> headings = List.of(assumed ? "An assumption" : "A ruling", "Taken as");
      page.table(TextTable.ofWords(headings, rows));
    }
  }
}
