package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.CardLine;
import oddsmith.experiments.advice.ChoiceReview;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.advice.StrategyCard;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.advice.AdviceText;
import oddsmith.reports.advice.CardText;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** What the command that advises prints. */
public record AdvicePrintout(Advice advice, boolean all) implements Printout {
  /** With everything shown. */
  public AdvicePrintout(Advice advice) {
    this(advice, true);
  }

  @Override
  public Document document() {
    AdviceText text = new AdviceText(advice);
    Run run = advice.skill().pairings().get(0).run();
    DocumentBuilder page = Document.titled(Labels.heading(run));
    page.paragraph(text.ladder()).paragraph(text.method(), Labels.typedSettings(run, List.of()));
    page.section(AdviceText.SKILL)
        .paragraph(text.quantity() + ":")
        .table(text.skillTable())
        .paragraph(text.skillMethod());
    page.section(AdviceText.HABIT);
    text.habit().forEach(page::add);
    page.section(AdviceText.EMPTY_CHOICES).add(text.remarkList());
    if (!advice.cards().isEmpty()) {
      page.section(AdviceText.CARD);
      text.cards().forEach(card -> card.elements().forEach(page::add));
    }
    return SmallPrint.end(page, run, List.of(), advice.setup().caveats(), all);
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "finding", "seat", "choice", "when", "option", "plays", "against", "value", "low",
            "high", "method"));
    Integer first = advice.skill().seat();
    for (SkillTable.Pairing one : advice.skill().pairings()) {
      String seat = first == null ? "" : advice.skill().figure().keyValue().orElseThrow().written();
      String against = first == null ? "" : one.others().written();
      rows.add(row(one.mean(), "skill", seat, "", "", "", one.own().written(), against));
    }
    advice.choices().forEach(choice -> addChoice(rows, choice));
    advice.unmet().forEach(one -> rows.add(row(null, "not met", "", one.label())));
    for (StrategyCard card : advice.cards()) {
      String seat = seat(card.lines().keySet().iterator().next(), card.seat());
      card.lines()
          .forEach(
              (decision, lines) -> {
                for (CardLine line : lines) {
                  String when = CardText.when(line, lines.size() > 1);
                  rows.add(
                      row(
                          null,
                          "card line",
                          seat,
                          decision.label(),
                          when,
                          CardText.move(line.move(), decision)));
                }
              });
      rows.add(row(card.mean(), "card", seat));
    }
    return rows;
  }

  private void addChoice(List<List<Object>> rows, ChoiceReview choice) {
    String seat = seat(choice.decision(), choice.seat());
    String label = choice.decision().label();
    rows.add(row(choice.timesAGame(), "times a game", seat, label));
    rows.add(row(choice.outplayed(), "habit wrong", seat, label));
    rows.add(row(choice.habitEdge(), "habit edge", seat, label));
    if (choice.habitLoss() != null) {
      rows.add(row(choice.habitLoss(), "habit loss", seat, label));
    }
    for (ChoiceReview.Mistake one : choice.mistakes()) {
      String when = CardText.when(one.better(), false);
      String move = CardText.move(one.better().move(), choice.decision());
      rows.add(row(one.gain(), "mistake gain", seat, label, when, move));
      rows.add(row(one.timesAGame(), "mistake times", seat, label, when, move));
    }
    String poor = advice.isSolved() ? "never right" : "worse where tried";
    choice.neverRight().forEach(one -> rows.add(row(null, poor, seat, label, "", one.label())));
    choice
        .neverNeeded()
        .forEach(one -> rows.add(row(null, "never needed", seat, label, "", one.label())));
    choice
        .alwaysRight()
        .forEach(one -> rows.add(row(null, "always right", seat, label, "", one.label())));
    if (choice.indifferent()) {
      rows.add(row(null, advice.isSolved() ? "all tie" : "none shown worse", seat, label));
    }
  }

  private static String seat(Decision decision, int seat) {
    return new Datum(decision.seatType(), seat).written();
  }

  private List<Object> row(@Nullable IntervalEstimate figure, String... words) {
    List<Object> row = new ArrayList<>(List.of(words));
    row.addAll(Collections.nCopies(7 - words.length, ""));
    row.addAll(
        figure == null
            ? List.of("", "", "")
            : List.of(figure.value(), figure.low(), figure.high()));
    row.add((figure == null ? advice.isSolved() : figure.exact()) ? "exact" : "sampled");
    return row;
  }

  @Override
  public Record json() {
    return AdviceJson.of(advice);
  }
}
