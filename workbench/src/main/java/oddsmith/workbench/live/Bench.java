package oddsmith.workbench.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.source.BadInput;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.Comparison;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.game.ShellWords;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.Plan;
import oddsmith.reports.chronicle.Chronicle;
import oddsmith.workbench.display.Controls;
import oddsmith.workbench.display.Results;
import oddsmith.workbench.display.Story;
import oddsmith.workbench.folder.Shelf;
import oddsmith.workbench.http.Reply;
import org.jspecify.annotations.Nullable;

/** Answers one request that plays or solves something. */
public record Bench(Shelf shelf, Choices choices, Tab tab, Turn turn, Reply reply) {
  private static final String UNSAVED = "It reads the files on disk, so save your edits first.";

  /** The pack's scenarios, the chosen one's controls, then its results, set against any pin. */
  public void results(@Nullable Pin pin) {
    Game game = choices.game(shelf);
    reply.send("outline", Controls.outline(game, shelf.folder()));
    Setup setup = game.setup(choices.scenarioIn(game).name(), choices.settings());
    Program usual = game.book().program(setup.scenario(), Settings.NONE);
    Program program = usual;
    try {
      turn.requireWanted();
      program = setup.program();
    } finally {
      // A setting that the rules refuse needs its control most of all.
      reply.send("controls", Controls.of(choices.scenarioIn(game), program, usual, shelf.folder()));
    }
    List<String> changes = pin == null ? List.of() : pin.changes(choices, program, shelf);
    if (pin == null || changes.isEmpty()) {
      play(Tab.Lane.RESULTS, setup, program, run -> setup.commandLine("run", method(run)));
    } else {
      compare(
          pin, new Change(String.join("; ", changes), setup), pin.tried(choices, program, shelf));
    }
  }

  public void dice(String expression) {
    Setup setup = Game.ofExpression(expression).setup(null, Settings.NONE);
    play(
        Tab.Lane.DICE,
        setup,
        setup.program(),
        run -> {
          List<String> words = new ArrayList<>(List.of("oddsmith", "odds", expression));
          words.addAll(List.of(method(run)));
          return ShellWords.join(words);
        });
  }

  public void trial(long number) {
    Game game = choices.game(shelf);
    Setup setup = game.setup(choices.scenarioIn(game).name(), choices.settings());
    Program program = setup.program();
    long seed = choices.plan().seed();
    Trace trace = turn.interruptibly(() -> Tracer.trace(program, seed, number, List.of()));
    Map<String, Object> story =
        Story.of(Chronicle.of(setup, seed, number, List.of(), trace), shelf.folder());
    story.put("commandNote", commandNote());
    reply.send("trial", story);
    if (trace.failure() != null) {
      throw new BadInput(trace.failure());
    }
  }

  private void play(Tab.Lane lane, Setup setup, Program program, Function<Run, String> command) {
    Consumer<Run> draw =
        run ->
            send(
                lane,
                Results.of(run, setup.game()),
                command.apply(run),
                lane == Tab.Lane.DICE ? "" : commandNote());
    draw.accept(
        Feed.watch(
            turn,
            reply,
            draw,
            (runner, glimpses) -> runner.watch(setup, program, choices.plan(), glimpses)));
  }

  private void compare(Pin pin, Change change, Optional<String> tried) {
    Plan plan = choices.plan();
    String note =
        tried.isPresent()
            ? commandNote()
            : "No one command says this change. A single overlay can, or settings alone.";
    // The pack may have been copied since the pin, and the command has to name the copy.
    Setup named =
        tried.isPresent()
            ? pin.setup().in(shelf.game(choices.drafts(), pin.overlays()))
            : pin.setup();
    Consumer<Comparison> draw =
        comparison -> {
          List<String> more = new ArrayList<>(List.of("--try", tried.orElse("")));
          more.addAll(List.of(method(comparison.base())));
          String command = named.commandLine("compare", more.toArray(String[]::new));
          Results results =
              Results.of(comparison, pin.setup(), change.setup().game(), plan.trials());
          send(Tab.Lane.RESULTS, results, tried.isPresent() ? command : "", note);
        };
    draw.accept(
        Feed.watch(
            turn,
            reply,
            draw,
            (runner, glimpses) -> Comparison.watch(runner, pin.setup(), change, plan, glimpses)));
  }

  private void send(Tab.Lane lane, Results results, String command, String note) {
    turn.requireWanted();
    Map<String, Object> message = results.message(choices.width());
    message.put("command", command);
    message.put("commandNote", note);
    tab.showing(lane, results.charts(), turn);
    reply.send("results", message);
  }

  private String commandNote() {
    return choices.drafts().isEmpty() ? "" : UNSAVED;
  }

  /** The flags that make the command line play the very same trials. */
  private static String[] method(Run run) {
    return run.isExact()
        ? new String[0]
        : new String[] {
          "--trials", Long.toString(run.trials()), "--seed", Long.toString(run.seed())
        };
  }
}
