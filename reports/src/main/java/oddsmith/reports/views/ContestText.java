package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.contest.Contest;
import oddsmith.experiments.contest.Contests;
import oddsmith.experiments.contest.Sides;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** A contest of like against like in words and tables, for a printout or a page. */
public record ContestText(Contest contest) {
  private static final int MOST_NAMED = 4;

  /** The table of every pairing is left out of a printout beyond this many values. */
  private static final int MOST_PAIRED = 12;

  public String title() {
    return "Like against like"
        + (contest.where().changes().isEmpty()
            ? ""
            : ", with "
                + Spelling.list(
                    contest.where().changes().stream()
                        .map(one -> Formulas.setting(one.toString()))
                        .toList(),
                    "and"));
  }

  /** For a printout, which has no charts. */
  public List<Element> tables() {
    List<Element> elements = new ArrayList<>(List.of(explanation(), standings()));
    if (contest.standings().size() <= MOST_PAIRED) {
      elements.add(new Element.Table("Each row's score against each column", pairings(), false));
    }
    elements.add(new Element.Paragraph(List.of(dominated(), mix())));
    return elements;
  }

  /** Adds the findings and charts of any contests among these runs to those of a page. */
  public static void addAll(SweepRuns sweep, List<? super Finding> findings, List<Element> body) {
    Contests contests = Contests.of(sweep.varied(), List.copyOf(sweep.runs().values()));
    if (!contests.obstacle().isEmpty()) {
      body.add(new Element.Paragraph(contests.obstacle()));
    }
    for (Contest contest : contests.all()) {
      ContestText text = new ContestText(contest);
      Exhibit chart = text.chart(sweep);
      findings.add(text.finding(chart));
      body.addAll(List.of(chart, text.explanation(), text.standings()));
    }
  }

  private Exhibit chart(SweepRuns sweep) {
    List<Factor.Level> levels =
        contest.standings().stream().map(one -> Factor.Level.of(one.value())).toList();
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    for (int row = 0; row < levels.size(); row++) {
      for (int column = 0; column < levels.size(); column++) {
        if (row != column) {
          cells.put(List.of(row, column), contest.scores().get(row).get(column));
        }
      }
    }
    ResultTable table =
        new ResultTable(
            "Score",
            List.of(
                new Factor("playing", "Playing", Factor.Role.SETTING, levels),
                new Factor("against", "Against", Factor.Role.SETTING, levels)),
            cells);
    return new Exhibit(
        title(),
        sweep.conditions(),
        dominated() + " " + mix(),
        scoring(),
        new Plot(Plot.Kind.HEAT, table).withAttribution(sweep.attribution()),
        pairings(),
        table,
        sweep.runs().values());
  }

  /** Who ranks first, if that is sure. */
  public String headline() {
    Contest.Standing top = contest.standings().get(0);
    boolean leads = contest.standings().get(1).highestRank() > 1 && top.lowestRank() == 1;
    return title()
        + ": "
        + (leads
            ? top.value().label() + " ranks first, scoring " + NumberText.marked(top.score())
            : contest.isExact() ? "first place is shared" : "first place is too close to call");
  }

  private Finding finding(Exhibit chart) {
    boolean uneven = contest.standings().stream().anyMatch(one -> !one.dominatedBy().isEmpty());
    return new Finding(
        uneven ? Finding.Tone.UNEVEN : Finding.Tone.NOTE,
        headline(),
        dominated() + " " + mix(),
        chart);
  }

  private String scoring() {
    String goal = "“" + contest.sides().firstGoal().report().label() + "”";
    return "Each pairing is played equally from both sides. A score is "
        + (contest.firstSide().unit() == Unit.CHANCE
            ? "the share of games in which a side does better on "
                + goal
                + ", and a draw counts half."
            : "how far a side is ahead on " + goal + ", on average.");
  }

  private Element explanation() {
    Sides sides = contest.sides();
    return new Element.Paragraph(
        "“%s” plays for %s, and “%s” for %s. %s That takes out the edge of the side: over all pairings, “%s” scores %s.%s"
            .formatted(
                Formulas.inWords(sides.first()),
                Labels.key(sides.firstGoal()),
                Formulas.inWords(sides.second()),
                Labels.key(sides.secondGoal()),
                scoring(),
                Formulas.inWords(sides.first()),
                NumberText.compact(contest.firstSide()),
                contest.isExact()
                    ? ""
                    : " These intervals all hold together, 95% of the time, and so do the ranks."));
  }

  private Element standings() {
    TextTable table =
        new TextTable()
            .words("Rank", "Playing")
            .figures("Against the others", "In the mix")
            .words("Dominated by");
    for (Contest.Standing one : contest.standings()) {
      table.row(
          one.highestRank()
              + (one.lowestRank() > one.highestRank() ? " to " + one.lowestRank() : ""),
          one.value().label(),
          NumberText.compact(one.score()),
          weight(one.weight()),
          Labels.some(one.dominatedBy().stream().map(Datum::label).toList(), MOST_NAMED));
    }
    return new Element.Table("", table, false);
  }

  private static String weight(IntervalEstimate weight) {
    return weight.exact()
        ? Numbers.value(weight)
        : Numbers.value(weight) + " (" + Numbers.interval(weight) + ")";
  }

  private TextTable pairings() {
    List<String> names = contest.standings().stream().map(one -> one.value().label()).toList();
    TextTable table =
        new TextTable().words("Playing").mayBreakAfterThese().figures(names.toArray(String[]::new));
    for (int row = 0; row < names.size(); row++) {
      List<String> cells = new ArrayList<>(List.of(names.get(row)));
      contest.scores().get(row).forEach(score -> cells.add(NumberText.compact(score)));
      cells.set(row + 1, NumberText.NOTHING);
      table.row(cells);
    }
    return table;
  }

  private String dominated() {
    List<String> names =
        contest.standings().stream()
            .filter(one -> !one.dominatedBy().isEmpty())
            .map(one -> one.value().label())
            .toList();
    if (names.isEmpty()) {
      return contest.isExact()
          ? "Nothing is dominated."
          : "These trials show nothing to be dominated.";
    }
    return "Dominated: "
        + Labels.some(names, 2 * MOST_NAMED)
        + ". Another pick does at least as well against every opponent, and better against some."
        + (contest.isExact() || names.size() == contest.standings().size() - 1
            ? ""
            : " More trials may show more.");
  }

  private String mix() {
    List<Contest.Standing> used =
        contest.standings().stream().filter(one -> one.weight().value() > 0).toList();
    String picks =
        used.size() == 1
            ? "always " + used.get(0).value().label()
            : Labels.some(
                    used.stream()
                        .map(one -> one.value().label() + " " + Numbers.value(one.weight()))
                        .toList(),
                    2 * MOST_NAMED)
                + ", picked in secret";
    if (!contest.floor().exact()) {
      IntervalEstimate floor = contest.floor();
      return "The mix that looks unbeatable: "
          + picks
          + ". "
          + (Double.isFinite(floor.low())
              ? "Its score against the best reply is " + Numbers.interval(floor) + "."
              : "There are too few trials to say more.");
    }
    return contest.hasOneMix()
        ? "The mix that can't be beaten: " + picks + "."
        : "A mix that can't be beaten: " + picks + ". The table's ranges cover any others.";
  }
}
