package oddsmith.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.game.ShellWords;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.drawing.Png;
import oddsmith.reports.drawing.Svg;
import oddsmith.reports.model.Exhibit;
import oddsmith.workbench.folder.LruCache;
import oddsmith.workbench.folder.OverlayWriter;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.folder.PackFolder;
import oddsmith.workbench.http.Form;
import oddsmith.workbench.http.HttpError;
import oddsmith.workbench.http.Reply;
import oddsmith.workbench.jobs.ToolHandler;
import oddsmith.workbench.live.PageSession;
import oddsmith.workbench.live.PageSession.Panel;
import oddsmith.workbench.live.Pin;
import oddsmith.workbench.live.RequestToken;
import oddsmith.workbench.live.RunHandler;
import oddsmith.workbench.live.RunRequest;
import oddsmith.workbench.tools.Toolbox;

/**
 * Dispatches the page's POST requests. No route is public: the page and the server change together.
 */
final class Routes {
  static final int MOST_RUNS = 4;

  private static final int MOST_SESSIONS = 16;

  /** How long a run waits for a free slot: enough for a closed page's run to be cancelled. */
  private static final int QUEUE_SECONDS = 1;

  private final PackCache packs;
  private final ToolHandler tools;
  private final LruCache<Long, PageSession> sessions = new LruCache<>(MOST_SESSIONS);
  private final Semaphore runs = new Semaphore(MOST_RUNS, true);

  Routes(PackCache packs) {
    this.packs = packs;
    tools = new ToolHandler(packs, Toolbox.all());
  }

  void close() {
    tools.close();
  }

  void answer(String route, Form form, Reply reply) {
    switch (route) {
      case "pack" -> reply.send("pack", pack());
      case "copy" -> {
        packs.copyTo(form.text("name"));
        reply.send("pack", pack());
      }
      case "overlay" -> reply.send("overlay", overlay(form));
      case "pin" -> {
        Pin pin = Pin.of(RunRequest.of(form), packs);
        session(form).pin(pin);
        reply.send("pin", Map.of("scenarios", pin.scenarios()));
      }
      case "results" ->
          run(
              Panel.RESULTS,
              form,
              reply,
              handler -> handler.results(form.has("pinned") ? pin(form) : null));
      case "trial" ->
          run(
              Panel.TRIAL,
              form,
              reply,
              handler -> handler.trial(form.number("trial", 1, RunOptions.MOST_TRIALS, 1)));
      case "dice" -> run(Panel.DICE, form, reply, handler -> handler.dice(form.text("dice")));
      case "tool-forms" ->
          run(Panel.TOOL_FORMS, form, reply, handler -> tools.forms(form, handler.token(), reply));
      case "tool" ->
          run(Panel.TOOL, form, reply, handler -> tools.run(form, handler.token(), reply));
      case "tool-stop" -> {
        tools.stop(form);
        reply.send("stopping", Map.of());
      }
      case "tool-file" -> tools.download(form, reply);
      case "chart" -> chart(form, reply);
      default -> new FileRoutes(packs).answer(route, form, reply);
    }
  }

  private Map<String, Object> pack() {
    PackFolder folder = packs.folder();
    return Map.of(
        "source", folder.source(),
        "bundled", folder.isBundled(),
        "revision", folder.revision(),
        "draftRevision", packs.drafts().revision(),
        "restart", ShellWords.join(List.of("oddsmith", "serve", folder.source())),
        "files", folder.files(),
        "workingFolder", packs.workingFolder().toString());
  }

  private PageSession session(Form form) {
    return sessions.get(form.number("tab", 0, Long.MAX_VALUE, 0), PageSession::new);
  }

  private Pin pin(Form form) {
    return session(form)
        .pin()
        .map(pin -> pin.following(form))
        .orElseThrow(
            () -> new DiagnosticException("the pinned result has been forgotten: unpin it"));
  }

  private void run(Panel panel, Form form, Reply reply, Consumer<RunHandler> work) {
    PageSession session = session(form);
    try {
      RequestToken token = session.begin(panel, form.number("serial", 0, Long.MAX_VALUE, 0));
      try {
        withinLimit(
            () -> work.accept(new RunHandler(packs, RunRequest.of(form), session, token, reply)));
      } finally {
        session.end(panel);
      }
    } catch (InterruptedException serverClosing) {
      throw new CancellationException();
    }
    reply.send("done", Map.of());
  }

  private void withinLimit(Runnable work) throws InterruptedException {
    if (!runs.tryAcquire(QUEUE_SECONDS, TimeUnit.SECONDS)) {
      throw new HttpError(429, MOST_RUNS + " runs are going already: stop one, or close a page");
    }
    try {
      work.run();
    } finally {
      runs.release();
    }
  }

  /** The text of the overlay, which is also saved if the request gives it a name. */
  private Map<String, Object> overlay(Form form) {
    RunRequest request = RunRequest.of(form);
    // An overlay holds rules and settings, and never the map.
    Game game = packs.game(request.drafts(), request.overlays());
    for (String file : request.drafts().keySet()) {
      if (file.startsWith("variants/")) {
        throw new DiagnosticException(
            "`" + file + "` is an overlay already: save it or revert it first");
      } else if (!packs.folder().filesOf(game).contains(file)) {
        throw new DiagnosticException(
            "`" + file + "` isn't part of these rules: save it or revert it first");
      }
    }
    Setup wanted = request.setupIn(game);
    Settings kept = form.has("pinned") ? pin(form).unmoved(wanted.settings()) : Settings.NONE;
    String text = OverlayWriter.write(packs.game(Map.of(), request.overlays()), wanted, kept);
    String file = form.has("name") ? packs.folder().addVariant(form.text("name"), text) : "";
    List<String> targets = kept.changes().stream().map(Settings.Change::target).toList();
    return Map.of("text", text, "file", file, "kept", targets);
  }

  private void chart(Form form, Reply reply) {
    List<Exhibit> charts =
        form.has("tool")
            ? tools.charts(form)
            : session(form).charts(form.has("dice") ? Panel.DICE : Panel.RESULTS);
    int number = (int) form.number("chart", 0, Integer.MAX_VALUE, 0);
    if (number >= charts.size() || !charts.get(number).title().equals(form.text("title"))) {
      throw new DiagnosticException("that chart is no longer on show");
    }
    Exhibit chart = charts.get(number);
    if (form.text("form").equals("png")) {
      reply.file(200, "image/png", Png.of(chart.picture()));
    } else {
      reply.file(
          200, "image/svg+xml", Svg.of(chart.picture(), chart.description()).getBytes(UTF_8));
    }
  }
}
