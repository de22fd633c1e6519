package oddsmith.experiments.game;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Typeset;

/**
 * One scenario of a game under one choice of settings: the thing that is run.
 *
 * @param reports the reports or figures wanted, by name; empty for all
 * @param asked what is asked besides them. Asking changes no die
 */
public record Setup(
    Game game, String scenario, Settings settings, List<String> reports, QueryText asked) {

  /** Checks the rules under these settings. It isn't kept, since a sweep has thousands. */
  public Program program() {
    Program program = game.book().program(scenario, settings);
    game.checkMap(settings);
    return program;
  }

  /** The same with further changes, which win. */
  public Setup with(Settings later) {
    return new Setup(game, scenario, settings.then(later), reports, asked);
  }

  /** The same scenario and settings in another game. */
  public Setup in(Game other) {
    return new Setup(other, other.book().scenario(scenario).name(), settings, reports, asked);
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
    return new Setup(game, scenario, settings, List.copyOf(wanted), asked);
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

  /** The same, with these measures answered and listed among its results. */
  public Setup asking(List<Measure> measures) {
    return asking(asked.measuring(measures.stream().map(Measure::written).toList()));
  }

  public Setup asking(QueryText query) {
    return new Setup(game, scenario, settings, reports, query);
  }

  /** The same, able to answer these measures of a check or view, which its results don't list. */
  public Setup needing(List<Measure> measures) {
    return asking(
        asked.needing(
            measures.stream().filter(Measure::isCompound).map(Measure::written).toList()));
  }

  /**
   * The same, able to answer an {@code expect}. The compound ones share a run of their own, so that
   * the rest stay exact if they can't be.
   */
  public Setup needingFor(Expectation expectation) {
    return expectation.measure().isCompound() ? needingExpectations(expectation.settings()) : this;
  }

  /** The same, able to answer each of the scenario's {@code expect}s that has these settings. */
  public Setup needingExpectations(Settings named) {
    return needing(
        game.outline().expectations().stream()
            .filter(one -> one.scenario().equals(scenario) && one.settings().equals(named))
            .map(Expectation::measure)
            .toList());
  }

  /** Compiles what is asked, for its program. */
  public Query query(Program program) {
    return game.book().query(program, settings, asked);
  }

  /** Reads a measure of this scenario, such as {@code mean(survivors)}. */
  public Measure measure(String text) {
    return game.book().measure(scenario, text);
  }
}
