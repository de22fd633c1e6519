package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Outcome;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Summary;
import oddsmith.reports.print.Page;
import oddsmith.reports.print.Printout;
import oddsmith.reports.print.TextTable;

/** What {@code run} prints, and {@code merge} for the shards of a run. */
public record RunPrintout(Run run, List<String> caveats) implements Printout {
  private static final int MOST_ROWS = 40;

  @Override
  public Page page() {
    Page page = new Page().heading(Phrases.title(run));
    page.paragraph(Phrases.method(run), Phrases.unsettled(run), Phrases.settings(run, List.of()));
    for (Report report : run.reports()) {
      List<Summary> reached = new ArrayList<>(run.summaries());
      reached.removeIf(one -> !one.reached() || one.figure().report().index() != report.index());
      page.heading(Phrases.report(report));
      if (reached.isEmpty()) {
        page.paragraph("No trial reaches it.");
      } else if (report.keyType() == null) {
        addFigure(page, reached.get(0));
      } else {
        page.table(keys(report, reached));
      }
    }
    return Phrases.withSmallPrint(page, run, List.of(), caveats);
  }

  private static void addFigure(Page page, Summary summary) {
    String share =
        summary.isConditional()
            ? "Over the trials that reach it, which are "
                + Numbers.withInterval(summary.share())
                + " of all"
            : "";
    if (summary.isInt()) {
      page.paragraph(share, Distributions.meanAndSd(summary), Distributions.percentiles(summary));
    } else {
      page.paragraph(
          share, summary.isEnum() ? "" : "Chance " + Numbers.withInterval(summary.mean()));
    }
    if (summary.isEnum() || (summary.isInt() && summary.size() > 1)) {
      Distributions.add(page, summary, MOST_ROWS);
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
      String share = conditional ? Phrases.cell(summary.share()) : "";
      if (summary.isEnum()) {
        for (Outcome outcome : summary.distribution()) {
          String bar = Histogram.bar(outcome.chance().value(), tallest);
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
            isInt ? Phrases.cell(summary.sd()) : "",
            isInt ? Distributions.percentile(summary, 50) : "",
            share,
            bars ? Histogram.bar(summary.mean().value(), tallest) : "");
      }
    }
    return table;
  }

  @Override
  public Iterable<List<Object>> rows() {
    RunRows rows = new RunRows("report");
    run.summaries().forEach(summary -> rows.add(summary.figure().name(), summary, run));
    return rows.rows();
  }

  @Override
  public Map<String, Object> json() {
    return RunJson.withCaveats(RunJson.of(run, false), caveats);
  }
}
