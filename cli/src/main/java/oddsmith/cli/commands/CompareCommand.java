package oddsmith.cli.commands;

import java.util.ArrayList;
import java.util.List;
import oddsmith.cli.options.MarginOption;
import oddsmith.cli.options.QuestionOptions;
import oddsmith.cli.terminal.Exit;
import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.answer.CheckShifts;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.printouts.ComparisonPrintout;
import oddsmith.reports.printouts.Format;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "What a rule change does: before, after, the difference and a verdict.",
      "Both sides play the same luck. --set and --with apply to both."
    },
    footer = {
      "  oddsmith compare yarlreck voyage --try sailing_target=3 --try sailing_target=5",
      "  oddsmith compare my-game --try rough-seas --precision 0.2%%",
      "  oddsmith compare yesterday/my-game battle --try today/my-game"
    })
final class CompareCommand extends ExperimentCommand {
  @Option(
      names = "--try",
      paramLabel = "CHANGE",
      arity = "1..*",
      required = true,
      description = "name=value[,name=value], an overlay, or the folder of another whole pack.")
  List<String> changes = new ArrayList<>();

  @Mixin MarginOption margin = new MarginOption();

  @Mixin QuestionOptions questions = new QuestionOptions();

  @Override
  public Exit run(Terminal terminal) {
    RunOptions options = method.runOptions(common.seed());
    Setup base = answeringChecks(checked(questions.askedOf(scenario.setup())), options);
    List<Change> tried = changes.stream().map(text -> Change.parse(text, base)).toList();
    report.prepare();
    ComparisonResult comparison =
        ComparisonResult.of(common.runner(terminal), base, tried, options, margin.value());
    terminal.warnIfUnsettled(List.of(comparison.base()));
    // Markdown and reports get shared, so they hide paths. Other formats name a change as typed.
    ComparisonResult shared = withShortPaths(comparison);
    ComparisonResult printed = common.format() == Format.MARKDOWN ? shared : comparison;
    CheckShifts checks = CheckShifts.of(base, tried, comparison);
    terminal.print(
        new ComparisonPrintout(
            printed,
            base.caveats(),
            Focus.of(base, comparison.runs()),
            checks.in(printed),
            all.given()),
        common.format());
    report.write(() -> ComparisonDocument.of(base, checks.in(shared), reportCommand()), terminal);
    return Exit.FINE;
  }

  /**
   * Sampled trials answer a compound check for nothing, but it could cost a solved run its
   * exactness.
   */
  private static Setup answeringChecks(Setup setup, RunOptions options) {
    Setup answering = setup.needingExpectations(Settings.NONE);
    return answering.equals(setup)
            || options.choice() == RunOptions.Choice.EXACT
            || DeepStack.call(() -> Runner.solve(setup, setup.program(), options)).isPresent()
        ? setup
        : answering;
  }

  private ComparisonResult withShortPaths(ComparisonResult comparison) {
    List<ComparisonResult.Variant> variants = new ArrayList<>();
    for (ComparisonResult.Variant one : comparison.variants()) {
      variants.add(
          new ComparisonResult.Variant(
              replay.shortened(one.name()),
              one.run(),
              one.differences(),
              one.measures(),
              one.onlyBefore(),
              one.onlyAfter(),
              one.untouched()));
    }
    return new ComparisonResult(comparison.base(), variants, comparison.margin());
  }
}
