package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Focus;
import oddsmith.reports.wording.Labels;

/** What to show of a scenario for which the pack declares no view. */
public final class DefaultViews {
  private static final int MOST_CHOICES = 12;

  private DefaultViews() {}

  /**
   * A view of each report, and one across the scenario's inputs if that is affordable.
   *
   * @param affordable whether the extra view's cases are quick to solve, and accepted by the rules
   */
  public static List<View> of(Scenario scenario, Predicate<View> affordable) {
    List<View> views = ofReports(scenario);
    ofInputs(scenario).filter(affordable).ifPresent(views::add);
    return views;
  }

  /** Each report under the scenario's own settings. Those that are yes or no share one chart. */
  public static List<View> ofReports(Scenario scenario) {
    List<Report> plainChances =
        scenario.reports().stream()
            .filter(r -> r.keyType() == null && r.type().equals(Type.BOOL))
            .toList();
    List<View> views = new ArrayList<>();
    for (Report report : scenario.reports()) {
      if (report.keyType() != null) {
        views.add(view(scenario, Labels.byKey(report), List.of(headline(report)), List.of()));
      } else if (!report.type().equals(Type.BOOL)) {
        views.add(
            view(
                scenario,
                report.label() + ": the chance of each result",
                List.of(distribution(report)),
                List.of()));
      } else if (report.equals(plainChances.get(0))) {
        String title =
            plainChances.size() == 1
                ? report.label() + ": how often"
                : "How often each thing happens";
        views.add(
            view(
                scenario,
                title,
                plainChances.stream().map(DefaultViews::headline).toList(),
                List.of()));
      }
    }
    return views;
  }

  /** A view of one measure, under the scenario's own settings. */
  public static View of(Scenario scenario, String title, Measure measure) {
    return view(scenario, title, List.of(measure), List.of());
  }

  /** The main report against the first two inputs that have few values, if there are any. */
  private static Optional<View> ofInputs(Scenario scenario) {
    List<Report> plain =
        scenario.reports().stream().filter(report -> report.keyType() == null).toList();
    Optional<Report> main =
        plain.stream()
            .filter(report -> !(report.type() instanceof Type.EnumType))
            .findFirst()
            .or(() -> plain.stream().findFirst());
    List<View.Axis> axes =
        scenario.inputs().stream()
            .filter(input -> input.kind() == Setting.Kind.INPUT)
            .filter(input -> input.choiceCount() > 1 && input.choiceCount() <= MOST_CHOICES)
            .limit(
                main.filter(report -> report.type() instanceof Type.EnumType).isPresent() ? 1 : 2)
            .map(input -> new View.Axis(input, input.choices()))
            .toList();
    String by =
        axes.stream()
            .map(axis -> axis.setting().name().replace('_', ' '))
            .collect(Collectors.joining(" and "));
    return main.filter(report -> !axes.isEmpty())
        .map(
            report ->
                view(scenario, report.label() + " by " + by, List.of(headline(report)), axes));
  }

  /** The mean, or for an enum, which has none, the distribution. */
  public static Measure headline(Report report) {
    return Focus.headline(report);
  }

  private static Measure distribution(Report report) {
    return new Measure(
        Measure.Kind.DISTRIBUTION, report.name(), null, value -> true, report.nameOfAll());
  }

  private static View view(
      Scenario scenario, String title, List<Measure> measures, List<View.Axis> axes) {
    return new View(
        title,
        scenario.name(),
        Settings.NONE,
        measures,
        axes,
        null,
        View.Style.AUTOMATIC,
        scenario.span());
  }
}
