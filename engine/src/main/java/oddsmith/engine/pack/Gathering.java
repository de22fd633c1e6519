package oddsmith.engine.pack;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import oddsmith.engine.DeepStack;
import oddsmith.engine.Limits;
import oddsmith.engine.Mixing;
import oddsmith.engine.library.Library;
import oddsmith.engine.sheet.ChartFile;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Problems;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.engine.syntax.ChartSource;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Parser;
import org.jspecify.annotations.Nullable;

/** Reads the files of a pack or overlay, and whatever they use, onto the pack so far. */
final class Gathering {
  private static final String STD = BundledPacks.LIBRARIES + "/";

  private final Pack base;
  private final List<Path> readable;
  private final PackFiles contents;
  private final Problems problems = new Problems();
  private final List<Pack.Layer> layers;
  private final Map<String, Library> libraries;
  private final Set<Path> seen = new HashSet<>();
  private final List<Path> using = new ArrayList<>();

  private Gathering(Pack base, List<Path> readable, PackFiles contents) {
    this.contents = contents;
    this.base = base;
    this.readable = new ArrayList<>(readable);
    this.layers = new ArrayList<>(base.layers());
    this.libraries = new HashMap<>(base.libraries());
    base.errors().forEach(problems::add);
  }

  static Pack ofPath(
      Pack base,
      Path path,
      Home home,
      List<Path> alsoReadable,
      PackFiles contents,
      boolean overlay) {
    List<Path> readable = new ArrayList<>(alsoReadable);
    readable.add(home.folder());
    if (base.home() != null) {
      readable.add(base.home().folder());
    }
    return DeepStack.call(
        () -> {
          Gathering gathering = new Gathering(base, readable, contents);
          List<ParsedFile> files = new ArrayList<>();
          gathering.read(path, home, files);
          if (files.isEmpty() && gathering.problems.errorsMet() == 0) {
            throw new BadInput("the folder `" + home.show(path) + "` holds no `.rules` files");
          }
          return gathering.finish(files, overlay);
        });
  }

  static Pack ofText(Pack base, SourceFile source, boolean overlay) {
    return DeepStack.call(
        () -> {
          Gathering gathering = new Gathering(base, List.of(), PackFiles.AS_SAVED);
          List<ParsedFile> files = new ArrayList<>();
          gathering.parse(source, null, null, files);
          return gathering.finish(files, overlay);
        });
  }

  private Pack finish(List<ParsedFile> files, boolean overlay) {
    layers.add(new Pack.Layer("", overlay, files));
    return new Pack(base.name(), base.home(), layers, libraries, problems.errors());
  }

  private void read(Path path, Home home, List<ParsedFile> files) {
    Path real = readable(path, home);
    if (!seen.add(real)) {
      return;
    }
    if (Files.isDirectory(real)) {
      readFolder(real, home, files);
      return;
    }
    if (files.size() >= Limits.FILES_IN_A_PACK) {
      throw new BadInput(
          "the pack has more files than the limit of " + Spelling.number(Limits.FILES_IN_A_PACK));
    }
    using.add(real);
    try {
      String shown = home.show(path);
      String text = TextFiles.decode(contents.read(real, shown), shown);
      parse(new SourceFile(shown, text), real, home, files);
    } finally {
      using.remove(real);
    }
  }

  private void readFolder(Path folder, Home home, List<ParsedFile> files) {
    for (Path entry : home.entries(folder)) {
      String name = String.valueOf(entry.getFileName());
      boolean holdsOverlays = name.equals(Home.VARIANTS) && folder.equals(home.folder());
      if (Files.isDirectory(entry) ? !holdsOverlays : name.endsWith(Home.EXTENSION)) {
        read(entry, home, files);
      }
    }
  }

  private void parse(
      SourceFile source, @Nullable Path path, @Nullable Home home, List<ParsedFile> files) {
    ParsedFile file = withChartFiles(Parser.parseFile(source, problems), path, home);
    files.add(file);
    for (Declaration declaration : file.declarations()) {
      if (!declaration.keyword().equals("use")) {
        continue;
      }
      Name used = declaration.name();
      try {
        if (used.text().startsWith(STD)) {
          useLibrary(used.text().substring(STD.length()));
        } else if (path == null || home == null) {
          throw new BadInput(
              "these rules aren't in a file, so they can use only bundled libraries");
        } else {
          useFile(used.text(), path, home, files);
        }
      } catch (BadInput failure) {
        // Without the file, every name that it declares would be reported as unknown.
        stopAt(used, failure);
      }
    }
  }

  private void stopAt(Name file, BadInput failure) {
    failure
        .diagnostics()
        .forEach(error -> problems.add(error.span() == null ? error.at(file.span()) : error));
    problems.throwIfAnyErrors();
  }

