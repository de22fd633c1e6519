package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.answer.Judgement;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.Finding;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.views.Captions;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;
import oddsmith.reports.wording.NumberText;

/** Findings and tables that no {@code expect} asks for. */
final class Highlights {
  private static final int MOST_NAMED = 4;
  private static final double SLIGHT = 0.1;
  private static final double LONG_WAY = 0.1;
  private static final int FEWEST_STEPS = 3;

  private Highlights() {}

  /** Which rivals for one prize are significantly above or below an equal chance of it. */
  static Finding fairShare(Exhibit exhibit, double fair, Finding.Tone ifUneven) {
    ResultTable grid = exhibit.data();
    IntervalEstimate share = IntervalEstimate.solved(IntervalEstimate.Unit.CHANCE, fair);
    List<Map.Entry<List<Integer>, IntervalEstimate>> ranked =
        new ArrayList<>(grid.cells().entrySet());
    ranked.sort(Comparator.comparingDouble(cell -> -cell.getValue().value()));
    List<String> above = new ArrayList<>();
    List<String> below = new ArrayList<>();
    for (Map.Entry<List<Integer>, IntervalEstimate> cell : ranked) {
      String named = grid.phrase(cell.getKey()) + " at " + NumberText.marked(cell.getValue());
      if (Captions.differ(cell.getValue(), share, ranked.size())) {
        above.add(named);
      } else if (Captions.differ(share, cell.getValue(), ranked.size())) {
        below.add(0, named);
      }
    }
    String fairShare = "the fair share of " + NumberText.brief(share);
    if (above.isEmpty() && below.isEmpty()) {
      String detail =
          grid.isExact()
              ? "Each has " + fairShare + "."
              : "None is surely above or below "
                  + fairShare
                  + ". They run from "
                  + NumberText.marked(ranked.get(ranked.size() - 1).getValue())
                  + " to "
                  + NumberText.marked(ranked.get(0).getValue())
                  + ".";
      return new Finding(Finding.Tone.NOTE, exhibit.title(), detail, exhibit);
    }
    int rest = ranked.size() - above.size() - below.size();
    String detail =
        (above.isEmpty() ? "" : "Above " + fairShare + ": " + Labels.some(above, MOST_NAMED) + ". ")
            + (below.isEmpty()
                ? ""
                : "Below "
                    + (above.isEmpty() ? fairShare : "it")
                    + ": "
                    + Labels.some(below, MOST_NAMED)
                    + ". ")
            + (grid.isExact()
                ? ""
                : "That is more than luck can explain."
                    + (rest == 0 ? "" : " Any other gap may be luck."));
    boolean slight =
        grid.cells().values().stream()
            .allMatch(one -> Math.abs(one.value() - fair) + one.error() < SLIGHT * fair);
    return slight
        ? new Finding(
            Finding.Tone.NOTE,
            exhibit.title(),
            "All are within a tenth of their share. " + detail.strip(),
            exhibit)
        : new Finding(
            ifUneven,
            ifUneven == Finding.Tone.UNEVEN
                ? "“" + exhibit.title() + "” is uneven"
                : exhibit.title(),
            detail.strip(),
            exhibit);
  }

  /**
   * A chance that surely climbs or sinks a long way along a numbered key, such as the round, and
   * never surely turns back. A lead that snowballs looks like this.
   *
   * @param charts how many were searched, which the test allows for
   */
  static Optional<Finding> trend(ViewExhibit display, int charts) {
    ResultTable grid = display.exhibit().data();
    Factor along = grid.factor(0);
    if (display.fairShare().isPresent()
        || display.measures().size() > 1
        || grid.unit() != IntervalEstimate.Unit.CHANCE
        || grid.rank() > 1
        || along.role() != Factor.Role.KEY
        || !along.isNumeric()
        || grid.cells().size() < FEWEST_STEPS) {
      return Optional.empty();
    }
    List<List<Integer>> places =
        grid.cells().keySet().stream()
            .sorted(Comparator.comparingDouble(place -> along.position(place.get(0))))
            .toList();
    List<IntervalEstimate> steps =
        new ArrayList<>(places.stream().map(place -> grid.at(place.get(0)).orElseThrow()).toList());
    int last = steps.size() - 1;
    String ends =
        " from "
            + NumberText.told(steps.get(0))
            + " for "
            + grid.phrase(places.get(0))
            + " to "
            + NumberText.told(steps.get(last))
            + " for "
            + grid.phrase(places.get(last));
    boolean rises = steps.get(last).value() > steps.get(0).value();
    if (!rises) {
      Collections.reverse(steps);
    }
    int figures = charts * steps.size();
    boolean turns =
        IntStream.range(0, last)
            .anyMatch(
                i ->
                    steps.subList(i + 1, last + 1).stream()
                        .anyMatch(later -> Captions.differ(steps.get(i), later, figures)));
    if (turns
        || steps.get(last).value() - steps.get(0).value() < LONG_WAY
        || !Captions.differ(steps.get(last), steps.get(0), figures)) {
      return Optional.empty();
    }
    Measure measure = display.measures().get(0);
    String subject = Labels.quantityInProse(measure, display.runs().get(0).reportOf(measure));
    String settings = display.exhibit().subtitle();
    return Optional.of(
        new Finding(
            Finding.Tone.TREND,
            subject + (rises ? " climbs" : " sinks") + ends,
            ((grid.isExact() ? "" : "That is more than luck can explain. ")
                    + (settings.isEmpty() ? "" : Labels.sentence("With " + settings)))
                .strip(),
            display.exhibit()));
  }

