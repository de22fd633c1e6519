package oddsmith.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.ErrorMessages;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.workbench.display.DiagnosticsMessage;
import oddsmith.workbench.display.ResultsMessage;
import oddsmith.workbench.folder.DraftStore;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.http.Assets;
import oddsmith.workbench.http.Form;
import oddsmith.workbench.http.HttpError;
import oddsmith.workbench.http.OriginFilter;
import oddsmith.workbench.http.Reply;

/** The server of one pack's page. Whatever goes wrong in a request ends that request alone. */
public final class Workbench implements AutoCloseable {
  private static final int THREADS = 3 * Routes.MOST_RUNS;

  static {
    // Nagle's algorithm would delay each small message by 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // A request that is never finished mustn't keep its thread.
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
  }

  private final PackCache packs;
  private final Routes routes;
  private final HttpServer server;
  private final OriginFilter filter;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, work -> new DeepStack(work, "oddsmith-workbench"));

  private Workbench(PackCache packs, HttpServer server) {
    this.packs = packs;
    this.server = server;
    routes = new Routes(packs);
    filter = new OriginFilter(server.getAddress().getPort());
  }

  /**
   * Starts to serve a pack, even a broken one.
   *
   * @param workingFolder where a copy of a bundled pack would go
   * @param port 0 for any that is free
   */
  public static Workbench open(String pack, List<Path> alsoReadable, Path workingFolder, int port) {
    return open(new PackCache(pack, alsoReadable, workingFolder, DraftStore.defaultRoot()), port);
  }

  static Workbench open(PackCache packs, int port) {
    Workbench workbench = new Workbench(packs, listen(port));
    workbench.server.createContext("/", workbench::handle);
    workbench.server.setExecutor(workbench.threads);
    workbench.server.start();
    return workbench;
  }

  private static HttpServer listen(int port) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      return HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (IOException e) {
      boolean busy = String.valueOf(e.getMessage()).contains("in use");
      throw new DiagnosticException(
          Diagnostic.error(
                  busy
                      ? "port " + port + " is busy: another program is using it"
                      : "can't listen on port " + port + ": " + e.getMessage())
              .help("choose another with `--port`, or leave `--port` out to take a free one"));
    }
  }

  /** The page's address, with its token. */
  public String address() {
    return filter.address();
  }

  /** For handing to a browser: it redirects to {@link #address}, once only. */
  public String oneTimeAddress() {
    return filter.oneTimeAddress();
  }

  /** Loads the solver, the tables and the charts while the browser starts. */
  public void warmUp() {
    Game game = Game.ofExpression("2d6");
    Run run = new Runner().run(game.setup(null, Settings.NONE), RunOptions.exact());
    ResultsMessage.ofDice(run, game).message(500);
  }

  InetSocketAddress socket() {
    return server.getAddress();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = new Reply(exchange);
      try {
        serve(exchange, reply);
      } catch (CancellationException overtaken) {
        reply.send("cancelled", Map.of());
      } catch (Reply.Disconnected gone) {
        throw new IOException("the page has stopped listening", gone);
      } catch (RuntimeException | Error trouble) {
        refuse(exchange, reply, ErrorMessages.worded(trouble));
      }
    }
  }

  private void serve(HttpExchange exchange, Reply reply) throws IOException {
    filter.requireOwnSite(exchange);
    String path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
    if (filter.redirectsToPage(path)) {
      reply.redirect(filter.address());
      return;
    }
    String route = filter.route(path);
    switch (exchange.getRequestMethod()) {
      case "GET" -> Assets.send(route, reply);
      case "POST" -> routes.answer(route, Form.read(exchange.getRequestBody()), reply);
      default -> throw new HttpError(405, "the workbench takes only GET and POST");
    }
  }

  private void refuse(HttpExchange exchange, Reply reply, DiagnosticException failure) {
    int status = failure instanceof HttpError refusal ? refusal.status() : 422;
    if (exchange.getRequestMethod().equals("POST")) {
      reply.send(
          status,
          "failure",
          Map.of("problems", DiagnosticsMessage.of(failure.diagnostics(), packs.folder())));
    } else {
      reply.file(status, "text/plain; charset=utf-8", failure.getMessage().getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
    routes.close();
  }
}
