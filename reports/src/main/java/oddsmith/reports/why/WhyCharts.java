package oddsmith.reports.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.why.Associations.Association;
import oddsmith.experiments.why.Explanation;
import oddsmith.experiments.why.Guesses;
import oddsmith.experiments.why.Probe;
import oddsmith.experiments.why.Turn;
import oddsmith.experiments.why.Yardstick;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.Attribution;
import oddsmith.reports.wording.NumberText;

/** A chart for each part of an explanation, where it has anything to show. */
public record WhyCharts(Explanation why) {
  private static final int MOST_ROWS = 15;
  private static final List<String> WAYS = List.of("Nudged down", "Nudged up", "Switched");

  /** The levers that surely move it, each beside its setting's other nudge. */
  public Optional<Exhibit> tornado() {
    Map<String, List<Probe>> byRow = new LinkedHashMap<>();
    why.levers().sure().forEach(probe -> byRow.putIfAbsent(rowOf(probe), new ArrayList<>()));
    for (Probe probe : why.levers().rules()) {
      byRow.getOrDefault(rowOf(probe), new ArrayList<>()).add(probe);
    }
    List<String> labels = new ArrayList<>();
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    for (List<Probe> probes : byRow.values().stream().limit(MOST_ROWS).toList()) {
      probes.forEach(probe -> cells.put(List.of(labels.size(), wayOf(probe)), probe.change()));
      labels.add(label(probes));
    }
    LeverText text = new WhyText(why).levers();
    return exhibit(
        "What moves " + why.measure().written(),
        "From " + Numbers.withInterval(why.value()) + ", one change at a time",
        why.levers().sure().stream().allMatch(probe -> probe.change().exact())
            ? ""
            : "The order of bars of like length may be luck. A bar whose whisker crosses zero has no sure effect.",
        new Plot(
            Plot.Kind.TORNADO,
            new ResultTable(
                why.value().unit() == IntervalEstimate.Unit.CHANCE
                    ? "Change, in percentage points"
                    : "Change",
                List.of(factor("setting", labels), factor("way", WAYS)),
                cells)),
        text.ranking(2 * MOST_ROWS));
  }

  private static String rowOf(Probe probe) {
    return probe.turn().dial().isNumber() ? probe.turn().dial().name() : probe.turn().written();
  }

  private static int wayOf(Probe probe) {
    Turn turn = probe.turn();
    return !turn.dial().isNumber()
        ? 2
        : turn.value().scalar() > turn.dial().value().scalar() ? 1 : 0;
  }

  /** "wall: 4 or 6 (from 5)". */
  private static String label(List<Probe> probes) {
    Turn first = probes.get(0).turn();
    String values =
        probes.stream()
            .sorted(Comparator.comparingInt(WhyCharts::wayOf))
            .map(probe -> probe.turn().value().written())
            .collect(Collectors.joining(" or "));
    return first.dial().name()
        + ": "
        + values
        + (first.dial().isNumber() ? " (from\u00a0" + first.dial().value().written() + ")" : "");
  }

  /** The measure as it is, and under the guesses that took it furthest. */
  public Optional<Exhibit> swing() {
    List<String> labels = new ArrayList<>(List.of("As guessed"));
    List<IntervalEstimate> values = new ArrayList<>(List.of(why.value()));
    TextTable listing = new TextTable().words("Guesses").figures(why.measure().written());
    listing.row(labels.get(0), NumberText.compact(why.value()));
    for (Probe probe : why.guesses().shown()) {
      int count = probe.turns().size();
      labels.add(
          count <= 2
              ? WhyText.named(probe.turns())
              : count + " changed together (row " + (labels.size() + 1) + ")");
      values.add(probe.value());
      listing.row(
          String.join(", ", probe.turns().stream().map(Turn::written).toList()),
          NumberText.compact(probe.value()));
    }
    Guides guides = Guides.NONE;
    for (Guesses.Standing standing : why.guesses().standings()) {
      Yardstick yardstick = standing.yardstick();
      guides =
          switch (yardstick.kind()) {
            case EXPECT -> guides.withTarget(GuessText.guides(yardstick));
            case FAIR_SHARE -> guides.withLevel(yardstick.low(), "Fair share");
            case SIGN -> guides.withLevel(0, "Zero");
          };
    }
    ResultTable table = column(why.measure().written(), "guesses", labels, values);
    return exhibit(
            "How far the guesses take " + why.measure().written(),
            "",
            why.guesses().proven() ? "" : "These are the furthest that a search found.",
            new Plot(Plot.Kind.DOTS, table, guides),
            listing)
        .filter(unused -> values.size() > 1);
  }

  /** The clearest associations, on one scale. */
  public Optional<Exhibit> associations() {
    List<Association> shown = new AssociationText(why).clearest(MOST_ROWS);
    ResultTable table =
        column(
            "Where high minus where low, in standard deviations",
            "figure",
            shown.stream().map(one -> one.metric().name()).toList(),
            shown.stream().map(WhyCharts::inDeviations).toList());
    return exhibit(
        "What goes with " + why.measure().written(),
        "Association, not cause",
        AssociationText.CAUTION,
        new Plot(Plot.Kind.DOTS, table, Guides.NONE.withLevel(0, "No difference")),
        AssociationText.table(shown));
  }

  private static IntervalEstimate inDeviations(Association one) {
    IntervalEstimate gap = one.difference();
    return IntervalEstimate.sampled(
        IntervalEstimate.Unit.AMOUNT,
        gap.value() / one.deviation(),
        gap.low() / one.deviation(),
        gap.high() / one.deviation());
  }

  private static ResultTable column(
      String quantity, String name, List<String> labels, List<IntervalEstimate> values) {
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    values.forEach(value -> cells.put(List.of(cells.size()), value));
    return new ResultTable(quantity, List.of(factor(name, labels)), cells);
  }

  private static Factor factor(String name, List<String> labels) {
    return new Factor(
        name,
        "",
        Factor.Role.SETTING,
        labels.stream().map(label -> Factor.Level.of(label, label)).toList());
  }

  private Optional<Exhibit> exhibit(
      String title, String subtitle, String caution, Plot plot, TextTable listing) {
    String played = why.base().lineup().sentence();
    return plot.table().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Exhibit(
                title,
                subtitle,
                "",
                caution,
                plot.withAttribution(Attribution.ofComparison(why.setup(), why.base(), null)),
                listing,
                plot.table(),
                (played + " " + new WhyText(why).method()).strip(),
                played));
  }
}
