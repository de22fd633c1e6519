package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.rulings.Conclusion;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.Element;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/**
 * What a result comes to. Its sentences call a difference sure only on a test that allows for all
 * the figures that might have been picked instead.
 *
 * @param picture null where there is nothing to draw
 */
public record Answer(List<String> sentences, @Nullable Sketch picture) {
  public Answer {
    sentences =
        sentences.stream()
            .filter(one -> !one.isEmpty())
            .map(Labels::opening)
            .map(Labels::sentence)
            .toList();
  }

  public static Answer of(Run run, Focus focus) {
    return RunAnswer.of(run, focus);
  }

  public static Answer of(Sweep sweep, Focus focus) {
    return SweepAnswer.of(sweep, focus);
  }

  public static Answer of(ComparisonResult comparison, Focus focus, CheckShifts checks) {
    ChangeAnswer answer = new ChangeAnswer(comparison, focus);
    if (comparison.variants().size() != 1) {
      return answer.ofAll("change", checks.sentence(new VariantNames(comparison)));
    }
    Variant only = comparison.variants().get(0);
    return answer.ofOne(only, new VariantNames(comparison).inProse(only), checks.sentence(only));
  }

  /** For one change of a comparison, under a name that can follow "with". */
  public static Answer of(
      ComparisonResult comparison, Variant variant, String name, Focus focus, CheckShifts checks) {
    return new ChangeAnswer(comparison, focus).ofOne(variant, name, checks.sentence(variant));
  }

  public static Answer of(Rulings rulings, Focus focus) {
    if (rulings.comparison().variants().isEmpty()) {
      return new Answer(List.of("This scenario rests on no ruling that has another reading"), null);
    }
    return new ChangeAnswer(rulings.comparison(), focus)
        .ofAll("other reading", tally(rulings.conclusions()));
  }

  private static String tally(List<Conclusion> conclusions) {
    long firm = conclusions.stream().filter(Conclusion::holdsUnderEveryReading).count();
    long overturned = conclusions.stream().filter(one -> !one.overturnedBy().isEmpty()).count();
    long open = conclusions.size() - firm - overturned;
    List<String> parts = new ArrayList<>();
    if (overturned > 0) {
      parts.add(overturned + (overturned == 1 ? " depends" : " depend") + " on a reading");
    }
    if (firm > 0) {
      parts.add(firm + (firm == 1 ? " holds" : " hold") + " under every reading");
    }
    if (open > 0) {
      parts.add(open + (open == 1 ? " needs" : " need") + " more trials");
    }
    return parts.isEmpty()
        ? ""
        : "Of "
            + Spelling.counted(conclusions.size(), "conclusion")
            + ", "
            + Spelling.list(parts, "and");
  }

  public String text() {
    return String.join(" ", sentences);
  }

  /** Adds the sentences, and the picture in characters, to a printout. */
  public DocumentBuilder addTo(DocumentBuilder printout) {
    printout.paragraph(text());
    return picture == null ? printout : printout.add(picture.inText());
  }

  /** The sentences and the picture as a chart, for the top of a page about these runs. */
  public List<Element> onPage(List<Run> runs, String subtitle, String attribution) {
    Element words = new Element.Paragraph(text());
    return picture == null
        ? List.of(words)
        : List.of(words, picture.exhibit(runs, subtitle, attribution));
  }
}
