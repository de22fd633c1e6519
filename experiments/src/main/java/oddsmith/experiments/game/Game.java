package oddsmith.experiments.game;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.PackFiles;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Outline;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** A checked pack with its overlays, which remembers where they came from. */
public final class Game {
  private static final String MAP_SUFFIX = ", as rules";
  private static final Pattern VARIANT = Pattern.compile("(?:.*/)?variants/([^/]+).*");

  private final Rulebook book;
  private final SamplerCache samplers;
  private final PackLoader loader;
  private final List<Path> alsoReadable;
  private final List<String> source;
  private final List<String> overlays;

  /** The pack without the map, which goes on after all overlays. */
  private final ParsedPack rules;

  private final @Nullable BoardFile map;

  private Game(
      ParsedPack pack,
      PackLoader loader,
      List<Path> alsoReadable,
      List<String> source,
      List<String> overlays) {
    this(pack, loader, alsoReadable, source, overlays, null);
  }

  private Game(
      ParsedPack pack,
      PackLoader loader,
      List<Path> alsoReadable,
      List<String> source,
      List<String> overlays,
      @Nullable BoardFile map) {
    this.rules = pack;
    this.map = map;
    this.book = Rulebook.of(map == null ? pack : map.applyTo(pack));
    this.samplers = new SamplerCache(book);
    this.loader = loader;
    this.alsoReadable = List.copyOf(alsoReadable);
    this.source = source;
    this.overlays = List.copyOf(overlays);
  }

  /** Loads a file, a folder or a bundled pack, which may also read files in the folders given. */
  public static Game load(String source, List<String> overlays, List<Path> alsoReadable) {
    return load(source, overlays, alsoReadable, PackFiles.AS_SAVED);
  }

  /** The same, with the files' contents taken from elsewhere. */
  public static Game load(
      String source, List<String> overlays, List<Path> alsoReadable, PackFiles contents) {
    PackLoader loader = new PackLoader(alsoReadable, contents);
    ParsedPack pack = loader.load(source);
    for (String overlay : overlays) {
      pack = loader.overlay(pack, overlay);
    }
    String word = source.startsWith("-") ? "./" + source : source;
    return new Game(pack, loader, alsoReadable, List.of(word), overlays);
  }

  public static Game load(String source) {
    return load(source, List.of(), List.of());
  }

  /** Takes a pack that was made in memory. */
  public static Game of(ParsedPack pack) {
    return new Game(pack, new PackLoader(), List.of(), List.of(pack.name()), List.of());
  }

  public static Game ofExpression(String expression) {
    List<String> source = List.of("--expression", expression);
    return new Game(
        ParsedPack.ofExpression(expression), new PackLoader(), List.of(), source, List.of());
  }

  /** The same game with one more overlay. */
  public Game with(String overlay) {
    List<String> more = new ArrayList<>(overlays);
    more.add(overlay);
    return new Game(loader.overlay(rules, overlay), loader, alsoReadable, source, more, map);
  }

  /** The same game, played from a map file. */
  public Game onMap(SourceFile file) {
    BoardFile board = BoardFormat.of(book).read(file, book);
    return new Game(rules, loader, alsoReadable, source, overlays, board);
  }

  /** Refuses a map that is illegal under these settings. */
  void checkMap(Settings settings) {
    if (map != null) {
      map.check(book, settings);
    }
  }

  /** Another pack, under this game's overlays and on its map. */
  public Game withPack(String otherSource) {
    Game other = load(otherSource, overlays, alsoReadable);
    return map == null ? other : other.onMap(map.source());
  }

  public Rulebook book() {
    return book;
  }

  public SamplerCache samplers() {
    return samplers;
  }

  public Outline outline() {
    return book.outline();
  }

  public String name() {
    return book.pack().name();
  }

  public String hash() {
    return book.pack().hash();
  }

  /** The overlays that the pack offers by name. */
  public List<String> variants() {
    return loader.variants(book.pack());
  }

  /** One scenario, or with no name the only one, under these settings. */
  public Setup setup(@Nullable String scenario, Settings settings) {
    return new Setup(this, book.scenario(scenario).name(), settings, List.of(), QueryText.NONE);
  }

  /** As {@link #setup}, for settings meant for the whole pack: others' inputs are passed over. */
  public Setup setupAmongOthers(String scenario, Settings settings) {
    Set<String> others = new HashSet<>();
    for (Scenario each : outline().scenarios()) {
      each.inputs().forEach(input -> others.add(input.name()));
    }
    book.scenario(scenario).inputs().forEach(input -> others.remove(input.name()));
    List<Settings.Change> own = new ArrayList<>(settings.changes());
    own.removeIf(change -> others.contains(change.name()));
    return setup(scenario, new Settings(own));
  }

  /** The words that name this game on a command line, with any scenario in its place. */
  public List<String> arguments(@Nullable String scenario) {
    List<String> words = new ArrayList<>(source);
    if (source.size() == 1 && scenario != null) {
      words.add(scenario);
    }
    overlays.forEach(overlay -> words.addAll(List.of("--with", overlay)));
    if (map != null) {
      words.addAll(List.of("--map", map.source().name()));
    }
    alsoReadable.forEach(folder -> words.addAll(List.of("--allow-read", folder.toString())));
    return words;
  }

  /** Each overlay and map in words. Folders are left out, since results may be published. */
  public List<String> overlaysInWords() {
    return book().pack().layers().stream()
        .filter(ParsedPack.Layer::overlay)
        .flatMap(layer -> layer.files().stream())
        .map(file -> overlayInWords(file.source().name().replace('\\', '/')))
        .distinct()
        .toList();
  }

  private static String overlayInWords(String path) {
    String file = path.substring(path.lastIndexOf('/') + 1);
    if (file.endsWith(MAP_SUFFIX)) {
      return "the map " + file.substring(0, file.length() - MAP_SUFFIX.length());
    }
    Matcher variant = VARIANT.matcher(path);
    String name = variant.matches() ? variant.group(1) : file;
    return "the overlay " + name.replaceFirst("\\.rules$", "");
  }
}
