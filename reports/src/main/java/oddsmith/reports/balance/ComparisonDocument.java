package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.rulings.Conclusion;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.ChangeAnswer;
import oddsmith.reports.answer.CheckShifts;
import oddsmith.reports.answer.ExpectationMatrix;
import oddsmith.reports.answer.VariantNames;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/** What some changes to the rules do, or how much each unclear rule matters. */
public final class ComparisonDocument {
  private static final int MOST_NAMED = 3;

  /** Of the readings that matter, this many get charts of their own. */
  private static final int MOST_READINGS = 6;

  private final Setup base;
  private final ComparisonResult comparison;
  private final List<Run> runs;
  private final VariantNames sides;
  private final ExpectationMatrix targets;
  private final ChangeExhibits changes;
  private final List<Element> findings = new ArrayList<>();
  private final List<Section> details = new ArrayList<>();

  private ComparisonDocument(Setup base, ComparisonResult comparison, String noun, Answer answer) {
    this.base = base;
    this.comparison = comparison;
    runs = comparison.runs();
    sides = new VariantNames(comparison);
    targets = new ExpectationMatrix(base, runs);
    changes = new ChangeExhibits(comparison, sides, targets);
    Variant only = comparison.variants().size() == 1 ? comparison.variants().get(0) : null;
    findings.addAll(
        answer.onPage(
            runs,
            only == null ? "" : sides.name(only),
            Attribution.ofComparison(base, comparison.base(), only == null ? null : only.run())));
    if (!comparison.variants().isEmpty()) {
      findings.add(new Element.Paragraph(opening(noun)));
    }
    addMeasures();
    section(
        "ranking",
        "Largest effects first",
        attributed(EffectRanking.of(comparison, sides, noun, runs), null));
    section("all", "Side by side", attributed(changes.sideBySide(), null));
  }

  public static Document of(Setup base, ComparisonResult comparison, String command) {
    return of(base, CheckShifts.of(base, comparison), command);
  }

  /** Of the comparison whose checks these are. */
  public static Document of(Setup base, CheckShifts checks, String command) {
    ComparisonResult comparison = checks.comparison();
    Answer answer = Answer.of(comparison, Focus.of(base, comparison.runs()), checks);
    ComparisonDocument writer = new ComparisonDocument(base, comparison, "change", answer);
    writer.addChecks(checks);
    comparison.variants().forEach(writer::add);
    return writer.document("Comparison", command);
  }

  public static Document of(Setup base, Rulings rulings, String command) {
    Answer answer = Answer.of(rulings, Focus.of(base, rulings.comparison().runs()));
    ComparisonDocument writer =
        new ComparisonDocument(base, rulings.comparison(), "other reading", answer);
    List<ComparisonResult.Variant> mattering =
        rulings.comparison().variants().stream().filter(ComparisonDocument::matters).toList();
    Set<String> overturning =
        rulings.conclusions().stream()
            .flatMap(one -> one.overturnedBy().stream())
            .collect(Collectors.toSet());
    List<ComparisonResult.Variant> charted =
        mattering.stream()
            .sorted(Comparator.comparing(variant -> !overturning.contains(variant.name())))
            .limit(MOST_READINGS)
            .toList();
    charted.forEach(writer::add);
    List<String> others =
        mattering.stream()
            .filter(variant -> !charted.contains(variant))
            .map(writer::quoted)
            .toList();
    if (!others.isEmpty()) {
      writer.findings.add(
          new Element.Paragraph(
              "Something also moves under " + Spelling.list(others, "and") + "."));
    }
    writer.conclude("These depend on a reading", rulings, one -> !one.overturnedBy().isEmpty());
    writer.conclude("These hold under every reading", rulings, Conclusion::holdsUnderEveryReading);
    writer.conclude(
        "These need more trials",
        rulings,
        one -> one.overturnedBy().isEmpty() && !one.holdsUnderEveryReading());
    writer.points("These checks have settings of their own, and weren't tried", rulings.notTried());
    return writer.document("Rulings by effect", command);
  }

  private void addMeasures() {
    TextTable table =
        new TextTable()
            .words("Change", "Measure")
            .figures("Before", "After", "Difference")
            .words("Verdict");
    for (ComparisonResult.Variant variant : comparison.variants()) {
      for (Difference one : variant.measures()) {
        table.row(
            sides.name(variant),
            Labels.metric(one.metric()),
            NumberText.compact(one.before()),
            NumberText.compact(one.after()),
            NumberText.change(one),
            Labels.verdict(one));
      }
    }
    if (!table.rows().isEmpty()) {
      findings.add(new Element.Table("The measures asked for", table, false));
    }
  }

