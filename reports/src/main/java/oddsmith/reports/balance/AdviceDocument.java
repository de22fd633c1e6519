package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.List;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.results.Run;
import oddsmith.reports.advice.AdviceCharts;
import oddsmith.reports.advice.AdviceText;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;

/** Advice on a scenario's choices as a report, with best play in charts. */
public final class AdviceDocument {
  private AdviceDocument() {}

  /** The command is the line that makes this document again. */
  public static Document of(Advice advice, String command) {
    AdviceText text = new AdviceText(advice);
    AdviceCharts charts = new AdviceCharts(advice);
    Exhibit skill = charts.skill();
    List<Element> findings = new ArrayList<>(List.of(new Element.Paragraph(text.ladder())));
    text.mistakes().stream()
        .limit(1)
        .forEach(one -> findings.add(new Finding(Finding.Tone.NOTE, AdviceText.HABIT, one, null)));

    findings.add(new Element.Paragraph(text.method()));
    List<Section> sections = new ArrayList<>();
    sections.add(new Section("skill", AdviceText.SKILL, List.of(skill)));
    sections.add(new Section("habit", AdviceText.HABIT, text.habit()));
    sections.add(new Section("options", AdviceText.EMPTY_CHOICES, List.of(text.remarkList())));
    List<Element> policies = List.copyOf(charts.policies());
    if (!policies.isEmpty()) {
      sections.add(new Section("policy", "What best play does", policies));
    }
    List<Element> cards = new ArrayList<>();
    text.cards().forEach(card -> cards.addAll(card.elements()));
    if (!cards.isEmpty()) {
      sections.add(new Section("card", AdviceText.CARD, cards));
    }
    List<Run> runs = advice.skill().pairings().stream().map(SkillTable.Pairing::run).toList();
    return new Provenance(advice.setup().game().outline(), runs, runs, command)
        .document("Advice", List.of(), findings, sections);
  }
}
