package oddsmith.workbench.live;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.game.ShellWords;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.chronicle.Chronicle;
import oddsmith.reports.views.Attribution;
import oddsmith.workbench.display.ControlsMessage;
import oddsmith.workbench.display.ResultsMessage;
import oddsmith.workbench.display.TraceMessage;
import oddsmith.workbench.folder.DraftEffect;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.http.Reply;
import org.jspecify.annotations.Nullable;

/** Handles one request for results, a traced trial or the odds of an expression. */
public record RunHandler(
    PackCache packs, RunRequest request, PageSession session, RequestToken token, Reply reply) {
  /** The pack's scenarios, the chosen one's controls, then its results, set against any pin. */
  public void results(@Nullable Pin pin) {
    Game game = request.game(packs);
    reply.send("outline", ControlsMessage.outline(game, packs.folder()));
    Scenario scenario = request.scenarioIn(game);
    Program usual = game.book().program(scenario.name(), Settings.NONE);
    Setup setup;
    Program program = null;
    try {
      token.throwIfCancelled();
      setup = request.setupIn(game);
      program = setup.program();
    } finally {
      // Sent even if a setting is refused, so that its control is there to correct it.
      List<String> aside = new SettingsFilter(usual).targetsSetAside(request.settings());
      reply.send("controls", ControlsMessage.of(scenario, program, usual, aside, packs.folder()));
    }
    // Any control may be moved next, and should find the rules compiled.
    game.samplers().vary(setup.scenario(), program.settings().stream().map(Setting::name).toList());
    List<DraftEffect> effects =
        DraftEffect.allOf(
            packs, request.drafts().keySet(), request.overlays(), request.map(), setup, program);
    reply.send("edits", Map.of("effects", effects));
    List<String> changes = pin == null ? List.of() : pin.changes(request, program, packs);
    if (pin == null || changes.isEmpty()) {
      String edits = unsaved("With", request.draftsIn(game, packs));
      play(
          PageSession.Panel.RESULTS,
          setup,
          program,
          run -> ResultsMessage.of(run, setup).noting(edits),
          flags -> setup.commandLine("run", flags));
    } else {
      compare(
          pin, new Change(String.join("; ", changes), setup), pin.tried(request, program, packs));
    }
  }

  public void dice(String expression) {
    Setup setup = Game.ofExpression(expression).setup(null, Settings.NONE);
    play(
        PageSession.Panel.DICE,
        setup,
        setup.program(),
        run -> ResultsMessage.ofDice(run, setup.game()),
        flags -> ShellWords.join(List.of(before(flags, "oddsmith", "odds", expression))));
  }

  public void trial(long number) {
    Setup setup = request.setupIn(request.game(packs));
    Program program = setup.program();
    long seed = request.options().seed();
    Trace trace = token.interruptibly(() -> Tracer.trace(program, seed, number, List.of()));
    String replay =
        setup.commandLine("trace", "--seed", Long.toString(seed), "--trial", Long.toString(number));
    Map<String, Object> message =
        TraceMessage.of(
            Chronicle.of(setup, seed, number, List.of(), replay, trace), packs.folder());
    message.put("commandNote", commandNote());
    reply.send("trial", message);
    if (trace.failure() != null) {
      throw new DiagnosticException(trace.failure());
    }
  }

  private void play(
      PageSession.Panel panel,
      Setup setup,
      Program program,
      Function<Run, ResultsMessage> display,
      Function<String[], String> command) {
    String note = panel == PageSession.Panel.DICE ? "" : commandNote();
    Consumer<Run> draw = run -> send(panel, display.apply(run), run, command, note);
    draw.accept(
        ProgressStream.watch(
            token,
            reply,
            draw,
            (runner, snapshots) -> runner.watch(setup, program, request.options(), snapshots)));
  }

  private void compare(Pin pin, Change change, Optional<String> tried) {
    RunOptions options = request.options();
    String note =
        tried.isPresent()
            ? commandNote()
            : "No one command says this change. A single overlay can, or settings alone.";
    // The pack may have been copied since the pin, and the command has to name the copy.
    Setup named =
        tried.isPresent()
            ? pin.setup().in(packs.game(request.drafts(), pin.overlays(), pin.map()))
            : pin.setup();
    Function<String[], String> command =
        flags ->
            tried.map(one -> named.commandLine("compare", before(flags, "--try", one))).orElse("");
    Game after = change.setup().game();
    String sides = sides(pin, after);
    Consumer<ComparisonResult> draw =
        comparison -> {
          ResultsMessage results =
              ResultsMessage.of(comparison, pin.setup(), change, options.trials());
          send(PageSession.Panel.RESULTS, results.noting(sides), comparison.base(), command, note);
        };
    draw.accept(
        ProgressStream.watch(
            token,
            reply,
            draw,
            (runner, snapshots) ->
                ComparisonResult.watch(runner, pin.setup(), change, options, snapshots)));
  }

  /** What a comparison's charts must add about the rules of its two sides. */
  private String sides(Pin pin, Game after) {
    List<String> drafts = request.draftsIn(after, packs);
    if (after.hash().equals(pin.rules())) {
      return unsaved("Both sides have", drafts);
    }
    String hash = "“After” has rules " + Attribution.shortHash(after);
    String later = drafts.isEmpty() ? hash + "." : unsaved(hash + ", with", drafts);
    return (unsaved("“Before” has", pin.drafts()) + " " + later).strip();
  }

  private static String unsaved(String lead, List<String> files) {
    return files.isEmpty() ? "" : lead + " unsaved edits to " + Spelling.list(files, "and") + ".";
  }

  /** The page shows the command for the whole run, or once stopped, that for the trials so far. */
  private void send(
      PageSession.Panel panel,
      ResultsMessage results,
      Run run,
      Function<String[], String> command,
      String note) {
    token.throwIfCancelled();
    Map<String, Object> message = results.message(request.width());
    message.put("command", command.apply(method(run, request.options().trials())));
    message.put("commandSoFar", command.apply(method(run, run.trials())));
    message.put("commandNote", note);
    session.setCharts(panel, results.charts(), token);
    reply.send("results", message);
  }

  private String commandNote() {
    return request.commandNote(packs);
  }

  /** The flags that make the command line play the very same trials. */
  private static String[] method(Run run, long trials) {
    return run.isExact()
        ? new String[0]
        : new String[] {"--trials", Long.toString(trials), "--seed", Long.toString(run.seed())};
  }

  private static String[] before(String[] flags, String... words) {
    return Stream.concat(Stream.of(words), Stream.of(flags)).toArray(String[]::new);
  }
}
