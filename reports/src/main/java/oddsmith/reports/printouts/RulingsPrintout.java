package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.rulings.Conclusion;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.CheckShifts;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/**
 * What {@code rulings} prints.
 *
 * @param all whether people are shown every conclusion and setting
 */
public record RulingsPrintout(Rulings rulings, List<String> caveats, Focus focus, boolean all)
    implements Printout {
  private static final int MOST_NAMED = 3;

  /** Up to this many conclusions are listed, whatever they say. */
  private static final int FEW = 12;

  private ComparisonPrintout asComparison() {
    ComparisonResult comparison = rulings.comparison();
    return new ComparisonPrintout(
        comparison, caveats, focus, new CheckShifts(comparison, List.of(), List.of()), all);
  }

  @Override
  public Document document() {
    DocumentBuilder page =
        Answer.of(rulings, focus)
            .addTo(Document.titled(Labels.heading(rulings.comparison().base())));
    if (!rulings.comparison().variants().isEmpty()) {
      page.section("Other readings, one at a time, largest effect first").table(ranking());
    }
    List<Conclusion> listed = rulings.conclusions().stream().filter(this::isListed).toList();
    int rest = rulings.conclusions().size() - listed.size();
    List<String> firm = new ArrayList<>();
    List<String> shaky = new ArrayList<>();
    for (Conclusion one : listed) {
      if (one.holdsUnderEveryReading()) {
        firm.add(one.claim());
      } else {
        shaky.add(
            one.claim()
                + under("; not so under ", one.overturnedBy())
                + under("; too close to call under ", one.unsureUnder()));
      }
    }
    page.bullets("These depend on a reading, or may:", shaky)
        .bullets("These hold under every reading:", firm)
        .bullets(
            "These sampled expectations have settings of their own, so they weren't tried:",
            rulings.notTried())
        .paragraph(under("Rulings that this scenario doesn't use: ", rulings.unused()));
    page.paragraph(
        rest == 0
            ? ""
            : "No reading surely overturns the "
                + Spelling.counted(rest, "other conclusion")
                + ", which --all lists.");
    List<Difference> shown =
        rulings.comparison().variants().stream().flatMap(one -> one.biggest().stream()).toList();
    return asComparison().closing(page, shown, shown.size());
  }

  /** Of many, only those about the pack's checks, and those that a reading overturns. */
  private boolean isListed(Conclusion one) {
    return all
        || focus.named()
        || rulings.conclusions().size() <= FEW
        || !one.overturnedBy().isEmpty()
        || focus.checks().stream()
            .anyMatch(check -> one.claim().startsWith("\"" + check.label() + "\""));
  }

  private String under(String lead, List<String> names) {
    return names.isEmpty() ? "" : lead + Labels.some(names, all ? names.size() : MOST_NAMED);
  }

  private TextTable ranking() {
    TextTable table =
        new TextTable()
            .words("Reading")
            .figures("Moves")
            .words("Most of all")
            .figures("By")
            .words("Verdict");
    for (Variant variant : rulings.comparison().variants()) {
      long moved = variant.differences().stream().filter(Difference::moves).count();
      String count = moved + " of " + variant.differences().size();
      Optional<Difference> biggest = variant.biggest().filter(one -> one.change().value() != 0);
      if (biggest.isPresent()) {
        table.row(
            variant.name(),
            count,
            Labels.typedName(biggest.get().metric()),
            NumberText.change(biggest.get()),
            Labels.verdict(biggest.get()));
      } else {
        boolean sure = variant.untouched() || variant.run().isExact();
        table.row(variant.name(), count, "", "0", sure ? "no effect" : "no effect in these trials");
      }
    }
    return table;
  }

  @Override
  public Iterable<List<Object>> rows() {
    return asComparison().rows();
  }

  @Override
  public Record json() {
    return new RulingsJson(
        asComparison().json(),
        rulings.conclusions().stream().map(ConclusionJson::new).toList(),
        rulings.unused());
  }

  /** A comparison's keys, and two more. */
  private record RulingsJson(
      Record comparison, List<ConclusionJson> conclusions, List<String> unused) {}

  private record ConclusionJson(
      String claim, boolean holds, List<String> overturnedBy, List<String> unsureUnder) {
    ConclusionJson(Conclusion one) {
      this(one.claim(), one.holdsUnderEveryReading(), one.overturnedBy(), one.unsureUnder());
    }
  }
}
