package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Outcome;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** What {@code run} prints, and {@code merge} for the shards of a run. */
public record RunPrintout(Run run, List<String> caveats) implements Printout {
  private static final int MOST_ROWS = 40;

  @Override
  public Document document() {
    DocumentBuilder page = Document.titled(Labels.heading(run));
    page.paragraph(
        Labels.howFound(run),
        Labels.unsettled(run),
        run.lineup().sentence(),
        Labels.typedSettings(run, List.of()));
    for (Report report : run.reports()) {
      List<Summary> reached = new ArrayList<>(run.summaries());
      reached.removeIf(one -> !one.reached() || one.figure().report().index() != report.index());
      page.section(Labels.typedName(report));
      if (reached.isEmpty()) {
        page.paragraph("No trial reaches it.");
      } else if (report.keyType() == null) {
        addFigure(page, reached.get(0));
      } else if (KeyGrid.suits(reached)) {
        KeyGrid.add(page, reached);
      } else {
        page.table(keys(report, reached));
      }
    }
    return withSmallPrint(page, run, List.of(), caveats);
  }

  private static void addFigure(DocumentBuilder page, Summary summary) {
    String share =
        summary.isConditional()
            ? "Over the trials that reach it, which are "
                + Numbers.withInterval(summary.share())
                + " of all"
            : "";
    if (summary.isInt()) {
      page.paragraph(
          share, DistributionTable.meanAndSd(summary), DistributionTable.percentiles(summary));
    } else {
      page.paragraph(
          share, summary.isEnum() ? "" : "Chance " + Numbers.withInterval(summary.mean()));
    }
    if (summary.isEnum() || (summary.isInt() && summary.size() > 1)) {
      DistributionTable.add(page, summary, MOST_ROWS);
    }
  }

  private static TextTable keys(Report report, List<Summary> summaries) {
    boolean isInt = report.type().equals(Type.INT);
    boolean conditional = summaries.stream().anyMatch(Summary::isConditional);
    TextTable table =
        new TextTable()
            .words(report.keyLabel(), "Outcome")
            .figures(isInt ? "Mean" : "Chance", "Deviation", "Median", "Reached in")
            .words("");
    double tallest = report.type() instanceof Type.EnumType ? 1 : Double.MIN_NORMAL;
    boolean bars = true;
    for (Summary summary : summaries) {
      if (summary.hasMean()) {
        tallest = Math.max(tallest, summary.mean().value());
        bars &= summary.mean().value() >= 0;
      }
    }
    for (Summary summary : summaries) {
      String key = summary.figure().keyValue().orElseThrow().label();
      String share = conditional ? NumberText.compact(summary.share()) : "";
      if (summary.isEnum()) {
        for (Outcome outcome : summary.distribution()) {
          String bar = DistributionTable.bar(outcome.chance().value(), tallest);
          table.row(
              key,
              outcome.value().label(),
              Numbers.withInterval(outcome.chance()),
              "",
              "",
              share,
              bar);
        }
      } else {
        table.row(
            key,
            "",
            Numbers.withInterval(summary.mean()),
            isInt ? NumberText.compact(summary.sd()) : "",
            isInt ? NumberText.percentile(summary, 50) : "",
            share,
            bars ? DistributionTable.bar(summary.mean().value(), tallest) : "");
      }
    }
    return table;
  }

  @Override
  public Iterable<List<Object>> rows() {
    RunRows rows = new RunRows("report");
    run.summaries().forEach(summary -> rows.add(summary.figure().name(), summary, run));
    return PlayedColumn.added(rows.rows(), row -> run.lineup());
  }

  /** Ends a printout with the rulings, assumptions and caveats that its results rest on. */
  static Document withSmallPrint(
      DocumentBuilder page, Run run, Collection<String> varied, List<String> caveats) {
    Predicate<Setting> read = one -> run.settingsRead().contains(one.name());
    Predicate<Setting> ruling = one -> !one.assumed() && one.kind() == Setting.Kind.RULING;
    return page.paragraph(
            Labels.typedSettings("Rulings: ", run, varied, read.and(ruling)),
            Labels.typedSettings(
                "Assumptions (the modeller's guesses): ", run, varied, read.and(Setting::assumed)))
        .bullets("Caveats:", caveats)
        .build();
  }

  @Override
  public Record json() {
    return RunJson.of(run, caveats, null);
  }
}
