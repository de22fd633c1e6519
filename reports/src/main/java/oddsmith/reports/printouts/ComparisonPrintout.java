package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.store.Json;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.ChangeAnswer;
import oddsmith.reports.answer.CheckShifts;
import oddsmith.reports.answer.Shortlist;
import oddsmith.reports.answer.Topic;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.printouts.JsonParts.Interval;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import oddsmith.reports.wording.SelectionText;
import org.jspecify.annotations.Nullable;

/**
 * What {@code compare} prints.
 *
 * @param all whether people are shown every figure and setting. JSON and CSV always have them
 */
public record ComparisonPrintout(
    ComparisonResult comparison, List<String> caveats, Focus focus, CheckShifts checks, boolean all)
    implements Printout {
  private static final int MOST_MOVERS = 5;
  private static final int MOST_NAMED = 6;

  /** With everything shown, and no checks. */
  public ComparisonPrintout(ComparisonResult comparison, List<String> caveats) {
    this(comparison, caveats, Focus.NONE, new CheckShifts(comparison, List.of(), List.of()), true);
  }

  @Override
  public Document document() {
    Shortlist shortlist = new Shortlist(comparison.base(), focus, all);
    DocumentBuilder page =
        Answer.of(comparison, focus, checks)
            .addTo(Document.titled(Labels.heading(comparison.base())));
    Set<Difference> shown = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Variant variant : comparison.variants()) {
      page.section("With " + variant.name());
      boolean solvedAlone = variant.run().isExact() && !comparison.base().isExact();
      page.paragraph(
          variant.untouched() ? "This change leaves the scenario's rules just as they were." : "",
          solvedAlone ? "Both sides were solved exactly." : "",
          SelectionText.sentence(variant.run()),
          variant.run().lineup().written().equals(comparison.base().lineup().written())
              ? ""
              : variant.run().lineup().sentence());
      addChecks(page, variant);
      List<Difference> listed = new ArrayList<>(variant.measures());
      variant.differences().stream()
          .filter(one -> isWorthARow(one) && shortlist.isWhole(one.metric().figure().report()))
          .forEach(listed::add);
      List<Difference> movers =
          ChangeAnswer.movers(variant).stream()
              .filter(one -> !shortlist.isWhole(one.metric().figure().report()))
              .limit(MOST_MOVERS)
              .toList();
      page.table(table("Figure", listed)).table(table("Biggest movers", movers));
      shown.addAll(listed);
      shown.addAll(movers);
      TextTable folded = table("Main figures", List.of());
      for (Topic topic : shortlist.foldedFigures()) {
        List<Difference> own = topic.differences(variant);
        if (own.size() > 1) {
          folded.row(topic.typedName(), "", "", "", counted(own));
        } else if (own.size() == 1 && shown.add(own.get(0))) {
          folded.row(row(own.get(0)));
        }
      }
      page.table(folded)
          .paragraph(only("before", variant.onlyBefore()), only("after", variant.onlyAfter()));
    }
    page.bullets(
        "These checks need trials of their own, so they weren't tried:", checks.notTried());
    long figures =
        comparison.variants().stream()
            .flatMap(one -> one.all().stream())
            .filter(one -> isWorthARow(one) || shown.contains(one))
            .count();
    return closing(page, shown, figures);
  }

  private void addChecks(DocumentBuilder page, Variant variant) {
    List<CheckShifts.Shift> shifts = checks.under(variant);
    page.bullets(
        "Balance checks whose verdict changes:",
        shifts.stream().map(one -> one.headline() + ". " + one.detail()).toList());
    List<String> kept = new ArrayList<>();
    for (Verdict verdict : Verdict.values()) {
      long count =
          checks.pairs(variant).stream()
              .filter(one -> !shifts.contains(one) && one.after().result().verdict() == verdict)
              .count();
      if (count > 0) {
        kept.add(count + " " + verdict.written());
      }
    }
    page.paragraph(
        kept.isEmpty()
            ? ""
            : (shifts.isEmpty() ? "No" : "No other")
                + " balance check changes its verdict ("
                + String.join(", ", kept)
                + ").");
  }

  private static TextTable table(String heading, List<Difference> differences) {
    TextTable table =
        new TextTable().words(heading).figures("Before", "After", "Difference").words("Verdict");
    differences.forEach(one -> table.row(row(one)));
    return table;
  }

  private static List<String> row(Difference one) {
    return List.of(
        Labels.typedName(one.metric()),
        NumberText.compact(one.before()),
        NumberText.compact(one.after()),
        NumberText.change(one),
        Labels.verdict(one));
  }

  /** "2 higher, 1 lower, 12 too close to call". */
  private static String counted(List<Difference> family) {
    StringJoiner counts = new StringJoiner(", ");
    for (Difference.Call call : Difference.Call.values()) {
      long count = family.stream().filter(one -> one.verdict() == call).count();
      if (count > 0) {
        counts.add(
            count + (call == Difference.Call.NO_TRIAL_DIFFERED ? " where " : " ") + call.written());
      }
    }
    return counts.toString();
  }

  /** Ends a printout that has shown these of so many figures. */
  Document closing(DocumentBuilder page, Collection<Difference> shown, long figures) {
    Run base = comparison.base();
    String guarantee =
        "Both sides play the same luck. The verdicts allow for the number of figures: the chance that any is wrong is "
            + Numbers.plain(ComparisonResult.FALSE_ALARMS, Unit.CHANCE)
            + " at most.";
    Run loosest =
        comparison.runs().stream()
            .filter(run -> base.isExact() && run.rounded())
            .findFirst()
            .orElse(base);
    boolean open =
        shown.stream()
            .anyMatch(
                one ->
                    one.verdict() == Difference.Call.TOO_CLOSE_TO_CALL
                        && one.trialsToTry() < one.trialsNeeded());
    List<String> method =
        List.of(
            Labels.howFound(loosest),
            base.isExact() ? "" : guarantee,
            open
                ? "The trials to try would probably settle a difference of the size seen. If that size is partly luck, it takes more."
                : "",
            SelectionText.sentence(base),
            Labels.unsettled(base),
            base.lineup().sentence());
    // With --all, the settings listed are those before any change.
    List<String> changed =
        comparison.runs().stream()
            .flatMap(run -> run.settings().stream())
            .filter(
                one ->
                    one.changed()
                        && base.settings().stream()
                            .noneMatch(own -> own.changed() && own.name().equals(one.name())))
            .map(Setting::name)
            .toList();
    return new SmallPrint(new Shortlist(base, focus, all), all ? List.of() : changed, caveats)
        .close(page, method, shown.size(), figures);
  }

  /** False for the share of trials that reach a figure, where the change never affects it. */
  public static boolean isWorthARow(Difference difference) {
    return difference.metric().kind() != Metric.Kind.SHARE
        || difference.change().value() != 0
        || difference.differing() != 0;
  }

  private String only(String side, List<String> figures) {
    boolean every = all || focus.named() || figures.size() <= MOST_NAMED;
    return figures.isEmpty()
        ? ""
        : "Only "
            + side
            + ": "
            + (every ? String.join(", ", figures) : Labels.some(figures, MOST_NAMED));
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows =
        Csv.headed(
            "change,figure,before,after,difference,low,high,verdict,margin,trials_needed,method,trials");
    List<Run> after = new ArrayList<>();
    List<List<Object>> sides = Csv.headed("before_low,before_high,after_low,after_high");
    for (Variant variant : comparison.variants()) {
      for (Difference one : variant.all()) {
        after.add(variant.run());
        sides.add(
            List.of(
                one.before().low(), one.before().high(), one.after().low(), one.after().high()));
        rows.add(
            List.of(
                variant.name(),
                one.metric().name(),
                one.before().value(),
                one.after().value(),
                one.change().value(),
                one.change().low(),
                one.change().high(),
                one.verdict().written(),
                one.margin(),
                one.trialsNeeded() > 0 ? one.trialsNeeded() : "",
                Labels.methodName(variant.run()),
                variant.run().trials()));
      }
    }
    List<List<Object>> played =
        PlayedColumn.added(
            "played_after",
            PlayedColumn.added(
                "played_before",
                KeptColumns.added(rows, after::get),
                row -> comparison.base().lineup()),
            row -> after.get(row).lineup());
    // These come last, so that scripts which count columns find the others where they were.
    return IntStream.range(0, played.size())
        .mapToObj(row -> Stream.concat(played.get(row).stream(), sides.get(row).stream()).toList())
        .toList();
  }

  @Override
  public Record json() {
    return new ComparisonJson(
        new Header(comparison.base().pack()),
        RunJson.of(comparison.base()),
        comparison.variants().stream().map(VariantJson::of).toList(),
        JsonParts.unlessEmpty(caveats));
  }

  private record ComparisonJson(
      Header header, RunJson base, List<VariantJson> variants, @Nullable List<String> caveats)
      implements Json.Inline {}

  private record VariantJson(
      String name,
      RunJson run,
      Map<String, DifferenceJson> differences,
      Map<String, DifferenceJson> shareDifferences,
      @Nullable Map<String, DifferenceJson> measureDifferences,
      List<String> onlyBefore,
      List<String> onlyAfter) {
    static VariantJson of(Variant variant) {
      Map<String, DifferenceJson> differences = new LinkedHashMap<>();
      Map<String, DifferenceJson> shares = new LinkedHashMap<>();
      for (Difference one : variant.differences()) {
        if (one.metric().kind() == Metric.Kind.SHARE) {
          shares.put(one.metric().figureName(), new DifferenceJson(one));
        } else {
          differences.put(one.metric().name(), new DifferenceJson(one));
        }
      }
      Map<String, DifferenceJson> measures = new LinkedHashMap<>();
      variant.measures().forEach(one -> measures.put(one.metric().name(), new DifferenceJson(one)));
      return new VariantJson(
          variant.name(),
          RunJson.of(variant.run()),
          differences,
          shares,
          variant.run().answers().asked().measures().isEmpty() ? null : measures,
          variant.onlyBefore(),
          variant.onlyAfter());
    }
  }

  record DifferenceJson(
      double mean,
      Interval ofMean,
      String verdict,
      double before,
      double after,
      @Nullable Double margin,
      @Nullable Long trialsDiffering,
      @Nullable Double pairingGain,
      @Nullable Long trialsNeeded,
      @Nullable Long trialsToTry) {
    DifferenceJson(Difference one) {
      this(one, one.change());
    }

    DifferenceJson(Difference one, IntervalEstimate shown) {
      this(
          one.change().value(),
          new Interval(shown),
          one.verdict().written(),
          one.before().value(),
          one.after().value(),
          one.change().exact() ? null : one.margin(),
          one.change().exact() ? null : one.differing(),
          Double.isFinite(one.pairingGain()) ? one.pairingGain() : null,
          one.trialsNeeded() > 0 ? one.trialsNeeded() : null,
          one.trialsNeeded() > 0 ? one.trialsToTry() : null);
    }
  }
}
