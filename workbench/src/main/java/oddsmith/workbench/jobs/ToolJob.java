package oddsmith.workbench.jobs;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import oddsmith.engine.Limits;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.folder.StartingMap;
import oddsmith.workbench.http.Form;
import oddsmith.workbench.http.HttpError;
import oddsmith.workbench.live.RunRequest;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** One use of a tool: the page's rules and settings, the form's answers, and its progress. */
public final class ToolJob {
  public static final String TRIALS = "effort";
  static final String DETAIL = "detail";

  /** A file that the designer chose. */
  public static final class Upload {
    private final String name;
    private final byte[] bytes;

    public Upload(String name, byte[] bytes) {
      this.name = name;
      this.bytes = bytes;
    }

    public String name() {
      return name;
    }

    public byte[] bytes() {
      return bytes;
    }
  }

  private final PackCache packs;
  private final RunRequest request;
  private final Form form;
  private final Game unmapped;
  private final Setup setup;
  private final Progress progress;

  /** Loads the pack, so it is made before the work that may be interrupted. */
  public ToolJob(PackCache packs, RunRequest request, Form form, Progress progress) {
    this.packs = packs;
    this.request = request;
    this.form = form;
    this.progress = progress;
    unmapped = packs.game(request.drafts(), request.overlays());
    Game game = request.game(packs);
    setup = game.setup(request.scenarioIn(game).name(), request.settingsIn(game));
  }

  public PackCache packs() {
    return packs;
  }

  public RunRequest request() {
    return request;
  }

  public Setup setup() {
    return setup;
  }

  public Game game() {
    return setup.game();
  }

  /** The setup on another map, or on none. */
  public Setup on(StartingMap map) {
    return setup.in(map.under(unmapped));
  }

  /** The setup, with no seat told how to play. */
  public Setup byHabit() {
    List<Settings.Change> changes = new ArrayList<>(setup.settings().changes());
    setup.program().settings().stream()
        .filter(one -> one.kind() == Setting.Kind.PLAY && one.name().equals(Players.PLAYS))
        .forEach(plays -> changes.removeIf(change -> change.name().equals(plays.name())));
    return game().setup(setup.scenario(), new Settings(changes));
  }

  /** The setup, with only the report that {@link FormLists#reports} asked for. */
  public Setup narrowed() {
    return setup.only(all("report"));
  }

  /** Differs whenever something on the page would change a result. */
  public String basis() {
    RunOptions options = request.options();
    Set<String> settings = new TreeSet<>();
    setup
        .program()
        .settings()
        .forEach(one -> settings.add(one.name() + "=" + one.value().written()));
    return DigestUtils.sha256Hex(
        List.of(game().hash(), setup.scenario(), settings, options.seed()).toString());
  }

  /** What a result must say about itself, since its command can't. */
  public String unsavedNote() {
    List<String> files = request.draftsIn(unmapped, packs);
    return files.isEmpty() ? "" : "With unsaved edits to " + Spelling.list(files, "and") + ".";
  }

  /** Of a chart that has a row of the page to itself, in pixels. */
  int wholeWidth() {
    return (int) form.number("whole-width", request.width(), 1000, request.width());
  }

  public long seed() {
    return request.options().seed();
  }

  public Runner runner() {
    return new Runner(Runtime.getRuntime().availableProcessors(), progress);
  }

  /** The answers to a field that aren't blank. */
  public List<String> all(String field) {
    return form.all(field).stream().filter(text -> !text.isBlank()).toList();
  }

  /** Null where the field is blank or isn't shown. */
  public @Nullable String text(String field) {
    return all(field).stream().findFirst().orElse(null);
  }

  /** The same, for a field that must be filled in. */
  public String required(String field, String complaint) {
    return all(field).stream().findFirst().orElseThrow(() -> new DiagnosticException(complaint));
  }

  /** Zero where the field is blank or isn't shown. */
  public long count(String field, long most) {
    return text(field) == null ? 0 : form.number(field, 1, most, 0);
  }

  public Optional<Upload> upload(String field) {
    String name = text(field);
    if (name == null) {
      return Optional.empty();
    }
    try {
      byte[] bytes = Base64.getDecoder().decode(form.text(field + "-bytes"));
      return Optional.of(
          new Upload(
              name, TextFiles.bytes(new ByteArrayInputStream(bytes), name, Limits.FILE_BYTES)));
    } catch (IllegalArgumentException | IOException damaged) {
      throw new HttpError(400, "`" + name + "` was damaged on its way: choose it again");
    }
  }

  /** Whether the form asks for what {@code --all} gives. */
  public boolean inFull() {
    return text(DETAIL) != null;
  }

  /** Zero where the form leaves it to the command. */
  public long trials() {
    return count(TRIALS, RunRequest.MOST_TRIALS);
  }

  /** As the command would take {@link CommandWords#sampled}'s flags. */
  public RunOptions options() {
    return trials() == 0 ? RunOptions.automatic(seed()) : RunOptions.trials(trials(), seed());
  }

  /** The same for a document of many runs, which solves those that it can. */
  public CaseRunner cases() {
    return trials() == 0
        ? new CaseRunner(runner(), options())
        : CaseRunner.evenly(runner(), RunOptions.automatic(trials(), seed()));
  }

  /** The command for the setup, with the trials and these fields as the flags of their names. */
  public CommandWords command(String name, Setup of, String... fields) {
    return flagged(CommandWords.of(name, of.game(), of.scenario(), of.settings()), fields)
        .sampled(trials(), seed());
  }

  public CommandWords flagged(CommandWords command, String... fields) {
    CommandWords whole = command;
    for (String field : fields) {
      for (String answer : all(field)) {
        whole = whole.and("--" + field, answer);
      }
    }
    return inFull() ? whole.and("--all") : whole;
  }
}
