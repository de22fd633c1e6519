package oddsmith.experiments.game;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;

/**
 * One scenario of a game under one choice of settings: the thing that is run.
 *
 * @param reports the reports or figures wanted, by name; empty for all
 */
public record Setup(Game game, String scenario, Settings settings, List<String> reports) {

  /** Checks the rules under these settings. It isn't kept, since a sweep has thousands. */
  public Program program() {
    Program program = game.book().program(scenario, settings);
    game.checkMap(settings);
    return program;
  }

  /** The same with further changes, which win. */
  public Setup with(Settings later) {
    return new Setup(game, scenario, settings.then(later), reports);
  }

  /** The same scenario and settings in another game. */
  public Setup in(Game other) {
    return new Setup(other, other.book().scenario(scenario).name(), settings, reports);
  }

  /** Narrows the results to these reports, or keys of them such as {@code won[1]}. */
  public Setup only(List<String> names) {
    List<Report> declared = game.book().scenario(scenario).reports();
    List<String> known = new ArrayList<>();
    for (Report report : declared) {
      known.add(report.name());
    }
    List<String> wanted = new ArrayList<>();
    for (String typed : names) {
      String name = Typeset.composed(typed);
      int bracket = name.indexOf('[');
      String report = bracket < 0 ? name : name.substring(0, bracket);
      if (!known.contains(report)) {
        throw new DiagnosticException(
            Diagnostic.error("`" + scenario + "` has no report `" + report + "`")
                .suggestOrList(report, known));
      }
      String key = bracket < 0 ? null : game.book().measure(scenario, "share(" + name + ")").key();
      wanted.add(key == null ? report : report + "[" + key + "]");
    }
    return new Setup(game, scenario, settings, List.copyOf(wanted));
  }

  /** The same, with this report sure to be among those wanted. */
  public Setup alsoReporting(String report) {
    return reports.isEmpty()
        ? this
        : new Setup(
            game, scenario, settings, Stream.concat(reports.stream(), Stream.of(report)).toList());
  }

  /** The command that does this to the setup, quoted for a shell. */
  public String commandLine(String command, String... more) {
    List<String> words = new ArrayList<>(List.of("oddsmith", command));
    words.addAll(game.arguments(scenario));
    settings.changes().forEach(change -> words.addAll(List.of("--set", change.toString())));
    words.addAll(List.of(more));
    return ShellWords.join(words);
  }

  /** The failure, with the trial's number and the command that replays it. */
  public TrialFailure withReplay(TrialFailure failure, long seed) {
    String trial = Long.toString(failure.trial());
    String replay = commandLine("trace", "--seed", Long.toString(seed), "--trial", trial);
    Diagnostic cause =
        failure
            .diagnostics()
            .get(0)
            .note("this first happens in trial " + trial)
            .help("replay it with: " + replay);
    return new TrialFailure(cause, failure.trial());
  }

  /** What the model of this scenario leaves out. */
  public List<String> caveats() {
    return game.outline().caveatsOf(List.of(scenario));
  }

  /** The same, with these measures sure to be answered. Asking changes no die. */
  public Setup asking(List<Measure> measures) {
    Setup asked = this;
    for (Measure measure : measures) {
      asked = asked.alsoReporting(measure.report());
    }
    return asked;
  }

  /** Reads a measure of this scenario, such as {@code mean(survivors)}. */
  public Measure measure(String text) {
    return game.book().measure(scenario, text);
  }
}