  /** For a check that passes, the minority of a chart's cases that surely break its bounds. */
  static Optional<Finding> exceptions(Judgement check, ViewExhibit display) {
    Expectation expectation = check.expectation();
    Guides bounds = Guides.expecting(expectation);
    if (check.tone() != Finding.Tone.PASS
        || !expectation.settings().changes().isEmpty()
        || Objects.equals(bounds.low(), bounds.high())
        || display.runs().size() < 2
        || !display.measuresOnly(expectation, check.run())) {
      return Optional.empty();
    }
    ResultTable grid = display.exhibit().data();
    int count = grid.cells().size();
    IntervalEstimate low =
        IntervalEstimate.solved(
            grid.unit(), Objects.requireNonNullElse(bounds.low(), -Double.MAX_VALUE));
    IntervalEstimate high =
        IntervalEstimate.solved(
            grid.unit(), Objects.requireNonNullElse(bounds.high(), Double.MAX_VALUE));
    List<Map.Entry<List<Integer>, IntervalEstimate>> outside =
        grid.cells().entrySet().stream()
            .filter(
                cell ->
                    Captions.differ(cell.getValue(), high, count)
                        || Captions.differ(low, cell.getValue(), count))
            .toList();
    if (outside.isEmpty() || 2 * outside.size() > count) {
      return Optional.empty();
    }
    Map.Entry<List<Integer>, IntervalEstimate> worst =
        Collections.max(
            outside,
            Comparator.comparingDouble(
                cell ->
                    Math.max(
                        cell.getValue().value() - high.value(),
                        low.value() - cell.getValue().value())));
    return Optional.of(
        new Finding(
            Finding.Tone.NOTE,
            "“"
                + expectation.label()
                + "” holds as it is set, but not in "
                + outside.size()
                + " of the "
                + count
                + " cases charted",
            check.shouldBe()
                + ". It "
                + (outside.size() == 1 ? "is " : "goes as far as ")
                + NumberText.marked(worst.getValue())
                + ", for "
                + grid.prose(worst.getKey())
                + ".",
            display.exhibit()));
  }

  /** What the first few charts say. */
  static List<Finding> first(List<Exhibit> exhibits, int most) {
    return exhibits.stream()
        .filter(exhibit -> !exhibit.caption().isEmpty())
        .limit(most)
        .map(exhibit -> new Finding(Finding.Tone.NOTE, exhibit.title(), exhibit.lead(), exhibit))
        .toList();
  }

  /** The scenario's inputs, to follow "with". Many that are off, none or 0 become one phrase. */
  static String inputs(Run run) {
    List<Setting> inputs =
        run.settings().stream().filter(setting -> setting.kind() == Setting.Kind.INPUT).toList();
    List<Setting> stated = inputs.stream().filter(input -> !Labels.addsNothing(input)).toList();
    if (inputs.size() - stated.size() <= 2) {
      return Labels.settingsInProse(inputs);
    }
    return stated.isEmpty()
        ? "every input off, none or 0"
        : Labels.settingsInProse(stated) + ", and every other input off, none or 0";
  }

  static TextTable everyFigure(Run run) {
    List<List<String>> rows =
        Metric.allOf(run).stream()
            .map(
                metric ->
                    List.of(
                        Labels.metric(metric),
                        metric.estimate().map(NumberText::marked).orElse(NumberText.NOTHING)))
            .toList();
    TextTable listing = TextTable.ofFigures(List.of("Figure", "Value"), 1, rows);
    String inputs = inputs(run).isEmpty() ? "" : "With " + inputs(run) + ". ";
    return listing.remarking(inputs + Labels.method(List.of(run)));
  }
}
