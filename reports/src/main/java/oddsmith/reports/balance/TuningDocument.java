package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.tuning.Target;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import oddsmith.experiments.tuning.Way;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.Section;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.tuning.TuningNotes;
import oddsmith.reports.tuning.TuningTables;
import oddsmith.reports.tuning.TuningText;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;

/** A search's result as a report: what to change, and each target before and after. */
public final class TuningDocument {
  private final Tuning tuning;
  private final TuningProblem problem;
  private final TuningText text;
  private final TuningTables tables;

  private final Map<String, Way> columns;

  private TuningDocument(Tuning tuning) {
    this.tuning = tuning;
    problem = tuning.problem();
    text = new TuningText(tuning);
    tables = new TuningTables(tuning);
    columns = tables.columns();
  }

  /** The command is the line that makes this document again. */
  public static Document of(Tuning tuning, String command) {
    return new TuningDocument(tuning).document(command);
  }

  private Document document(String command) {
    List<Element> findings = new ArrayList<>();
    findings.add(new Element.Paragraph(text.headline()));
    if (!tuning.changesNothing()) {
      findings.add(new Element.Table("What to change", tables.changes(), false));
      findings.add(new Element.Verbatim(text.flags()));
    }
    List<Element> charts = new ArrayList<>();
    for (int place : text.places()) {
      CheckResult result = tuning.winner().results().get(place);
      Exhibit chart = result.findings().isEmpty() ? null : chart(place, result);
      if (chart != null) {
        charts.add(chart);
      }
      findings.add(
          new Finding(tone(place, result), text.name(place), detail(place, result), chart));
    }
    List<String> notes = new TuningNotes(tuning).notes();
    if (!notes.isEmpty()) {
      findings.add(new Element.Bullets("Worth knowing", notes));
    }
    findings.add(new Element.Paragraph(text.method()));
    List<Run> runs =
        columns.values().stream().flatMap(way -> way.runs().stream()).distinct().toList();
    return new Provenance(problem.game().outline(), tuning.winner().runs(), runs, command)
        .document(
            "Tuning",
            List.of(),
            findings,
            List.of(new Section("targets", "Before and after", charts)));
  }

  private Finding.Tone tone(int place, CheckResult result) {
    return switch (result.verdict()) {
      case PASS -> problem.targets().get(place).isGoal() ? Finding.Tone.NOTE : Finding.Tone.PASS;
      case UNDECIDED -> Finding.Tone.UNDECIDED;
      case FAIL -> Finding.Tone.FAIL;
    };
  }

  /** The worst key, before and after. */
  private String detail(int place, CheckResult result) {
    List<String> parts = new ArrayList<>();
    boolean keyed = result.findings().size() > 1;
    columns.forEach(
        (heading, way) ->
            problem
                .targets()
                .get(place)
                .worst(way.runs().get(problem.caseOf(place)))
                .ifPresent(
                    worst ->
                        parts.add(
                            heading
                                + ": "
                                + NumberText.marked(worst.estimate())
                                + (keyed ? " for " + Labels.key(worst.figure()) : "")
                                + ".")));
    return "Wanted: "
        + text.wanted(place)
        + (keyed ? ". The worst key is given. " : ". ")
        + String.join(" ", parts);
  }

  private Exhibit chart(int place, CheckResult result) {
    Target target = problem.targets().get(place);
    TuningProblem.Case owner = problem.cases().get(problem.caseOf(place));
    Run run = tuning.winner().runs().get(problem.caseOf(place));
    List<Figure> figures =
        result.findings().stream()
            .map(CheckResult.Finding::figure)
            .sorted(Comparator.naturalOrder())
            .toList();
    List<Way> ways = List.copyOf(columns.values());
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    for (int row = 0; row < figures.size(); row++) {
      for (int way = 0; way < ways.size(); way++) {
        List<Integer> cell = figures.size() == 1 ? List.of(way) : List.of(row, way);
        tables
            .estimate(ways.get(way), place, figures.get(row))
            .ifPresent(one -> cells.put(cell, one));
      }
    }
    List<Factor> factors = new ArrayList<>();
    if (figures.size() > 1) {
      List<Factor.Level> keys =
          figures.stream().map(one -> Factor.Level.of(one.name(), Labels.key(one))).toList();
      factors.add(new Factor("figure", "Key", Factor.Role.KEY, keys));
    }
    List<Factor.Level> when =
        columns.keySet().stream().map(one -> Factor.Level.of(one, one)).toList();
    factors.add(new Factor("way", "Settings", Factor.Role.SETTING, when));
    ResultTable table =
        new ResultTable(Labels.quantity(target.measure(), figures.get(0).report()), factors, cells);
    Guides band = new Guides(null, "", finite(target.low(run)), finite(target.high(run)));
    SweepRuns source = SweepRuns.ofOne(run).attributedTo(owner.original());
    return new Exhibit(
        text.name(place),
        subtitle(run, owner),
        table.quantity() + ", before and after.",
        "",
        new Plot(Plot.Kind.DOTS, table, band).withAttribution(source.attribution()),
        tables.results(List.of(place)),
        table,
        ways.stream().map(way -> way.runs().get(problem.caseOf(place))).toList());
  }

  private String subtitle(Run run, TuningProblem.Case owner) {
    List<String> parts = new ArrayList<>(List.of(Labels.sentence(Labels.title(run))));
    if (!owner.own().changes().isEmpty()) {
      parts.add("With " + Spelling.list(owner.own().changes(), "and") + ".");
    }
    for (int way = 0; way < tuning.ways().size() && !tuning.changesNothing(); way++) {
      parts.add(text.heading(way) + ": " + text.change(tuning.ways().get(way).levels()) + ".");
    }
    return String.join(" ", parts);
  }

  private static @Nullable Double finite(double bound) {
    return Double.isFinite(bound) ? bound : null;
  }
}
