package oddsmith.reports.printouts;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import oddsmith.engine.program.ProbedProgram.Probe;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.coverage.RuleCoverage;
import oddsmith.experiments.coverage.RuleCoverage.Entry;
import oddsmith.experiments.coverage.RuleCoverage.Status;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.store.Json;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.printouts.JsonParts.Score;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.wording.Labels;
import org.jspecify.annotations.Nullable;

/** What {@code run --coverage} prints. */
public record CoveragePrintout(RuleCoverage coverage, List<String> caveats, boolean all)
    implements Printout {
  /** With everything shown. */
  public CoveragePrintout(RuleCoverage coverage, List<String> caveats) {
    this(coverage, caveats, true);
  }

  @Override
  public Document document() {
    Run run = coverage.run();
    DocumentBuilder page = Document.titled("What comes up in " + Labels.heading(run));
    page.paragraph(
        Labels.howFound(run), run.lineup().sentence(), Labels.typedSettings(run, List.of()));
    if (coverage.with(Status.SEEN).size() == coverage.entries().size()) {
      page.paragraph(
          coverage.entries().isEmpty()
              ? "The pack has no rules or charts."
              : "Every rule and row comes up.");
    }
    list(
        page,
        Status.UNSEEN,
        run.isExact()
            ? "Not found before the endless tail"
            : "Not seen in " + Spelling.counted(run.trials(), "trial"),
        "Each comes up in under "
            + rarerThan()
            + " of trials, if at all"
            + (run.isExact() ? "." : " (95% sure of them all together)."));
    list(
        page,
        Status.UNREACHABLE,
        "Can't come up",
        "No trial of this scenario can reach these, under these settings.");
    list(
        page,
        Status.CONSULTED,
        "Consulted, but not played",
        "These serve a constant, a text, `odds`, `average` or a player's choice, where nothing is counted.");
    TextTable rules = table("Rule");
    Map<Probe, TextTable> byChart = new LinkedHashMap<>();
    for (List<Entry> group : groups()) {
      Entry rule = group.get(0);
      if (rule.status() == Status.SEEN) {
        rules.row(cells(rule.probe().rule(), rule));
        group.stream()
            .skip(1)
            .forEach(
                row ->
                    byChart
                        .computeIfAbsent(rule.probe(), unused -> table("Row"))
                        .row(cells(row(row.probe()), row)));
      }
    }
    if (!rules.rows().isEmpty()) {
      page.section("Rules and charts")
          .paragraph("Every call counts, even one that only looks something up, as `.at` does.")
          .table(rules);
    }
    byChart.forEach(
        (chart, rows) ->
            page.section(
                    Labels.opening(chart.keyword())
                        + " "
                        + chart.rule()
                        + (chart.label().isEmpty() ? "" : ": " + chart.label()))
                .table(rows));
    return SmallPrint.end(page, run, List.of(), caveats, all);
  }

  /** Each rule, followed by its rows. */
  private Collection<List<Entry>> groups() {
    return coverage.entries().stream()
        .collect(
            Collectors.groupingBy(
                entry -> entry.probe().rule(), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  /** Rounded up, so that it stays a bound. */
  private String rarerThan() {
    return BigDecimal.valueOf(100 * coverage.rarerThan())
            .round(new MathContext(2, RoundingMode.UP))
            .toString()
            .replace('E', 'e')
        + "%";
  }

  /** The rules with this status, and the rows that have it though their rule doesn't. */
  private void list(DocumentBuilder page, Status status, String heading, String meaning) {
    List<String> rules = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    for (List<Entry> group : groups()) {
      Entry rule = group.get(0);
      if (rule.status() == status) {
        rules.add(rule.probe().rule());
      } else {
        group.stream()
            .filter(row -> row.status() == status)
            .forEach(row -> rows.add(rule.probe().rule() + ": " + row(row.probe())));
      }
    }
    if (!rules.isEmpty() || !rows.isEmpty()) {
      page.section(heading)
          .paragraph(meaning)
          .paragraph(rules.isEmpty() ? "" : "Rules: " + String.join(", ", rules))
          .bullets("Rows:", rows);
    }
  }

  private static String row(Probe probe) {
    return probe.keyword().equals("modifiers")
        ? probe.label()
        : (probe.row() + " " + probe.label()).strip();
  }

  private static TextTable table(String heading) {
    return new TextTable().words(heading).figures("Share of trials", "Times a trial");
  }

  private static List<String> cells(String name, Entry entry) {
    return switch (entry.status()) {
      case SEEN ->
          List.of(
              name,
              Numbers.withInterval(entry.share()),
              Numbers.withInterval(Objects.requireNonNull(entry.times())));
      case UNSEEN -> List.of(name, "not seen", "");
      case CONSULTED -> List.of(name, "not played", "");
      case UNREACHABLE -> List.of(name, "never", "");
    };
  }

  private static String status(Entry entry) {
    return entry.status().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Iterable<List<Object>> rows() {
    Run run = coverage.run();
    List<List<Object>> rows =
        Csv.headed(
            "kind,name,row,label,status,share,share_low,share_high,times,times_low,times_high,file,line,method,trials");
    for (Entry entry : coverage.entries()) {
      Probe probe = entry.probe();
      List<Object> row =
          new ArrayList<>(
              List.of(probe.keyword(), probe.rule(), probe.row(), probe.label(), status(entry)));
      row.addAll(numbers(entry.share()));
      row.addAll(numbers(entry.times()));
      row.addAll(
          List.of(
              probe.span().file().name(),
              probe.span().line(),
              Labels.methodName(run),
              run.trials()));
      rows.add(row);
    }
    return PlayedColumn.added(rows, row -> run.lineup());
  }

  private static List<Object> numbers(@Nullable IntervalEstimate estimate) {
    return estimate == null
        ? List.of("", "", "")
        : List.of(estimate.value(), estimate.low(), estimate.high());
  }

  @Override
  public Record json() {
    Map<String, CoveredJson> rules = new LinkedHashMap<>();
    for (List<Entry> group : groups()) {
      List<CoveredJson> rows =
          group.stream().skip(1).map(row -> CoveredJson.of(row, List.of())).toList();
      rules.put(group.get(0).probe().rule(), CoveredJson.of(group.get(0), rows));
    }
    return new CoverageJson(new Json.Inlined(RunJson.of(coverage.run(), caveats, null)), rules);
  }

  private record CoverageJson(Json.Inlined run, Map<String, CoveredJson> coverage) {}

  private record CoveredJson(
      @Nullable String kind,
      @Nullable String row,
      @Nullable String label,
      String status,
      Score share,
      @Nullable Score times,
      String file,
      int line,
      @Nullable List<CoveredJson> rows) {
    static CoveredJson of(Entry entry, List<CoveredJson> rows) {
      Probe probe = entry.probe();
      IntervalEstimate times = entry.times();
      return new CoveredJson(
          probe.isRow() ? null : probe.keyword(),
          probe.isRow() ? probe.row() : null,
          probe.label().isEmpty() ? null : probe.label(),
          CoveragePrintout.status(entry),
          new Score(entry.share()),
          times == null ? null : new Score(times),
          probe.span().file().name(),
          probe.span().line(),
          JsonParts.unlessEmpty(rows));
    }
  }
}
