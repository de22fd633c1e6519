package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.views.Captions;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.wording.Labels;

/** How far each number moves across the cases of a sweep, or the groups of a run. */
public final class Swings {
  /** The results under one choice of settings, which has a name for a table and for a sentence. */
  record Case(String label, String prose, Run run) {}

  /** One number across the cases that have it. */
  public record Swing(Metric metric, List<Sketch.Row> rows, Extremes ends) {
    private double size() {
      return ends.gap() / metric.scale();
    }
  }

  private final List<Case> cases;

  /**
   * Any gap is the largest of many, so each is judged as one among all the numbers of all cases.
   */
  private final int figures;

  Swings(List<Case> cases) {
    this.cases = cases;
    figures =
        cases.stream()
            .mapToInt(one -> Metric.allOf(one.run()).size() + one.run().answers().listed().size())
            .sum();
  }

  public static Swings of(Sweep sweep) {
    SweepRuns survey = SweepRuns.of(sweep);
    List<Case> cases = new ArrayList<>();
    survey
        .runs()
        .forEach(
            (place, run) -> {
              List<String> labels = new ArrayList<>();
              List<String> prose = new ArrayList<>();
              for (Factor axis : survey.axes()) {
                labels.add(axis.phrase(place.get(prose.size())));
                prose.add(axis.prose(place.get(prose.size())));
              }
              cases.add(new Case(String.join(", ", labels), Spelling.list(prose, "and"), run));
            });
    return new Swings(cases);
  }

  /** Across the groups that a run was split into. */
  public static Swings ofGroups(Run run) {
    return new Swings(
        run.answers().groups().stream()
            .map(
                group -> {
                  Figure by = group.by();
                  String label =
                      by.report().label()
                          + (by.keyInWords().isEmpty() ? "" : " (" + by.keyInWords() + ")")
                          + ": "
                          + group.label();
                  return new Case(label, "“" + label + "”", group.run());
                })
            .toList());
  }

  /** The name of each case. */
  public List<String> labels() {
    return cases.stream().map(Case::label).toList();
  }

  int cases() {
    return cases.size();
  }

  /** One for each number that these pick from a run. */
  public List<Swing> of(Function<Run, List<Metric>> numbers) {
    Map<String, Metric> metrics = new LinkedHashMap<>();
    Map<String, List<Sketch.Row>> rows = new HashMap<>();
    Map<String, List<Sketch.Row>> spoken = new HashMap<>();
    for (Case one : cases) {
      for (Metric metric : numbers.apply(one.run())) {
        metric
            .estimate()
            .ifPresent(
                value -> {
                  metrics.putIfAbsent(metric.name(), metric);
                  rows.computeIfAbsent(metric.name(), name -> new ArrayList<>())
                      .add(new Sketch.Row(one.label(), value));
                  spoken
                      .computeIfAbsent(metric.name(), name -> new ArrayList<>())
                      .add(new Sketch.Row(one.prose(), value));
                });
      }
    }
    return metrics.values().stream()
        .map(
            one ->
                new Swing(
                    one,
                    rows.getOrDefault(one.name(), List.of()),
                    Extremes.of(spoken.getOrDefault(one.name(), List.of()))))
        .toList();
  }

  /** Those that luck can't explain, the furthest first. Shares of trials come after figures. */
  public List<Swing> sure(List<Swing> swings) {
    return swings.stream()
        .filter(one -> one.ends().differ(figures))
        .sorted(
            Comparator.comparing((Swing one) -> one.metric().kind() == Metric.Kind.SHARE)
                .thenComparingDouble(one -> -one.size()))
        .toList();
  }

  /** The widest gap between cases that these leave room for; infinite after too few trials. */
  double mostApart(List<Swing> swings) {
    return swings.stream()
        .mapToDouble(
            one -> Captions.mostApart(one.rows().stream().map(Sketch.Row::value).toList(), figures))
        .max()
        .orElse(0);
  }

  /** How a topic moves across the cases, in a few words. */
  public String line(Topic topic) {
    List<Swing> all = of(topic::metrics);
    List<Swing> sure = sure(all);
    if (all.isEmpty()) {
      return "no trial reaches it";
    } else if (!sure.isEmpty()) {
      Swing most = sure.get(0);
      return (all.size() == 1
              ? ""
              : sure.size()
                  + " of "
                  + all.size()
                  + (sure.size() == 1 ? " moves; " : " move; ")
                  + Labels.part(most.metric())
                  + " ")
          + most.ends().named();
    } else if (all.size() == 1) {
      return all.get(0).ends().line(figures);
    }
    return all.stream().allMatch(one -> one.ends().isExact())
        ? "none of the " + all.size() + " moves"
        : "none of the " + all.size() + " surely moves";
  }
}
