package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import oddsmith.engine.program.Outline;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.Comparison;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.rulings.Conclusion;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.reports.document.Block;
import oddsmith.reports.document.Document;
import oddsmith.reports.document.Exhibit;
import oddsmith.reports.document.Finding;
import oddsmith.reports.document.Section;
import oddsmith.reports.tables.Words;
import oddsmith.reports.views.Wording;

/** What some changes to the rules do, or how much each unclear rule matters. */
public final class ComparisonReport {
  private static final int MOST_NAMED = 3;

  private final Outline outline;
  private final Comparison comparison;
  private final List<Run> runs;

  private ComparisonReport(Outline outline, Comparison comparison) {
    this.outline = outline;
    this.comparison = comparison;
    runs =
        Stream.concat(
                Stream.of(comparison.base()),
                comparison.variants().stream().map(Comparison.Variant::run))
            .toList();
  }

  public static Document of(Outline outline, Comparison comparison, String command) {
    return new ComparisonReport(outline, comparison)
        .document("Comparison", "change", variant -> true, List.of(), command);
  }

  public static Document of(Outline outline, Rulings rulings, String command) {
    List<Block> conclusions = new ArrayList<>();
    List<String> claims = rulings.conclusions().stream().map(ComparisonReport::fate).toList();
    if (!claims.isEmpty()) {
      conclusions.add(new Block.Points("Which conclusions depend on a ruling", claims));
    }
    if (!rulings.notTried().isEmpty()) {
      conclusions.add(
          new Block.Paragraph(
              "These checks have settings of their own and weren't tried: "
                  + Spelling.list(rulings.notTried(), "and")
                  + "."));
    }
    return new ComparisonReport(outline, rulings.comparison())
        .document(
            "Rulings by effect", "other reading", ComparisonReport::matters, conclusions, command);
  }

  private static String fate(Conclusion conclusion) {
    return Words.sentence(Words.opening(conclusion.claim()))
        + (conclusion.holdsUnderEveryReading() ? " This holds under every reading." : "")
        + (conclusion.overturnedBy().isEmpty()
            ? ""
            : " Overturned by " + Spelling.list(conclusion.overturnedBy(), "and") + ".")
        + (conclusion.unsureUnder().isEmpty()
            ? ""
            : " Too close to call under " + Spelling.list(conclusion.unsureUnder(), "and") + ".");
  }

  private static boolean matters(Comparison.Variant variant) {
    return variant.differences().stream().anyMatch(Difference::moves)
        || !variant.onlyBefore().isEmpty()
        || !variant.onlyAfter().isEmpty();
  }

  private Document document(
      String kind,
      String noun,
      Predicate<Comparison.Variant> detailed,
      List<Block> more,
      String command) {
    List<Comparison.Variant> variants = comparison.variants();

    List<Block> findings = new ArrayList<>();
    findings.add(new Block.Paragraph(opening(noun)));
    List<Section> details = new ArrayList<>();
    List<Exhibit> ranking = Changes.ranking(comparison, Words.opening(noun), Wording.method(runs));
    if (!ranking.isEmpty()) {
      details.add(new Section("ranking", "Largest effects first", List.copyOf(ranking)));
    }
    for (Comparison.Variant variant : variants.stream().filter(detailed).toList()) {
      String name = Changes.name(variant);
      List<Exhibit> exhibits = Changes.beforeAndAfter(comparison.base(), variant);
      List<Block> blocks = new ArrayList<>(exhibits);
      blocks.add(
          new Block.Table("Every figure, with its verdict", Changes.verdicts(variant), true));
      details.add(new Section(variant.name(), name, blocks));
      findings.add(
          new Finding(
              matters(variant) ? Finding.Tone.CHANGE : Finding.Tone.NOTE,
              name,
              effect(variant),
              exhibits.isEmpty() ? null : exhibits.get(0)));
    }
    findings.addAll(more);
    findings.addAll(Provenance.warnings(outline, runs));

    List<Section> sections =
        new ArrayList<>(List.of(new Section("findings", "Findings", findings)));
    sections.addAll(details);
    sections.addAll(Provenance.sections(List.of(comparison.base()), runs, command));
    return new Document(outline.title(), kind, List.of(), sections);
  }

  private String opening(String noun) {
    int tried = comparison.variants().size();
    long moving = comparison.variants().stream().filter(ComparisonReport::matters).count();
    String inputs = Highlights.inputs(comparison.base());
    String subject =
        "“"
            + Wording.title(comparison.base())
            + "”"
            + (inputs.isEmpty() ? "" : ", with " + inputs + ",");
    if (tried == 0) {
      return subject + " has no " + noun + " to try.";
    }
    String which =
        moving == 0
            ? "None surely moves"
            : moving == tried
                ? (tried == 1 ? "It moves" : "Each moves")
                : moving + (moving == 1 ? " surely moves" : " surely move");
    return subject
        + " was tried under "
        + Spelling.counted(tried, noun)
        + ". "
        + which
        + " the results.";
  }

  private static String effect(Comparison.Variant variant) {
    List<Difference> moved = variant.differences().stream().filter(Difference::moves).toList();
    long open =
        variant.differences().stream()
            .filter(d -> d.verdict() == Difference.Call.TOO_CLOSE_TO_CALL)
            .count();
    List<String> sentences = new ArrayList<>();
    if (variant.untouched()) {
      sentences.add("It leaves this scenario's rules as they were.");
    } else {
      sentences.add(
          moved.isEmpty()
              ? "No figure surely moves."
              : "It moves "
                  + moved.size()
                  + " of "
                  + Spelling.counted(variant.differences().size(), "figure")
                  + ".");
    }
    for (Difference one : moved.subList(0, Math.min(MOST_NAMED, moved.size()))) {
      sentences.add(
          Wording.metricInProse(one.metric())
              + (one.change().value() > 0 ? " rises" : " falls")
              + " from "
              + Words.marked(one.before())
              + " to "
              + Words.marked(one.after())
              + ".");
    }
    if (open > 0) {
      sentences.add(
          Spelling.counted(open, "figure") + (open == 1 ? " is" : " are") + " too close to call.");
    }
    if (!variant.onlyBefore().isEmpty()) {
      sentences.add("Only before the change: " + Spelling.list(variant.onlyBefore(), "and") + ".");
    }
    if (!variant.onlyAfter().isEmpty()) {
      sentences.add("Only after it: " + Spelling.list(variant.onlyAfter(), "and") + ".");
    }
    return String.join(" ", sentences);
  }
}
