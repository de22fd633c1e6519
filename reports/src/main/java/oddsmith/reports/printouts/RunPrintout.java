package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Group;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Outcome;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.ExpectationMatrix;
import oddsmith.reports.answer.Extremes;
import oddsmith.reports.answer.Judgement;
import oddsmith.reports.answer.Shortlist;
import oddsmith.reports.answer.Sketch;
import oddsmith.reports.answer.Swings;
import oddsmith.reports.answer.Topic;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import oddsmith.reports.wording.SelectionText;

/**
 * What {@code run} prints, and {@code merge} for the shards of a run.
 *
 * @param all whether people are shown every figure and setting. JSON and CSV always have them
 */
public record RunPrintout(Run run, List<String> caveats, Focus focus, boolean all)
    implements Printout {
  private static final int MOST_ROWS = 40;

  /** A report's own table of no more rows than this serves as the answer's picture. */
  private static final int PICTURE_ROWS = 24;

  /** With everything shown. */
  public RunPrintout(Run run, List<String> caveats) {
    this(run, caveats, Focus.NONE, true);
  }

  @Override
  public Document document() {
    Shortlist shortlist = new Shortlist(run, focus, all);
    Answer answer = Answer.of(run, focus);
    DocumentBuilder page = Document.titled(Labels.heading(run));
    // Whoever types a measure wants that, and not the hundreds of figures of a large game.
    boolean measuresAlone = !all && !focus.named() && !run.answers().asked().measures().isEmpty();
    List<Report> whole = new ArrayList<>(run.reports());
    whole.removeIf(report -> measuresAlone || !shortlist.isWhole(report));
    List<Topic> folded = measuresAlone ? List.of() : shortlist.folded();
    if (!run.answers().groups().isEmpty()) {
      addGroups(answer.addTo(page), whole);
      SweepPrintout.addFolded(page, "Across the groups", folded, Swings.ofGroups(run));
    } else if (run.answers().keptNothing()) {
      answer.addTo(page);
    } else {
      Optional<Report> picture =
          shortlist.lead(one -> one.asked() || !one.metrics(run).isEmpty()).stream()
              .findFirst()
              .filter(one -> !one.asked())
              .map(Topic::report)
              .filter(one -> whole.contains(one) && isPicture(one));
      picture.ifPresentOrElse(
          report -> addReport(page.paragraph(answer.text()), report), () -> answer.addTo(page));
      addMeasures(page);
      addFolded(page, folded);
      whole.stream()
          .filter(one -> !picture.equals(Optional.of(one)))
          .forEach(one -> addReport(page, one));
      addChecks(page);
    }
    long figures = run.summaries().size();
    long shown =
        run.summaries().stream()
            .map(one -> one.figure().report())
            .filter(
                one ->
                    whole.contains(one)
                        || (one.keyType() == null
                            && folded.stream().anyMatch(topic -> topic.report().equals(one))))
            .count();
    return new SmallPrint(shortlist, List.of(), caveats)
        .close(
            page,
            List.of(Labels.howFound(run), Labels.unsettled(run), run.lineup().sentence()),
            shown,
            figures);
  }

  private List<Summary> reached(Report report) {
    List<Summary> reached = new ArrayList<>(run.summaries());
    reached.removeIf(one -> !one.reached() || one.figure().report().index() != report.index());
    return reached;
  }

  /** Whether its table is short, and has bars. */
  private boolean isPicture(Report report) {
    List<Summary> figures = reached(report);
    if (report.keyType() == null) {
      int rows = figures.get(0).size();
      return !report.type().equals(Type.BOOL) && rows > 1 && rows <= PICTURE_ROWS;
    }
    return report.keys().size() == 1
        && figures.size() <= PICTURE_ROWS
        && figures.stream().allMatch(one -> one.hasMean() && one.mean().value() >= 0);
  }

  private void addFolded(DocumentBuilder page, List<Topic> topics) {
    TextTable table = new TextTable().words("Figure", "Value");
    int figures = Metric.allOf(run).size();
    for (Topic topic : topics) {
      List<Sketch.Row> rows = Sketch.Row.of(topic.metrics(run));
      String value =
          rows.isEmpty()
              ? "no trial reaches it"
              : rows.size() > 1
                  ? Extremes.of(rows).line(figures)
                  : NumberText.compact(rows.get(0).value())
                      + (rows.get(0).label().isEmpty() ? "" : " for " + rows.get(0).label())
                      + topic
                          .metrics(run)
                          .get(0)
                          .reading()
                          .rarest()
                          .map(
                              one ->
                                  ", in the "
                                      + NumberText.compact(one.share())
                                      + " of trials that reach it")
                          .orElse("");
      table.row(topic.typedName(), value);
    }
    if (!topics.isEmpty()) {
      page.section("Main figures").table(table);
    }
  }

  private void addChecks(DocumentBuilder page) {
    TextTable table = new TextTable().words("Verdict", "Check", "Wanted", "Found");
    for (List<Judgement> row : new ExpectationMatrix(focus.checks(), List.of(run)).judgements()) {
      Judgement one = row.get(0);
      table.row(one.result().verdict().written(), one.result().label(), one.target(), one.found());
    }
    if (!table.rows().isEmpty()) {
      page.section("Balance checks")
          .table(table)
          .paragraph(
              focus.otherChecks() == 0
                  ? ""
                  : "The scenario has "
                      + focus.otherChecks()
                      + " more, which oddsmith check judges.");
    }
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

  private void addGroups(DocumentBuilder page, List<Report> whole) {
    List<Group> groups = run.answers().groups();
    Figure by = groups.get(0).by();
    boolean single =
        groups.stream().allMatch(one -> one.values() == null || one.values().size() == 1);
    MetricColumns columns =
        new MetricColumns(Stream.concat(Stream.of(run), groups.stream().map(Group::run)).toList())
            .withoutSteadyShares()
            .without(
                metric ->
                    !whole.contains(metric.figure().report())
                        || (single && metric.summary().figure().equals(by)));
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

  private void addReport(DocumentBuilder page, Report report) {
    List<Summary> reached = reached(report);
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
          String bar = Sketch.bar(outcome.chance().value(), tallest);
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
            isInt && summary.mean().unvaried() == 0 ? NumberText.compact(summary.sd()) : "",
            isInt ? NumberText.percentile(summary, 50) : "",
            share,
            bars ? Sketch.bar(summary.mean().value(), tallest) : "");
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

  @Override
  public Record json() {
    return RunJson.of(run, caveats, null);
  }
}
