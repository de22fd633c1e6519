package oddsmith.workbench.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.experiments.game.BoardFormat;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.reports.chronicle.Chapter;
import oddsmith.reports.chronicle.Chronicle;
import oddsmith.reports.chronicle.MapFormat;
import oddsmith.reports.model.Document;
import oddsmith.workbench.folder.MapFiles;
import oddsmith.workbench.folder.StartingMap;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.FormLists;
import oddsmith.workbench.jobs.Tool;
import oddsmith.workbench.jobs.ToolField;
import oddsmith.workbench.jobs.ToolJob;
import oddsmith.workbench.jobs.ToolResult;

/** {@code map}, and {@code --map}: a position to see, and then to play from. */
final class MapTool implements Tool {
  /** Far more than a legal map takes, and little enough for the page's address to hold. */
  private static final int MOST_LETTERS = 30_000;

  private static final String SOURCE = "source";
  private static final String RANDOM = "random";
  private static final String UPLOAD = "upload";
  private static final String TYPED = "typed";

  @Override
  public Card card() {
    return new Card(
        "map",
        Toolbox.BRING,
        "A map to start from",
        "Play on from your group's own table, or from a random one.",
        "Show the map");
  }

  @Override
  public List<ToolField> fields(FormLists lists) {
    try {
      BoardFormat.of(lists.job().game().book());
    } catch (DiagnosticException none) {
      throw new DiagnosticException("this pack isn't played on a map");
    }
    List<ToolField.Item> sources = new ArrayList<>();
    sources.add(new ToolField.Item(RANDOM, "A random map"));
    sources.add(new ToolField.Item(UPLOAD, "A file to upload"));
    sources.add(new ToolField.Item(TYPED, "Text to edit or paste"));
    MapFiles.of(lists.job().packs())
        .names()
        .forEach(name -> sources.add(new ToolField.Item(name, name, "Map files nearby")));
    StartingMap inUse = lists.job().request().map();
    return List.of(
        ToolField.menu(SOURCE, "Map", sources)
            .value(inUse.equals(StartingMap.NONE) ? RANDOM : TYPED),
        ToolField.number("trial", "From trial").value("1").onlyIf(SOURCE, RANDOM),
        ToolField.number("after", "After month or turn")
            .hint("Leave it empty for the start of the game.")
            .onlyIf(SOURCE, RANDOM),
        ToolField.file("file", "File").hint("A .map file.").onlyIf(SOURCE, UPLOAD),
        ToolField.lines("text", "Text").value(inUse.text()).onlyIf(SOURCE, TYPED));
  }

  @Override
  public ToolResult run(ToolJob job) {
    String source = job.required(SOURCE, "say which map");
    return Pasted.quotingLines(
        () -> source.equals(RANDOM) ? random(job) : given(job, read(job, source)));
  }

  private static StartingMap read(ToolJob job, String source) {
    if (source.equals(TYPED)) {
      String text =
          job.required(
              "text",
              "there is no map in the box yet: paste one, or start from a random map and edit that");
      StartingMap inUse = job.request().map();
      return text.equals(inUse.text()) ? inUse : new StartingMap("edited.map", text);
    } else if (source.equals(UPLOAD)) {
      ToolJob.Upload file =
          job.upload("file").orElseThrow(() -> new DiagnosticException("choose the map's file"));
      return new StartingMap(file.name(), TextFiles.of(file.bytes(), file.name()).text());
    }
    return MapFiles.of(job.packs()).read(source);
  }

  private static ToolResult random(ToolJob job) {
    Setup setup = job.on(StartingMap.NONE);
    long trial = Math.max(1, job.count("trial", RunOptions.MOST_TRIALS));
    int after = "0".equals(job.text("after")) ? 0 : (int) job.count("after", Integer.MAX_VALUE);
    Chronicle story = chronicle(job, setup, trial);
    Chapter chapter = story.mapped(after == 0 ? null : after);
    String name = "trial-" + trial + (after == 0 ? "" : "-after-" + after) + ".map";
    StartingMap map = new StartingMap(name, new String(MapFormat.MAP.of(story, chapter), UTF_8));
    // One from after the last turn has nothing left to play, which is better said now.
    job.on(map).program();
    CommandWords command = job.command("map", setup, "trial");
    return shown(
            map,
            story,
            chapter,
            after == 0 ? command : command.and("--after", Integer.toString(after)))
        .withAction("answer", "Another", Map.of(SOURCE, RANDOM, "trial", Long.toString(trial + 1)));
  }

  private static ToolResult given(ToolJob job, StartingMap map) {
    if (map.text().length() > MOST_LETTERS) {
      throw new DiagnosticException(
          "`"
              + map.name()
              + "` is longer than the "
              + Spelling.number(MOST_LETTERS)
              + " letters that the page can keep");
    }
    Setup setup = job.on(map);
    Chronicle story = chronicle(job, setup, 1);
    return shown(map, story, story.mapped(null), job.command("map", setup).and("--out", "map.png"));
  }

  private static Chronicle chronicle(ToolJob job, Setup setup, long trial) {
    String replay = job.command("trace", setup).and("--trial", Long.toString(trial)).shared();
    Trace trace = Tracer.trace(setup.program(), job.seed(), trial, List.of());
    return Chronicle.of(setup, job.seed(), trial, List.of(), replay, trace);
  }

  private static ToolResult shown(
      StartingMap map, Chronicle story, Chapter chapter, CommandWords command) {
    String name = map.name().replaceAll(".*[/\\\\]", "");
    return new ToolResult(Document.untitled().build(), command)
        .withPicture(new String(MapFormat.SVG.of(story, chapter), UTF_8))
        .withAction("map", "Play from this map", Map.of("name", map.name(), "text", map.text()))
        .withAction("answer", "Edit it", Map.of(SOURCE, TYPED, "text", map.text()))
        .offering(
            new ToolResult.Download(
                name, "Map file", false, out -> out.write(map.text().getBytes(UTF_8))))
        .offering(
            new ToolResult.Download(
                name + ".png",
                "Picture (PNG)",
                false,
                out -> out.write(MapFormat.PNG.of(story, chapter))));
  }
}