  /** Fills in the charts that name a file, whose rows then count in the fingerprint. */
  private ParsedFile withChartFiles(ParsedFile file, @Nullable Path path, @Nullable Home home) {
    List<Declaration> declarations = new ArrayList<>(file.declarations());
    long fingerprint = file.fingerprint();
    for (int i = 0; i < declarations.size(); i++) {
      Declaration written = declarations.get(i);
      Declaration inner =
          written instanceof Declaration.Change change ? change.replacement() : written;
      if (inner instanceof Declaration.Chart chart && chart.source() != null) {
        try {
          ChartFile rows = readChart(chart.source(), path, home);
          Declaration filled = ChartRows.filled(chart, rows);
          declarations.set(
              i, written instanceof Declaration.Change ? new Declaration.Change(filled) : filled);
          fingerprint = Mixing.fold(fingerprint, rows.fingerprint());
        } catch (BadInput failure) {
          stopAt(chart.source().file(), failure);
        }
      }
    }
    return new ParsedFile(
        file.source(), declarations, file.extents(), file.unreadWords(), fingerprint);
  }

  private ChartFile readChart(ChartSource source, @Nullable Path user, @Nullable Home home) {
    if (user == null || home == null) {
      throw new BadInput("these rules aren't in a file, so they can't read a chart from one");
    }
    Path target = find(source.file().text(), user, home);
    String shown = home.show(target);
    byte[] bytes = contents.read(readable(target, home), shown);
    return ChartFile.read(bytes, shown, source.sheet(), source.column());
  }

  /** Where a link really leads, if a pack may read there. */
  private Path readable(Path path, Home home) {
    Path real = Home.real(path, home.show(path));
    if (readable.stream().noneMatch(folder -> isInside(real, folder))) {
      throw new BadInput(outside(home.show(path)));
    }
    return real;
  }

  /** The file or folder that one file names. */
  private Path find(String name, Path user, Home home) {
    Path target;
    try {
      target = user.resolveSibling(name.replace('\\', '/')).normalize();
    } catch (InvalidPathException e) {
      throw new BadInput("this can't be a file's name");
    }
    if (readable.stream().noneMatch(folder -> isInside(target, folder))) {
      throw new BadInput(outside(name));
    }
    if (!Files.exists(target)) {
      Path folder = Objects.requireNonNull(user.getParent());
      List<String> near =
          home.entries(folder).stream().map(p -> String.valueOf(p.getFileName())).toList();
      throw new BadInput(
          Diagnostic.error("there is no file or folder `" + name + "`").suggest(name, near));
    }
    return target;
  }

  private void useFile(String name, Path user, Home home, List<ParsedFile> files) {
    Path target = find(name, user, home);
    int cycleStart = using.indexOf(Home.real(target, name));
    if (cycleStart >= 0) {
      List<String> cycle =
          new ArrayList<>(
              using.subList(cycleStart, using.size()).stream().map(home::show).toList());
      cycle.add(cycle.get(0));
      throw new BadInput(
          Diagnostic.error("these files use each other in a cycle: " + String.join(" -> ", cycle))
              .help("remove this `use`: the files of a pack share all their names already"));
    }
    read(target, home, files);
  }

  private void useLibrary(String name) {
    if (libraries.containsKey(name)
        || layers.stream().anyMatch(layer -> layer.library().equals(name) && !name.isEmpty())) {
      return;
    }
    List<String> offered = new ArrayList<>();
    for (Library library : ServiceLoader.load(Library.class, Library.class.getClassLoader())) {
      if (library.name().equals(name)) {
        libraries.put(name, library);
        return;
      }
      offered.add(library.name());
    }
    Home bundled = BundledPacks.home();
    Path folder = bundled.folder().resolve(BundledPacks.LIBRARIES);
    if (!bundled.namesIn(folder).contains(name)) {
      offered.addAll(bundled.namesIn(folder));
      throw new BadInput(
          Diagnostic.error("there is no bundled library `" + STD + name + "`")
              .suggestOrList(STD + name, offered.stream().map(each -> STD + each).toList()));
    }
    List<ParsedFile> files = new ArrayList<>();
    layers.add(new Pack.Layer(name, false, files));
    readable.add(folder);
    Path file = folder.resolve(name + Home.EXTENSION);
    read(Files.exists(file) ? file : folder.resolve(name), bundled, files);
  }

  private static boolean isInside(Path path, Path folder) {
    return path.getFileSystem().equals(folder.getFileSystem()) && path.startsWith(folder);
  }

  private static Diagnostic outside(String name) {
    return Diagnostic.error("`" + name + "` leads outside the pack's folder")
        .help("move it into the pack, or allow its folder with `--allow-read FOLDER`");
  }
}
