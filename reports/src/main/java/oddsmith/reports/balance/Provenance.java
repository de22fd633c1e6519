package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import oddsmith.engine.Version;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Run;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.views.SettingsSummary;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.SelectionText;

/**
 * What a document rests on, and how to make it again.
 *
 * @param bases the runs whose settings the document lists
 * @param runs every run behind it
 */
record Provenance(Outline outline, List<Run> bases, List<Run> runs, String command) {
  /** The findings with their warnings, then the details, then the closing sections. */
  Document document(
      String kind, List<String> about, List<Element> findings, List<Section> details) {
    List<Element> first = new ArrayList<>(findings);
    first.addAll(
        warnings(
            !findings.isEmpty() && findings.get(0) instanceof Element.Paragraph answer
                ? String.join(" ", answer.lines())
                : ""));
    List<Section> sections = new ArrayList<>(List.of(new Section("findings", "Findings", first)));
    if (!about.isEmpty()) {
      sections.add(
          new Section(
              "about",
              "About the game",
              about.stream().<Element>map(Element.Paragraph::new).toList()));
    }
    sections.addAll(details);
    sections.addAll(List.of(settings(), reproducing()));

    return new Document(outline.title(), kind, List.of(), sections);
  }

  /** What a reader must know before trusting the findings. */
  private List<Element> warnings(String opening) {
    List<Element> elements = new ArrayList<>();
    bases.stream()
        .map(run -> SelectionText.condition(run.answers().asked()))
        .filter(text -> !text.isEmpty() && !opening.contains(text))
        .distinct()
        .forEach(text -> elements.add(new Element.Paragraph(text)));
    Map<String, List<Run>> byScenario =
        bases.stream()
            .collect(Collectors.groupingBy(Labels::title, LinkedHashMap::new, Collectors.toList()));
    List<String> played = new ArrayList<>();
    byScenario.forEach(
        (title, own) -> {
          if (!Labels.played(own).isEmpty()) {
            played.add((byScenario.size() > 1 ? "In “" + title + "”: " : "") + Labels.played(own));
          }
        });
    if (!played.isEmpty()) {
      elements.add(
          new Element.Bullets("How the seats play, unless a chart says otherwise", played));
    }
    long guesses =
        runs.stream()
            .flatMap(run -> run.assumptions().stream())
            .map(Setting::name)
            .distinct()
            .count();
    if (guesses > 0) {
      elements.add(
          new Element.Paragraph(
              "These results rest on "
                  + Spelling.counted(guesses, "assumption")
                  + " that the rules themselves don't make. See “Rulings and assumptions”."));
    }
    List<String> unsettled =
        runs.stream()
            .flatMap(run -> run.unsettled().stream())
            .distinct()
            .map(name -> Formulas.figure(name, runs))
            .toList();
    if (!unsettled.isEmpty()) {
      elements.add(
          new Element.Paragraph(
              "The trials ran out before these reached the precision asked for: "
                  + Spelling.list(unsettled, "and")
                  + "."));
    }
    List<String> caveats =
        outline.caveatsOf(runs.stream().map(Run::scenario).collect(Collectors.toSet()));
    if (!caveats.isEmpty()) {
      elements.add(new Element.Bullets("What the model leaves out", caveats));
    }
    return elements;
  }

  private Section settings() {
    List<Setting> used = SettingsSummary.of(bases, runs);
    List<Element> elements = new ArrayList<>();
    table(elements, "Assumptions: the modeller's own guesses", used, Setting::assumed, false);
    table(
        elements,
        "Rulings: where the rules can be read in more than one way",
        used,
        s -> !s.assumed() && s.kind() == Setting.Kind.RULING,
        false);
    if (elements.isEmpty()) {
      elements.add(new Element.Paragraph("No ruling or assumption is taken for granted here."));
    }
    table(
        elements,
        "The numbers that the rules use",
        used,
        s -> !s.assumed() && s.kind() == Setting.Kind.PARAM,
        true);
    return new Section("rulings", "Rulings and assumptions", elements);
  }

  private static void table(
      List<Element> elements,
      String title,
      Collection<Setting> settings,
      Predicate<Setting> wanted,
      boolean folded) {
    List<Setting> listed = settings.stream().filter(wanted).toList();
    if (!listed.isEmpty()) {
      elements.add(new Element.Table(title, listing(listed), folded));
    }
  }

  private static TextTable listing(List<Setting> settings) {
    return TextTable.ofWords(
        List.of("Setting", "About", "Taken as"),
        settings.stream().map(s -> List.of(s.name(), s.description(), value(s))).toList());
  }

  private static String value(Setting setting) {
    return SettingsSummary.meaning(setting)
        + (setting.changed() ? " – changed from the default" : "");
  }

  private Section reproducing() {
    List<Run> sampled = runs.stream().filter(run -> !run.isExact()).toList();
    String cases =
        Spelling.counted(runs.size(), "case")
            + ", "
            + (sampled.isEmpty()
                ? "solved exactly"
                : Spelling.number(runs.size() - sampled.size()) + " solved exactly");
    List<String> facts = new ArrayList<>();
    facts.add("Worked out: " + cases + ".");
    facts.add("Trials: " + (sampled.isEmpty() ? "none." : Labels.trials(sampled) + "."));
    facts.add("Seed: " + runs.get(0).seed() + ".");
    facts.add("Version: Oddsmith " + Version.NUMBER + ".");
    facts.add("Hash of the rules: " + runs.get(0).pack() + ".");
    return new Section(
        "reproducing",
        "Making this report again",
        List.of(
            new Element.Paragraph(
                "With the same rules and version, this command gives the same page on any machine."),
            new Element.Verbatim(command.lines().toList()),
            new Element.Bullets("How it was made", facts)));
  }

  /** What each input means, under the name that `--set` takes. */
  static TextTable inputTable(Run run) {
    return listing(
        run.settings().stream().filter(one -> one.kind() == Setting.Kind.INPUT).toList());
  }
}
