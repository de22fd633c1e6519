package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Type;
import oddsmith.experiments.contest.Contest;
import oddsmith.experiments.contest.Contests;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.store.Json;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.experiments.sweep.Sweep.Point;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.ExpectationMatrix;
import oddsmith.reports.answer.Shortlist;
import oddsmith.reports.answer.Swings;
import oddsmith.reports.answer.Topic;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Header;
import oddsmith.reports.views.ContestText;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import oddsmith.reports.wording.SelectionText;
import org.jspecify.annotations.Nullable;

/**
 * What {@code sweep} prints, and {@code merge} for the shards of a sweep.
 *
 * @param all whether people are shown every figure and setting. JSON and CSV always have them
 */
public record SweepPrintout(Sweep sweep, List<String> caveats, Focus focus, boolean all)
    implements Printout {
  /** Of the figures that would be folded, this many single ones get a column all the same. */
  private static final int MOST_COLUMNS = 4;

  /** With everything shown. */
  public SweepPrintout(Sweep sweep, List<String> caveats) {
    this(sweep, caveats, Focus.NONE, true);
  }

  @Override
  public Document document() {
    Run first = sweep.points().get(0).run();
    Shortlist shortlist = new Shortlist(first, focus, all);
    Set<Report> single =
        shortlist.folded().stream()
            .map(Topic::report)
            .filter(one -> one.keyType() == null && !(one.type() instanceof Type.EnumType))
            .distinct()
            .limit(MOST_COLUMNS)
            .collect(Collectors.toSet());
    MetricColumns columns = columns().withoutSteadyShares();
    int figures = columns.headings(Metric::name).size();
    columns.without(
        one ->
            !shortlist.isWhole(one.figure().report()) && !single.contains(one.figure().report()));
    boolean alike =
        sweep.points().stream().allMatch(point -> point.run().trials() == first.trials());
    TextTable table =
        new TextTable()
            .words(sweep.axes().toArray(String[]::new))
            .mayBreakAfterThese()
            .figures("Trials", "Kept")
            .figures(columns.headings(Labels::typedName).toArray(String[]::new));
    for (Point point : sweep.points()) {
      List<String> cells = new ArrayList<>(labels(point));
      cells.add(alike ? "" : NumberText.trials(point.run()));
      cells.add(SelectionText.amount(point.run()));
      cells.addAll(columns.cells(point.run()));
      table.row(cells);
    }
    DocumentBuilder page = Answer.of(sweep, focus).addTo(Document.titled(Labels.heading(first)));
    Swings swings = Swings.of(sweep);
    int shown = columns.headings(Metric::name).size();
    if (shown > 0) {
      page.table(table);
    }
    addFolded(
        page,
        "Across the cases",
        shortlist.folded().stream()
            .filter(one -> !single.contains(one.report()) || !one.isPlain())
            .toList(),
        swings);
    List<String> broken =
        new ExpectationMatrix(focus.checks(), sweep.runs())
            .failures(swings.labels(), measure -> null).stream()
                .map(one -> one.headline() + " " + one.detail())
                .toList();
    page.bullets("Balance checks that fail:", broken);
    Contests contests = Contests.of(sweep);
    page.paragraph(contests.obstacle());
    for (Contest contest : contests.all()) {
      ContestText text = new ContestText(contest);
      page.section(text.title());
      text.tables().forEach(page::add);
    }
    return new SmallPrint(shortlist, sweep.axes(), caveats)
        .close(
            page, List.of(method(alike), unsettled(), Labels.played(sweep.runs())), shown, figures);
  }

  /**
   * Its values as typed, but members by their labels. A ruling's are whole sentences, so it keeps
   * names.
   */
  private List<String> labels(Point point) {
    List<String> labels = new ArrayList<>(point.values());
    for (Setting setting : point.run().settings()) {
      int axis = sweep.axes().indexOf(setting.name());
      if (axis >= 0
          && setting.type() instanceof Type.EnumType
          && setting.kind() != Setting.Kind.RULING
          && setting.kind() != Setting.Kind.PLAY) {
        labels.set(axis, setting.value().label());
      }
    }
    return labels;
  }

  /** Adds a line for each topic, which says how far it moves. */
  static void addFolded(DocumentBuilder page, String heading, List<Topic> topics, Swings swings) {
    TextTable table = new TextTable().words("Figure", heading);
    topics.forEach(topic -> table.row(topic.typedName(), swings.line(topic)));
    page.table(table);
  }

  private String method(boolean alike) {
    List<Run> runs = sweep.runs();
    Run loosest =
        Collections.max(
            runs, Comparator.comparingLong(Run::trials).thenComparingDouble(Run::unresolved));
    if (loosest.isExact()) {
      return Labels.howFound(loosest);
    }
    return (alike
            ? Labels.howFound(loosest)
            : "Sampled with seed "
                + loosest.seed()
                + " where not exact. Each ± or bracketed range is a 95% interval.")
        + " The points share their luck.";
  }

  private String unsettled() {
    Set<String> names = new LinkedHashSet<>();
    sweep.points().forEach(point -> names.addAll(point.run().unsettled()));
    return Labels.unsettled(sweep.points().get(0).run().withUnsettled(List.copyOf(names)));
  }

  private MetricColumns columns() {
    return new MetricColumns(sweep.runs());
  }

  @Override
  public Iterable<List<Object>> rows() {
    MetricColumns columns = columns();
    List<Object> headings = new ArrayList<>(sweep.axes());
    for (String name : columns.headings(Metric::name)) {
      headings.addAll(List.of(name, name + " low", name + " high"));
    }
    headings.addAll(List.of("method", "trials"));
    List<List<Object>> rows = new ArrayList<>(List.of(headings));
    for (Point point : sweep.points()) {
      List<Object> row = new ArrayList<>(point.values());
      for (Optional<IntervalEstimate> estimate : columns.estimates(point.run())) {
        row.addAll(
            estimate
                .<List<?>>map(e -> List.of(e.value(), e.low(), e.high()))
                .orElse(List.of("", "", "")));
      }
      row.addAll(List.of(Labels.methodName(point.run()), point.run().trials()));
      rows.add(row);
    }
    IntFunction<Run> runOf = row -> sweep.points().get(row).run();
    return PlayedColumn.added(KeptColumns.added(rows, runOf), row -> runOf.apply(row).lineup());
  }

  @Override
  public Record json() {
    return json(Contests.of(sweep).all());
  }

  Record json(List<Contest> contests) {
    return new SweepJson(
        new Header(sweep.points().get(0).run().pack()),
        sweep.axes(),
        () -> sweep.points().stream().map(point -> RunJson.of(point.run())).iterator(),
        JsonParts.unlessEmpty(contests.stream().map(ContestJson::of).toList()),
        JsonParts.unlessEmpty(caveats));
  }

  /** The points are made one at a time, so a long sweep isn't held in memory twice. */
  private record SweepJson(
      Header header,
      List<String> over,
      Iterable<RunJson> points,
      @Nullable List<ContestJson> contests,
      @Nullable List<String> caveats)
      implements Json.Inline {}
}
