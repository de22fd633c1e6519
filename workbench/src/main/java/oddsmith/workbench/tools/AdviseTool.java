package oddsmith.workbench.tools;

import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.advice.Advice;
import oddsmith.experiments.game.Setup;
import oddsmith.reports.balance.AdviceDocument;
import oddsmith.reports.printouts.AdvicePrintout;
import oddsmith.reports.wording.Labels;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code advise}, with buttons that set {@code plays}. */
final class AdviseTool implements Tool {
  @Override
  public Card card() {
    return new Card(
        "advise",
        Toolbox.EXPLAIN,
        "How well the seats play",
        "What skill is worth, where the pack's habits lose, and how to play instead.",
        "Weigh their play");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    if (lists.settings().stream().noneMatch(one -> one.kind() == Setting.Kind.PLAY)) {
      throw new DiagnosticException("the players make no choices in this scenario");
    } else if (lists.program().goal() == null) {
      throw new DiagnosticException("this scenario has no `goal` to play for");
    }
    // A seat that thinks plays hundreds of games in each trial, so the command takes fewer.
    List<ToolField.Item> games =
        List.of(
            new ToolField.Item("", "As many as suit this game"),
            new ToolField.Item("100", "100"),
            new ToolField.Item("500", "500"),
            new ToolField.Item("5000", "5,000"));
    return lists.pilot().isExact()
        ? List.of()
        : List.of(
            ToolField.menu(ToolJob.TRIALS, "Trials", games)
                .value(lists.isSlow() ? "100" : "")
                .hint("For each way of playing, if the game can't be solved."));
  }

  @Override
  public ToolResult run(ToolJob job) {
    Setup setup = job.byHabit();
    Advice advice = Advice.of(job.runner(), setup, job.options());
    CommandWords command = job.command("advise", setup);
    Play well = advice.sampling() == null ? Play.BEST : Play.THINK;
    String verb = well == Play.BEST ? "play best" : "think";
    ToolResult result =
        ToolResult.ofReport(AdviceDocument.of(advice, command.ofReport()), command, job, false)
            .withFigures(new AdvicePrintout(advice), job)
            .withAction("set", "Have every seat " + verb, Map.of(Players.PLAYS, well.written()));
    setup.program().settings().stream()
        .filter(Lineup::isOfOneSeat)
        .limit(1)
        .forEach(
            seat ->
                result.withAction(
                    "set",
                    "Have " + Labels.inSentence(seat.label()).replaceFirst("plays$", verb),
                    Map.of(seat.name(), well.written())));
    return result;
  }
}
