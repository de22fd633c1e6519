package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.store.Json;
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

/** What {@code compare} prints. */
public record ComparisonPrintout(ComparisonResult comparison, List<String> caveats)
    implements Printout {

  @Override
  public Document document() {
    DocumentBuilder page = opening();
    for (Variant variant : comparison.variants()) {
      page.section("With " + variant.name());
      TextTable table =
          new TextTable().words("Figure").figures("Before", "After", "Difference").words("Verdict");
      for (Difference one : variant.all()) {
        if (!isWorthARow(one)) {
          continue;
        }
        table.row(
            Labels.typedName(one.metric()),
            NumberText.compact(one.before()),
            NumberText.compact(one.after()),
            NumberText.change(one),
            Labels.verdict(one));
      }
      boolean solvedAlone = variant.run().isExact() && !comparison.base().isExact();
      page.paragraph(
              variant.untouched()
                  ? "This change leaves the scenario's rules just as they were."
                  : "",
              solvedAlone ? "Both sides were solved exactly." : "",
              SelectionText.sentence(variant.run()),
              variant.run().lineup().written().equals(comparison.base().lineup().written())
                  ? ""
                  : variant.run().lineup().sentence())
          .table(table)
          .paragraph(only("before", variant.onlyBefore()), only("after", variant.onlyAfter()));
    }
    return closing(page);
  }

  DocumentBuilder opening() {
    Run base = comparison.base();
    String guarantee =
        "Both sides play the same luck. The verdicts allow for the number of figures: the chance that any is wrong is "
            + Numbers.plain(ComparisonResult.FALSE_ALARMS, Unit.CHANCE)
            + " at most.";
    Run loosest =
        comparison.variants().stream()
            .map(ComparisonResult.Variant::run)
            .filter(run -> base.isExact() && run.rounded())
            .findFirst()
            .orElse(base);
    return Document.titled(Labels.heading(base))
        .paragraph(
            Labels.howFound(loosest),
            base.isExact() ? "" : guarantee,
            SelectionText.sentence(base),
            Labels.unsettled(base),
            base.lineup().sentence(),
            Labels.typedSettings(base, List.of()));
  }

  Document closing(DocumentBuilder page) {
    boolean open =
        comparison.variants().stream()
            .flatMap(variant -> variant.all().stream())
            .anyMatch(one -> one.trialsToTry() < one.trialsNeeded());
    page.paragraph(
        open
            ? "The trials to try would probably settle a difference of the size seen. If that size is partly luck, it takes more."
            : "");
    return RunPrintout.withSmallPrint(page, comparison.base(), List.of(), caveats);
  }

  /** False for the share of trials that reach a figure, where the change never affects it. */
  public static boolean isWorthARow(Difference difference) {
    return difference.metric().kind() != Metric.Kind.SHARE
        || difference.change().value() != 0
        || difference.differing() != 0;
  }

  private static String only(String side, List<String> figures) {
    return figures.isEmpty() ? "" : "Only " + side + ": " + String.join(", ", figures);
  }

  @Override
  public Iterable<List<Object>> rows() {
    List<List<Object>> rows =
        Csv.headed(
            "change,figure,before,after,difference,low,high,verdict,margin,trials_needed,method,trials");
    List<Run> after = new ArrayList<>();
    for (Variant variant : comparison.variants()) {
      for (Difference one : variant.all()) {
        after.add(variant.run());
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
    return PlayedColumn.added(
        "played_after",
        PlayedColumn.added(
            "played_before",
            KeptColumns.added(rows, after::get),
            row -> comparison.base().lineup()),
        row -> after.get(row).lineup());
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