  private List<Exhibit> attributed(List<Exhibit> exhibits, @Nullable Run after) {
    String text = Attribution.ofComparison(base, comparison.base(), after);
    return exhibits.stream().map(one -> one.withPlot(one.plot().withAttribution(text))).toList();
  }

  private void section(String name, String title, List<? extends Element> elements) {
    if (!elements.isEmpty()) {
      details.add(new Section(name, title, List.copyOf(elements)));
    }
  }

  private void points(String title, List<String> points) {
    if (!points.isEmpty()) {
      findings.add(new Element.Bullets(title, points));
    }
  }

  private String quoted(ComparisonResult.Variant variant) {
    return "“" + sides.name(variant) + "”";
  }

  private void conclude(String title, Rulings rulings, Predicate<Conclusion> wanted) {
    points(title, rulings.conclusions().stream().filter(wanted).map(this::fate).toList());
  }

  private String fate(Conclusion conclusion) {
    return Labels.sentence(conclusion.claim().replaceFirst("^\"(.*)\"", "“$1”"))
        + under(" Not so under ", conclusion.overturnedBy())
        + under(" Too close to call under ", conclusion.unsureUnder());
  }

  private String under(String lead, List<String> readings) {
    List<String> names =
        readings.stream()
            .map(typed -> typed.contains("=") ? "“" + sides.name(typed) + "”" : typed)
            .toList();
    return names.isEmpty() ? "" : lead + Labels.some(names, MOST_NAMED) + ".";
  }

  private static boolean matters(ComparisonResult.Variant variant) {
    return variant.differences().stream().anyMatch(Difference::moves)
        || !variant.onlyBefore().isEmpty()
        || !variant.onlyAfter().isEmpty();
  }

  /** Adds a finding for each check whose verdict changes, or that still fails. */
  private void addChecks(CheckShifts checks) {
    List<String> names =
        Stream.concat(Stream.of(VariantNames.BASE), comparison.variants().stream().map(sides::name))
            .toList();
    details.addAll(0, targets.section("Tried", names));
    List<Finding> news = new ArrayList<>();
    for (Variant variant : comparison.variants()) {
      for (CheckShifts.Shift one : checks.pairs(variant)) {
        Finding.Tone tone = one.after().tone();
        if (tone != one.before().tone() || tone == Finding.Tone.FAIL) {
          news.add(
              new Finding(
                  tone, "With " + quoted(variant) + ", " + one.headline(), one.detail(), null));
        }
      }
    }
    news.sort(Comparator.comparing(Finding::tone));
    findings.addAll(news);
    points("These checks need trials of their own, and weren't tried", checks.notTried());
  }

  private void add(ComparisonResult.Variant variant) {
    String name = sides.name(variant);
    List<Exhibit> exhibits = attributed(changes.beforeAndAfter(variant), variant.run());
    List<Element> elements = new ArrayList<>(exhibits);
    elements.add(
        new Element.Table(
            "Every figure, with its verdict", ChangeExhibits.verdicts(variant), true));
    section(name, name, elements);
    findings.add(
        new Finding(
            matters(variant) ? Finding.Tone.CHANGE : Finding.Tone.STILL,
            name,
            effect(variant),
            exhibits.isEmpty() ? null : exhibits.get(0)));
  }

  private Document document(String kind, String command) {
    return new Provenance(base.game().outline(), List.of(comparison.base()), runs, command)
        .document(kind, List.of(), findings, details);
  }

  private String opening(String noun) {
    int tried = comparison.variants().size();
    long moving = comparison.variants().stream().filter(ComparisonDocument::matters).count();
    String inputs = Highlights.inputs(comparison.base());
    String subject =
        "“"
            + Labels.title(comparison.base())
            + "”"
            + (inputs.isEmpty() ? "" : ", with " + inputs + ",");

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

  private String effect(ComparisonResult.Variant variant) {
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
    ChangeAnswer.movers(variant).stream()
        .limit(MOST_NAMED)
        .forEach(
            one ->
                sentences.add(
                    Labels.metricInProse(one.metric())
                        + (one.change().value() > 0 ? " rises" : " falls")
                        + " from "
                        + NumberText.marked(one.before())
                        + " to "
                        + NumberText.marked(one.after())
                        + "."));
    if (open > 0) {
      sentences.add("It is too close to call for " + Spelling.counted(open, "figure") + ".");
    }
    if (!variant.onlyBefore().isEmpty()) {
      sentences.add("Only before the change: " + figures(variant.onlyBefore()) + ".");
    }
    if (!variant.onlyAfter().isEmpty()) {
      sentences.add("Only after it: " + figures(variant.onlyAfter()) + ".");
    }
    return String.join(" ", sentences);
  }

  private String figures(List<String> names) {
    return Labels.some(
        names.stream().map(name -> "“" + Formulas.figure(name, runs) + "”").toList(), MOST_NAMED);
  }
}
