package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.why.Associations.Association;
import oddsmith.experiments.why.Explanation;
import oddsmith.experiments.why.Probe;
import oddsmith.experiments.why.Refusal;
import oddsmith.experiments.why.Turn;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.why.AssociationText;
import oddsmith.reports.why.GuessText;
import oddsmith.reports.why.LeverText;
import oddsmith.reports.why.WhyText;
import oddsmith.reports.wording.Labels;

/**
 * What {@code why} prints. Its text fits a screen, and the other formats have everything.
 *
 * @param trace gives the command that plays a trial
 */
public record WhyPrintout(Explanation why, LongFunction<String> trace, boolean all)
    implements Printout {
  private static final int MOST_LEVERS = 8;
  private static final int MOST_ASSOCIATIONS = 5;
  private static final int MOST_REFUSALS = 3;
  private static final int MOST_CAVEATS = 2;

  /** With everything shown. */
  public WhyPrintout(Explanation why) {
    this(why, why::traceCommand, true);
  }

  @Override
  public Document document() {
    WhyText text = new WhyText(why);
    Run base = why.base();
    int levers = all ? Integer.MAX_VALUE : MOST_LEVERS;
    DocumentBuilder page =
        Document.titled(Labels.heading(base)).paragraph(text.answer().toArray(String[]::new));
    page.section(LeverText.TITLE)
        .table(text.levers().ranking(levers))
        .paragraph(text.levers().rest(levers), text.levers().inputs(), LeverText.STEP)
        .bullets("These gave no answer:", refusals(why.levers().refused()));
    page.section(GuessText.TITLE)
        .paragraph(text.guesses().lines().toArray(String[]::new))
        .bullets("These gave no answer:", refusals(why.guesses().refused()));
    page.section(AssociationText.TITLE)
        .table(text.associations().table(MOST_ASSOCIATIONS))
        .paragraph(text.associations().summary())
        .verbatim(text.associations().traces(trace));
    List<String> overlays = Attribution.overlays(why.setup().game());
    page.paragraph(
        text.method(),
        Labels.unsettled(base),
        base.lineup().sentence(),
        overlays.isEmpty() ? "" : "With " + Spelling.list(overlays, "and") + ".",
        Labels.typedSettings(base, List.of()));
    List<String> caveats = why.setup().caveats();
    if (!all && caveats.size() > MOST_CAVEATS) {
      caveats = List.of("The pack gives " + caveats.size() + ", which --all lists.");
    }
    return SmallPrint.end(page, base, List.of(), caveats, all);
  }

  private static List<String> refusals(List<Refusal> refused) {
    List<String> lines =
        new ArrayList<>(refused.stream().limit(MOST_REFUSALS).map(WhyText::refusal).toList());
    if (refused.size() > MOST_REFUSALS) {
      lines.add("and " + (refused.size() - MOST_REFUSALS) + " more, which the other formats list");
    }
    return lines;
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows =
        Csv.headed(
            "finding,name,setting_value,before,after,difference,low,high,verdict,method,trials");
    IntervalEstimate value = why.value();
    Run base = why.base();
    rows.add(
        List.of(
            "measure",
            why.measure().written(),
            "",
            "",
            value.value(),
            "",
            value.low(),
            value.high(),
            "",
            Labels.methodName(base),
            base.trials()));
    why.levers().rules().forEach(probe -> rows.add(row("lever", probe)));
    why.levers().inputs().forEach(probe -> rows.add(row("input", probe)));
    why.guesses().shown().forEach(probe -> rows.add(row("guesses", probe)));
    for (Refusal one : why.refused()) {
      List<Object> row = named("no answer", one.turns());
      row.addAll(List.of("", "", "", "", "", one.reason(), "", ""));
      rows.add(row);
    }
    why.associations().found().forEach(one -> rows.add(row(one)));
    return PlayedColumn.added(rows, row -> base.lineup());
  }

  private static List<Object> named(String finding, List<Turn> turns) {
    return new ArrayList<>(
        turns.size() == 1
            ? List.of(finding, turns.get(0).dial().name(), turns.get(0).value().plain())
            : List.of(finding, String.join(",", turns.stream().map(Turn::written).toList()), ""));
  }

  private static List<Object> row(String finding, Probe probe) {
    List<Object> row = named(finding, probe.turns());
    IntervalEstimate change = probe.change();
    row.addAll(
        List.of(
            probe.difference().before().value(),
            probe.value().value(),
            change.value(),
            change.low(),
            change.high(),
            probe.difference().verdict().written(),
            Labels.methodName(probe.run()),
            probe.run().trials()));
    return row;
  }

  private List<Object> row(Association one) {
    IntervalEstimate gap = one.difference();
    return List.of(
        "association",
        one.metric().name(),
        "",
        one.low().value(),
        one.high().value(),
        gap.value(),
        gap.low(),
        gap.high(),
        gap.value() > 0 ? "higher" : "lower",
        "sampled",
        why.associations().high().trials() + why.associations().low().trials());
  }

  @Override
  public Record json() {
    return WhyJson.of(why);
  }
}
