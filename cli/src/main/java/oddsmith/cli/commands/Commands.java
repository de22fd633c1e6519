package oddsmith.cli.commands;

import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;

/** The commands, by name. */
public final class Commands {
  /** In the order of the help. */
  public static final List<String> NAMES =
      List.of(
          "odds",
          "new",
          "list",
          "lint",
          "serve",
          "run",
          "trace",
          "map",
          "compare",
          "sweep",
          "tune",
          "fit",
          "rulings",
          "why",
          "advise",
          "check",
          "baseline",
          "merge",
          "report",
          "handout",
          "import");

  private Commands() {}

  /** Makes one command, and loads no other. */
  public static Subcommand named(String name) {
    return switch (name) {
      case "odds" -> new OddsCommand();
      case "new" -> new NewCommand();
      case "list" -> new ListCommand();
      case "lint" -> new LintCommand();
      case "serve" -> new ServeCommand();
      case "run" -> new RunCommand();
      case "trace" -> new TraceCommand();
      case "map" -> new MapCommand();
      case "compare" -> new CompareCommand();
      case "sweep" -> new SweepCommand();
      case "tune" -> new TuneCommand();
      case "fit" -> new FitCommand();
      case "rulings" -> new RulingsCommand();
      case "why" -> new WhyCommand();
      case "advise" -> new AdviseCommand();
      case "check" -> new CheckCommand();
      case "baseline" -> new BaselineCommand();
      case "merge" -> new MergeCommand();
      case "report" -> new ReportCommand();
      case "handout" -> new HandoutCommand();
      case "import" -> new ImportCommand();
      default ->
          throw new DiagnosticException(
              Diagnostic.error("there is no command `" + name + "`").suggestOrList(name, NAMES));
    };
  }
}
