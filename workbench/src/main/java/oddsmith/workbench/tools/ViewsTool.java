package oddsmith.workbench.tools;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.View;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Setup;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.views.SweepRuns;
import oddsmith.reports.views.ViewExhibit;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** The charts of {@code report} that need more than one run, without the rest of it. */
final class ViewsTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "views",
        Toolbox.EXPLORE,
        "Views across settings",
        "The pack's own charts that go through several settings.",
        "Draw");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<String> titles = views(lists.job()).stream().map(View::title).distinct().toList();
    List<ToolField.Item> items = new ArrayList<>(List.of(new ToolField.Item("", "All of them")));
    titles.forEach(title -> items.add(new ToolField.Item(title, title)));
    // A view's own settings may put it beyond solving, so the trials are always asked for.
    return List.of(
        ToolField.menu("view", "View", items).value(lists.isSlow() ? titles.get(0) : ""),
        lists.pilot().isExact() ? lists.trials().folded() : lists.trials());
  }

  private static List<View> views(ToolJob job) {
    List<View> views =
        job.game().outline().views().stream()
            .filter(view -> view.scenario().equals(job.setup().scenario()) && !view.isOfOneRun())
            .toList();
    if (views.isEmpty()) {
      throw new DiagnosticException(
          "the pack has no such view of this scenario. A sweep makes one");
    }
    return views;
  }

  @Override
  public ToolResult run(ToolJob job) {
    String wanted = job.text("view");
    CaseRunner runs = job.cases();
    DocumentBuilder page = Document.untitled();
    for (View view : views(job)) {
      if (wanted == null || view.title().equals(wanted)) {
        List<Setup> cases = CaseRunner.setups(view, job.game(), job.setup().settings());
        SweepRuns sweep = SweepRuns.of(view, cases, runs.of(cases));
        ViewExhibit.of(view.title(), view.measures(), view.style(), sweep)
            .forEach(one -> page.add(one.exhibit()));
      }
    }
    page.paragraph(job.unsavedNote()).bullets("What the model leaves out", job.setup().caveats());
    return new ToolResult(page.build(), job.command("report", job.setup()).and("--out", "out"))
        .withCommandNote("It writes the whole report, with these charts in it.");
  }
}
