package oddsmith.workbench.tools;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.QueryText;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.reports.balance.RunDocument;
import oddsmith.reports.model.Document;
import oddsmith.reports.printouts.RunPrintout;
import oddsmith.reports.wording.Labels;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Testable;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code run} with {@code --measure}, {@code --where} and {@code --by}. */
final class CloserLookTool implements Tool {
  private static final int MOST_CONDITIONS = 4;

  @Override
  public Card card() {
    return new Card(
        "closer",
        Toolbox.EXPLORE,
        "Look closer",
        "Split the trials by how they went, or keep only some of them.",
        "Look");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    List<ToolField.Item> figures = new ArrayList<>(List.of(new ToolField.Item("", "Nothing")));
    String first = "";
    for (Metric metric : lists.metrics()) {
      Figure figure = metric.summary().figure();
      ToolField.Item item =
          new ToolField.Item(
              figure.name(),
              label(figure),
              figure.keyValue().isEmpty() ? "" : FormLists.group(metric));
      if (!figures.contains(item)) {
        figures.add(item);
      }
      first = first.isEmpty() && !metric.summary().isInt() ? figure.name() : first;
    }
    return lists.andTrials(
        ToolField.menu("by", "Split by", figures).value(first),
        conditions(lists),
        lists.reports().value(""),
        FormLists.detail(),
        ToolField.text("measure", "Also work out")
            .example("chance(a > b)")
            .hint("A measure of your own, with the reports' names in it.")
            .folded());
  }

  /** The rows of {@code --where}. */
  static ToolField conditions(FormLists lists) {
    List<Testable> all = new ArrayList<>();
    for (Metric metric : lists.metrics()) {
      String name = metric.figureName();
      String label = label(metric.summary().figure());
      String group = FormLists.group(metric);
      if (metric.kind() == Metric.Kind.OUTCOME) {
        String subject = Labels.subject(metric.measure(), metric.summary().figure().report());
        all.add(new Testable(name + " == " + metric.member(), subject, group, null));
      } else if (metric.summary().isInt()) {
        all.add(new Testable(name, label, group, ""));
      } else {
        all.add(new Testable(name, label + ": yes", group, null));
        all.add(new Testable("not " + name, label + ": no", group, null));
      }
    }
    List<Testable.Relation> relations =
        List.of(
            new Testable.Relation("is at least", "{m} >= {a}"),
            new Testable.Relation("is at most", "{m} <= {a}"),
            new Testable.Relation("is exactly", "{m} == {a}"));
    return ToolField.tests("where", "Only trials where", all, relations)
        .rows(0, MOST_CONDITIONS)
        .whenEmpty("Every trial counts.");
  }

  private static String label(Figure figure) {
    String key = Labels.key(figure);
    return figure.report().label() + (key.isEmpty() ? "" : ", " + key);
  }

  /** The setup, with all that the form asks of it. */
  static Setup asked(ToolJob job) {
    QueryText asked = QueryText.NONE.measuring(job.all("measure")).splitBy(job.text("by"));
    for (String condition : job.all("where")) {
      asked = asked.keeping(condition);
    }
    return job.narrowed().asking(asked);
  }

  @Override
  public ToolResult run(ToolJob job) {
    Setup setup = asked(job);
    Run run = job.runner().run(setup, job.options());

    CommandWords command = job.command("run", setup, "by", "where", "report", "measure");
    Document report = RunDocument.of(setup, run, command.ofReport(), job.inFull());
    return ToolResult.ofReport(report, command, job, false)
        .withFigures(
            new RunPrintout(run, setup.caveats(), Focus.of(setup, List.of(run)), true), job);
  }
}
