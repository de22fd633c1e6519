package oddsmith.workbench.jobs;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.sampling.Progress;
import oddsmith.reports.model.Exhibit;
import oddsmith.workbench.display.DocumentMessage;
import oddsmith.workbench.display.ResultsMessage;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.http.Form;
import oddsmith.workbench.http.HttpError;
import oddsmith.workbench.http.Reply;
import oddsmith.workbench.live.RequestToken;
import oddsmith.workbench.live.RunRequest;

/** Answers the page's requests about tools, and keeps the last few results for downloading. */
public final class ToolHandler implements AutoCloseable {
  private static final int RESULTS_KEPT = 24;

  private record Place(long tab, String tool) {}

  /** The serial is that of the request, and the note goes on each chart that is downloaded. */
  private record Kept(long serial, ToolResult result, String note) {}

  private final PackCache packs;
  private final List<Tool> tools;
  private final Map<Long, JobThread> running = new ConcurrentHashMap<>();
  private final Map<Place, Kept> kept = new LinkedHashMap<>();

  public ToolHandler(PackCache packs, List<Tool> tools) {
    this.packs = packs;
    this.tools = tools;
  }

  /** Every tool, with its form or with why it is of no use for this scenario. */
  public void forms(Form form, RequestToken token, Reply reply) {
    ToolJob job = new ToolJob(packs, RunRequest.of(form), form, Progress.SILENT);
    Scenario scenario = job.request().scenarioIn(job.game());
    // The forms wait for some trials, but the menu and whether a result is stale needn't.
    reply.send(
        "tools",
        Map.of(
            "basis", job.basis(),
            "title",
                scenario.title().isEmpty() ? Spelling.inWords(scenario.name()) : scenario.title(),
            "cards", tools.stream().map(Tool::card).toList()));
    FormLists lists = token.interruptibly(() -> new FormLists(job));
    Map<String, Object> all = new LinkedHashMap<>();
    for (Tool tool : tools) {
      try {
        all.put(tool.card().name(), Map.of("fields", tool.fields(lists)));
      } catch (DiagnosticException useless) {
        all.put(tool.card().name(), Map.of("obstacle", useless.diagnostics().get(0).message()));
      }
    }
    reply.send("forms", Map.of("scenario", scenario.name(), "forms", all));
  }

  public void run(Form form, RequestToken token, Reply reply) {
    String name = form.text("tool");
    Tool tool =
        tools.stream()
            .filter(one -> one.card().name().equals(name))
            .findFirst()
            .orElseThrow(() -> new HttpError(404, "there is no such tool"));
    JobThread thread = new JobThread();
    ToolJob job = new ToolJob(packs, RunRequest.of(form), form, thread);
    long tab = number(form, "tab");
    running.put(tab, thread);
    ToolResult result;
    try {
      result = thread.run(() -> tool.run(job), token, reply);
    } finally {
      running.remove(tab);
    }
    if (result == null) {
      reply.send("stopped", Map.of());
      return;
    }
    long serial = number(form, "serial");
    keep(new Place(tab, name), new Kept(serial, result, job.unsavedNote()))
        .ifPresent(dropped -> dropped.result.close());
    Map<String, Object> message = result.message(job);
    message.put("serial", serial);
    reply.send("result", message);
  }

  public void stop(Form form) {
    Optional.ofNullable(running.get(number(form, "tab"))).ifPresent(JobThread::stop);
  }

  /** The charts of the result that the request names. */
  public List<Exhibit> charts(Form form) {
    Kept one = find(form);
    return new ResultsMessage(Map.of(), DocumentMessage.charts(one.result.document()))
        .noting(one.note)
        .charts();
  }

  public void download(Form form, Reply reply) {
    String name = form.text("file");
    ToolResult result = find(form).result;
    try (OutputStream out = new BufferedOutputStream(new Body(reply), 1 << 16)) {
      result.write(name, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives the one that it replaces or crowds out. */
  private synchronized Optional<Kept> keep(Place place, Kept one) {
    Kept dropped = kept.remove(place);
    kept.put(place, one);
    if (kept.size() > RESULTS_KEPT) {
      dropped = kept.remove(kept.keySet().iterator().next());
    }
    return Optional.ofNullable(dropped);
  }

  private synchronized Kept find(Form form) {
    Kept one = kept.get(new Place(number(form, "tab"), form.text("tool")));
    if (one == null || one.serial != number(form, "result")) {
      throw new DiagnosticException("that result has been forgotten: work it out again");
    }
    return one;
  }

  private static long number(Form form, String name) {
    return form.number(name, 0, Long.MAX_VALUE, 0);
  }

  @Override
  public synchronized void close() {
    kept.values().forEach(one -> one.result.close());
    kept.clear();
  }

  /** Sends a file as it is written, since the rows of a run can be too many to hold. */
  private static final class Body extends OutputStream {
    private final Reply reply;

    Body(Reply reply) {
      this.reply = reply;
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      reply.file(200, "application/octet-stream", Arrays.copyOfRange(bytes, from, from + length));
    }
  }
}
