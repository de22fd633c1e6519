package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Outcome;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import oddsmith.reports.wording.SelectionText;

/**
 * What {@code run} prints, and {@code merge} for the shards of a run.
 *
 * @param measuresAlone whether people are shown the measures without the figures, which a large
 *     game has hundreds of
 */
public record RunPrintout(Run run, List<String> caveats, boolean measuresAlone)
    implements Printout {
  private static final int MOST_ROWS = 40;

  public RunPrintout(Run run, List<String> caveats) {
    this(run, caveats, false);
  }

  @Override
  public Document document() {
    DocumentBuilder page = Document.titled(Labels.heading(run));
    page.paragraph(
        Labels.howFound(run),
        SelectionText.sentence(run),
        Labels.unsettled(run),
        run.lineup().sentence(),
        Labels.typedSettings(run, List.of()));
    if (!run.answers().groups().isEmpty()) {
      addGroups(page);
    } else if (!run.answers().keptNothing()) {
      addMeasures(page);
      addReports(page);
    }
    return withSmallPrint(page, run, List.of(), caveats);
  }

  private void addMeasures(DocumentBuilder page) {
    TextTable table = new TextTable().words("Measure").figures("Value", "Trials counted").words("");
    for (String measure : run.answers().asked().measures()) {
      List<Reading> readings = run.answers().readings().getOrDefault(measure, List.of());
      for (Reading one : readings) {
        table.row(one.name(), value(one), counted(one), one.remark());
      }
      if (readings.isEmpty()) {
        table.row(measure, NumberText.NOTHING, "", Reading.UNREACHED);
      }
    }
    if (!table.rows().isEmpty()) {
      page.section("Measures").table(table);
    }
  }

  private static String value(Reading reading) {
    if (!reading.hasValue()) {
      return NumberText.NOTHING;
    }
    return reading.remark().isEmpty()
        ? Numbers.withInterval(reading.estimate())
        : Numbers.value(reading.estimate());
  }

  /** How many trials the rarest of its terms rests on, where that isn't all. */
  private static String counted(Reading reading) {
    return reading
        .rarest()
        .filter(Summary::reached)
        .map(
            one ->
                one instanceof SampledSummary sample
                    ? Spelling.number(sample.count())
                    : NumberText.compact(one.share()))
        .orElse("");
  }

  private void addGroups(DocumentBuilder page) {
    List<Group> groups = run.answers().groups();
    Figure by = groups.get(0).by();
    boolean single =
        groups.stream().allMatch(one -> one.values() == null || one.values().size() == 1);
    MetricColumns columns =
        new MetricColumns(Stream.concat(Stream.of(run), groups.stream().map(Group::run)).toList())
            .withoutSteadyShares()
            .without(metric -> measuresAlone || (single && metric.summary().figure().equals(by)));
    TextTable table =
        new TextTable()
            .words(by.name())
            .mayBreakAfterThese()
            .figures("Trials")
            .figures(columns.headings(Labels::typedName).toArray(String[]::new));
    BiConsumer<List<String>, Run> add =
        (lead, own) ->
            table.row(Stream.concat(lead.stream(), columns.cells(own).stream()).toList());
    groups.forEach(
        group ->
            add.accept(List.of(group.label(), SelectionText.amount(group.run())), group.run()));
    add.accept(List.of("All", run.isExact() ? "" : Spelling.number(run.keptTrials())), run);
    page.section("By " + by.name()).table(table);
    page.paragraph(
        run.answers().listed().stream()
            .filter(one -> !one.remark().isEmpty())
            .map(one -> one.name() + ": " + one.remark() + ".")
            .toArray(String[]::new));
  }

  private void addReports(DocumentBuilder page) {
    for (Report report : measuresAlone ? List.<Report>of() : run.reports()) {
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
    List<Run> runOfRow = new ArrayList<>();
    List<String> groupOfRow = new ArrayList<>();
    BiConsumer<String, Run> add =
        (group, own) -> {
          rows.addAll(own);
          int added = rows.rows().size() - 1 - runOfRow.size();
          runOfRow.addAll(Collections.nCopies(added, own));
          groupOfRow.addAll(Collections.nCopies(added, group));
        };
    add.accept("", run);
    run.answers().groups().forEach(group -> add.accept(group.written(), group.run()));
    List<List<Object>> grouped = PlayedColumn.ofText("by", rows.rows(), groupOfRow::get);
    return PlayedColumn.added(KeptColumns.added(grouped, runOfRow::get), row -> run.lineup());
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
