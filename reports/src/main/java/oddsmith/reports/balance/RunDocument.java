package oddsmith.reports.balance;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Run;
import oddsmith.reports.answer.Answer;
import oddsmith.reports.answer.ExpectationMatrix;
import oddsmith.reports.answer.Judgement;
import oddsmith.reports.answer.Shortlist;
import oddsmith.reports.answer.Topic;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.views.DefaultViews;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.reports.wording.Labels;

/** One run as a page: its answer, its checks, and charts of what the pack cares about. */
public final class RunDocument {
  private RunDocument() {}

  /**
   * Writes the run up.
   *
   * @param command the line that makes this document again
   * @param all whether to chart every report
   */
  public static Document of(Setup setup, Run run, String command, boolean all) {
    List<Run> runs = List.of(run);
    Focus focus = Focus.of(setup, runs);
    SweepRuns alone = SweepRuns.ofOne(run).attributedTo(setup);
    List<Element> findings =
        new ArrayList<>(
            Answer.of(run, focus).onPage(runs, alone.conditions(), alone.attribution()));
    List<Judgement> checks =
        new ExpectationMatrix(focus.checks(), runs)
            .judgements().stream().map(row -> row.get(0)).toList();
    findings.addAll(Judgement.findings(checks));
    List<Section> sections = new ArrayList<>();
    if (!checks.isEmpty()) {
      sections.add(Judgement.section(checks, ComparisonResult.FALSE_ALARMS));
    }
    if (!run.answers().keptNothing() && !run.reports().isEmpty()) {
      sections.add(
          new Section(
              run.scenario(), Labels.title(run), figures(setup, new Shortlist(run, focus, all))));
    }
    return new Provenance(setup.game().outline(), runs, runs, command)
        .document("Results", List.of(), findings, sections);
  }

  private static List<Element> figures(Setup setup, Shortlist shortlist) {
    Run run = shortlist.run();
    List<View> views = views(setup, shortlist);
    List<Element> elements = new ArrayList<>();
    View.Split split =
        run.answers().groups().stream()
            .findFirst()
            .map(one -> new View.Split(one.by(), 0))
            .orElse(null);
    for (View view : views) {
      View here =
          new View(
              view.title(),
              view.scenario(),
              Settings.NONE,
              view.measures(),
              List.of(),
              split,
              view.style(),
              view.span());
      ViewExhibit.of(
              view.title(),
              view.measures(),
              view.style(),
              SweepRuns.of(here, List.of(setup), List.of(run)))
          .forEach(one -> elements.add(one.exhibit()));
    }
    long rest = run.reports().stream().filter(report -> !isCharted(report, views)).count();
    if (rest > 0) {
      elements.add(new Element.Paragraph(uncharted(rest)));
    }
    elements.add(
        new Element.Table("Every figure of this scenario", Highlights.everyFigure(run), true));
    return elements;
  }

  /**
   * The measures typed, the pack's views of this one run, and the other reports that are wanted.
   */
  private static List<View> views(Setup setup, Shortlist shortlist) {
    Run run = shortlist.run();
    Scenario scenario = setup.game().book().scenario(run.scenario());
    List<View> views = new ArrayList<>();
    for (Topic asked : shortlist.asked()) {
      views.add(
          DefaultViews.of(
              scenario, Labels.quantity(asked.measure(), asked.report()), asked.measure()));
    }
    setup.game().outline().views().stream()
        .filter(one -> one.scenario().equals(run.scenario()) && one.isOfOneRun())
        .filter(one -> one.measures().stream().allMatch(run::canRead))
        .forEach(views::add);
    List<Report> rest =
        shortlist.wanted().stream()
            .map(Topic::report)
            .distinct()
            .filter(one -> !isCharted(one, views))
            .toList();
    views.addAll(
        DefaultViews.ofReports(
            new Scenario(
                scenario.name(),
                scenario.title(),
                scenario.inputs(),
                rest,
                scenario.caveats(),
                scenario.span())));
    return views;
  }

  private static boolean isCharted(Report report, List<View> views) {
    return views.stream()
        .flatMap(view -> view.measures().stream())
        .anyMatch(one -> one.report().equals(report.name()));
  }

  static String uncharted(long reports) {
    return "Left out: charts of "
        + Spelling.counted(reports, "more report")
        + ". Add --all to the command to see them.";
  }
}
