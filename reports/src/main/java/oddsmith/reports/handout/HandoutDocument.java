package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Favour;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.HandoutText;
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
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.views.DefaultViews;

/** Writes a handout from top to bottom: the pack's sections, and then all that they leave. */
final class HandoutDocument {
  private final Game game;
  private final Settings settings;
  private final CaseRunner runs;
  private final HandoutText text;
  private final SettingWords words;
  private final LookupGrids grids;
  private final List<Diagnostic> gaps = new ArrayList<>();

  HandoutDocument(Game game, Settings settings, CaseRunner runs) {
    this.game = game;
    this.settings = settings;
    this.runs = runs;
    text = game.book().handout(settings);
    words = new SettingWords(text.glossary(), "");
    grids = new LookupGrids(game, settings, runs, text);
  }

  /** What it couldn't say, once it is written. */
  List<Diagnostic> gaps() {
    return Stream.of(text.gaps(), grids.gaps(), gaps).flatMap(List::stream).distinct().toList();
  }

  Document write() {
    DocumentBuilder body = Document.untitled();
    for (HandoutText.Chapter section : text.sections()) {
      body.section(section.title());
      section.entries().forEach(entry -> elements(entry).forEach(body::add));
    }
    boolean more = !text.sections().isEmpty();
    body.section(more ? "More charts" : "The charts");
    text.listings().forEach(listing -> elements(listing).forEach(body::add));
    body.section(more ? "More odds" : "Look up your odds");
    for (View view : views()) {
      if (!text.placed().contains(view.title())) {
        elements(new HandoutText.Lookup(view, "", "", Favour.NEITHER)).forEach(body::add);
      }
    }
    game.outline().scenarios().forEach(scenario -> addCards(body, scenario));
    if (body.build().sections().stream().allMatch(section -> section.elements().isEmpty())) {
      throw new DiagnosticException(
          Diagnostic.error("`" + game.name() + "` has no chart or report to print")
              .help("add a `chart`, a `section`, or a `view` that ends in `as lookup`"));
    }
    addRulings(body);
    List<Section> sections = body.build().sections();
    return new Document(game.outline().title(), "", opening(sections), sections);
  }

  private List<Element> elements(HandoutText.Entry entry) {
    if (entry instanceof HandoutText.Paragraph paragraph) {
      return List.of(new Element.Paragraph(paragraph.text()));
    } else if (entry instanceof HandoutText.Points points) {
      return List.of(new Element.Bullets("", points.texts(), points.numbered()));
    } else if (entry instanceof HandoutText.Listing listing) {
      return listing.lines().isEmpty() ? List.of() : List.of(new ListingTable(listing).table());
    }
    return grids.tables((HandoutText.Lookup) entry);
  }

  private List<Element> opening(List<Section> sections) {
    DocumentBuilder page = Document.untitled();
    forPlayers(game.outline().about()).forEach(page::paragraph);
    List<String> overlays =
        Attribution.overlays(game).stream().map(name -> name.replaceAll("[-_]", " ")).toList();
    if (!overlays.isEmpty()) {
      page.paragraph("Played with these house rules: " + Spelling.list(overlays, "and") + ".");
    }
    page.bullets(
        "Changed for this game",
        text.settings().stream().filter(this::isChanged).map(words::stated).toList());
    if (sections.stream().flatMap(one -> one.elements().stream()).anyMatch(this::takesSides)) {
      page.paragraph(
          "Gains are blue, with a solid bar or an arrow up. Losses are orange, with a broken bar or an arrow down.");
    }
    return page.build().opening();
  }

  /** By the user, or by an overlay if it is a rule and not a guess. */
  private boolean isChanged(Setting setting) {
    boolean overlaid =
        game.book().pack().layers().stream()
            .filter(ParsedPack.Layer::overlay)
            .flatMap(layer -> layer.files().stream())
            .anyMatch(file -> file.source().equals(setting.span().file()));
    return !text.omitted().contains(setting.name())
        && (setting.changed() || (overlaid && !setting.assumed()));
  }

  private boolean takesSides(Element element) {
    if (!(element instanceof Element.Table table)) {
      return false;
    }
    TextTable cells = table.cells();
    int columns = cells.headings().size();
    return IntStream.range(0, cells.rows().size() * columns)
        .mapToObj(at -> cells.shadeAt(at / columns, at % columns))
        .anyMatch(shade -> shade.filter(one -> one.favour() != Favour.NEITHER).isPresent());
  }

  /** A paragraph that quotes code is meant for the designer. */
  private static List<String> forPlayers(List<String> paragraphs) {
    return paragraphs.stream().filter(paragraph -> !paragraph.contains("`")).toList();
  }

  /**
   * The {@code lookup} views or, in a pack with neither those nor sections, the views of each
   * exactly solved scenario.
   */
  private List<View> views() {
    Outline outline = game.outline();
    List<View> marked =
        outline.views().stream().filter(view -> view.style() == View.Style.LOOKUP).toList();
    if (!marked.isEmpty() || !text.sections().isEmpty()) {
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

  private static boolean isSolvable(Setup setup) {
    return Runner.solve(setup, setup.program(), RunOptions.automatic(1)).isPresent();
  }

  /** The strategy cards of a scenario that has choices and can be solved. */
  private void addCards(DocumentBuilder page, Scenario scenario) {
    Setup setup = game.setupAmongOthers(scenario.name(), settings);
    List<StrategyCard> cards = Advice.cards(setup);
    Optional<String> cryptic = cards.stream().flatMap(PrintedCard::crypticNames).findFirst();
    cryptic.ifPresent(
        name ->
            gaps.add(
                Diagnostic.warning(
                        scenario.span(),
                        "the handout leaves out the card for `"
                            + scenario.name()
                            + "`, since players won't know what `"
                            + name
                            + "` is")
                    .help("give that variable a longer name")));
    if (cards.isEmpty() || cryptic.isPresent()) {
      return;
    }
    String title =
        scenario.title().isEmpty() ? Spelling.inWords(scenario.name()) : scenario.title();
    page.section("How to play well" + (game.outline().scenarios().size() > 1 ? ": " + title : ""));
    Program program = setup.program();
    List<Setting> read =
        program.settings().stream()
            .filter(one -> one.kind() != Setting.Kind.PLAY)
            .filter(
                one ->
                    one.kind() == Setting.Kind.INPUT || program.settingsRead().contains(one.name()))
            .toList();
    page.paragraph(new SettingWords(text.glossary(), scenario.name()).assumed(read));
    Goal goal = Objects.requireNonNull(program.goal());
    for (StrategyCard card : cards) {
      new PrintedCard(card, goal, cards.size() > 1).elements().forEach(page::add);
    }
  }

  /** The readings that a group may play differently, and what no grid had room to state. */
  private void addRulings(DocumentBuilder page) {
    TextTable rulings = new TextTable().words("Where the rules are unclear", "Played as");
    TextTable others = new TextTable().words("The odds also assume", "");
    for (Setting setting : text.settings()) {
      List<String> row = List.of(words.heading(setting), words.value(setting, setting.value()));
      boolean ruling = setting.kind() == Setting.Kind.RULING;
      if (ruling && !text.omitted().contains(setting.name())) {
        rulings.row(row);
      } else if (grids.unstated().contains(setting.name())) {
        others.row(row);
      }
    }
    page.section("Rulings and assumptions").table(rulings).table(others);
    page.bullets("About the odds", forPlayers(game.outline().caveatsOf(grids.scenarios())));
  }
}
