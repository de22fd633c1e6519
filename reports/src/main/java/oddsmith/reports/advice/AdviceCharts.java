package oddsmith.reports.advice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Play;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.advice.ChoiceReview;
import oddsmith.experiments.advice.PolicyMap;
import oddsmith.experiments.advice.SkillTable;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.Pivot;
import oddsmith.reports.views.SweepRuns;

/** The charts of some advice: what skill is worth, and what best play does. */
public final class AdviceCharts {
  private final Advice advice;
  private final AdviceText text;
  private final String conditions;
  private final String attribution;

  public AdviceCharts(Advice advice) {
    this.advice = advice;
    text = new AdviceText(advice);
    SweepRuns runs =
        SweepRuns.ofOne(advice.skill().pairings().get(0).run()).attributedTo(advice.setup());
    conditions = runs.conditions();
    attribution = runs.attribution();
  }

  public Exhibit skill() {
    SkillTable skill = advice.skill();
    Integer seat = skill.seat();
    List<Play> rows = skill.plays(SkillTable.Pairing::own);
    List<Play> columns = skill.plays(SkillTable.Pairing::others);
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    for (SkillTable.Pairing one : skill.pairings()) {
      int row = rows.indexOf(one.own());
      cells.put(
          seat == null ? List.of(row) : List.of(row, columns.indexOf(one.others())), one.mean());
    }
    List<Factor> factors =
        seat == null
            ? List.of(plays("plays", "Play", rows))
            : List.of(
                plays("plays", text.seat(seat) + " plays", rows),
                plays("against", "Against", columns));
    ResultTable table = new ResultTable(text.quantity(), factors, cells);
    Plot plot = new Plot(seat == null ? Plot.Kind.BARS : Plot.Kind.HEAT, table);
    return new Exhibit(
        seat == null ? "Each way of playing" : "Each way of playing, against each",
        conditions,
        text.ladder(),
        "",
        plot.withAttribution(attribution),
        text.skillTable(),
        table,
        text.skillMethod());
  }

  private static Factor plays(String name, String label, List<Play> plays) {
    return new Factor(
        name,
        label,
        Factor.Role.SETTING,
        plays.stream().map(play -> Factor.Level.of(play.datum())).toList());
  }

  /** One for each choice and seat, where the game was solved. */
  public List<Exhibit> policies() {
    List<Exhibit> charts = new ArrayList<>();
    for (ChoiceReview choice : advice.choices()) {
      PolicyMap map = choice.map();
      if (map != null) {
        charts.add(policy(choice, map));
      }
    }
    return charts;
  }

  private Exhibit policy(ChoiceReview choice, PolicyMap map) {
    boolean grid = map.axes().size() == 2;
    List<Factor> factors = new ArrayList<>(map.axes().stream().map(AdviceCharts::factor).toList());
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    map.shares()
        .forEach(
            (place, shares) -> {
              for (int option = grid ? 1 : 0; option < shares.size(); option++) {
                cells.put(
                    grid ? place : ResultTable.join(place, option),
                    IntervalEstimate.solved(Unit.CHANCE, shares.get(option)));
              }
            });
    if (!grid) {
      List<Factor.Level> options =
          map.options().stream().map(one -> Factor.Level.of(one.written(), one.label())).toList();
      factors.add(new Factor("option", "Best play chooses", Factor.Role.OUTCOME, options));
    }
    ResultTable table =
        new ResultTable(
            "How often best play chooses " + (grid ? map.options().get(1).label() : "each option"),
            factors,
            cells);
    Plot plot =
        grid
            ? new Plot(
                Plot.Kind.HEAT,
                factors.get(0).size() < factors.get(1).size() ? table.withLast(0) : table)
            : new Plot(Plot.Kind.STACKED, map.axes().isEmpty() ? table.padded(0) : table);
    return new Exhibit(
        text.name(choice),
        conditions,
        table.quantity() + ", of the times that it comes to this choice.",
        "Where that isn't all or nothing, it also depends on what the chart doesn't show."
            + (grid
                ? " A dash is where best play never comes, or the options tie."
                : " Options that tie for best share the choice."),
        plot.withAttribution(attribution),
        Pivot.of(table),
        table,
        "Solved, with every seat playing best.");
  }

  private static Factor factor(PolicyMap.Scale scale) {
    List<Factor.Level> levels = new ArrayList<>();
    for (int band = 0; band < scale.starts().size(); band++) {
      Datum from = scale.starts().get(band);
      Datum to = scale.ends().get(band);
      String label =
          from.label() + (from.equals(to) ? "" : (from.scalar() < 0 ? " to " : "–") + to.label());
      levels.add(Factor.Level.of(label, label));
    }
    return new Factor(scale.fact(), CardText.words(scale.fact()), Factor.Role.SETTING, levels);
  }
}
