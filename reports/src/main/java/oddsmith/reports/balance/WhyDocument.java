package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.why.Explanation;
import oddsmith.experiments.why.Probe;
import oddsmith.experiments.why.Refusal;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.why.AssociationText;
import oddsmith.reports.why.GuessText;
import oddsmith.reports.why.LeverText;
import oddsmith.reports.why.WhyCharts;
import oddsmith.reports.why.WhyText;

/** An explanation of a measure as a report: its answer, and a chart for each of its parts. */
public final class WhyDocument {
  private WhyDocument() {}

  /** The command is the line that makes this document again, and the trace one plays a trial. */
  public static Document of(Explanation why, String command, LongFunction<String> trace) {
    WhyText text = new WhyText(why);
    WhyCharts charts = new WhyCharts(why);

    List<Element> moves = new ArrayList<>(charts.tornado().stream().toList());
    paragraph(moves, text.levers().rest(Integer.MAX_VALUE), text.levers().inputs(), LeverText.STEP);
    refusals(moves, why.levers().refused());
    if (!text.levers().everyNudge().rows().isEmpty()) {
      moves.add(new Element.Table("Every nudge", text.levers().everyNudge(), true));
    }

    List<Element> rests = new ArrayList<>(List.of(new Element.Paragraph(text.guesses().lines())));
    charts.swing().ifPresent(rests::add);
    refusals(rests, why.guesses().refused());

    List<Element> goes = new ArrayList<>(charts.associations().stream().toList());
    paragraph(goes, text.associations().summary());
    if (why.associations().isSplit()) {
      goes.add(new Element.Verbatim(text.associations().traces(trace)));
    }

    List<Run> runs = Stream.concat(Stream.of(why.base()), text.probes().map(Probe::run)).toList();
    return new Provenance(why.setup().game().outline(), List.of(why.base()), runs, command)
        .document(
            "Why",
            List.of(),
            List.of(new Element.Paragraph(text.answer()), new Element.Paragraph(text.method())),
            List.of(
                new Section("moves", LeverText.TITLE, moves),
                new Section("rests", GuessText.TITLE, rests),
                new Section("goes", AssociationText.TITLE, goes)));
  }

  private static void paragraph(List<Element> elements, String... lines) {
    elements.add(new Element.Paragraph(Stream.of(lines).filter(one -> !one.isEmpty()).toList()));
  }

  private static void refusals(List<Element> elements, List<Refusal> refused) {
    if (!refused.isEmpty()) {
      elements.add(
          new Element.Bullets(
              "These gave no answer", refused.stream().map(WhyText::refusal).toList()));
    }
  }
}
