package oddsmith.engine.pack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.BiFunction;
import oddsmith.engine.DeepStack;
import oddsmith.engine.Limits;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.library.Library;
import oddsmith.engine.pack.PackImage.Attachment;
import oddsmith.engine.pack.PackImage.FileImage;
import oddsmith.engine.sheet.DataReader;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.engine.syntax.ChartSource;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.syntax.SheetSource;
import org.jspecify.annotations.Nullable;

/** Parses the files of a pack or overlay, follows each {@code use}, and adds them as a layer. */
final class ImportResolver {
  private static final String STD = BundledPacks.LIBRARIES + "/";

  private final ParsedPack base;
  private final ReadSandbox sandbox;
  private final PackFiles contents;
  private final Diagnostics diagnostics = new Diagnostics();
  private final List<ParsedPack.Layer> layers;
  private final Map<String, Library> libraries;
  private final Set<Path> seen = new HashSet<>();
  private final List<Path> using = new ArrayList<>();
  private final SheetBinder sheets = new SheetBinder(diagnostics);
  private final Map<Path, byte[]> namedFiles = new HashMap<>();
  private final IdentityHashMap<byte[], DataReader.DataFile> dataFiles = new IdentityHashMap<>();
  private final Map<SourceFile, FileImage> images;
  private int filesRead;
  private long bytesRead;
  private long wordsRead;

  private ImportResolver(ParsedPack base, List<Path> readable, PackFiles contents) {
    this.contents = contents;
    this.base = base;
    this.sandbox = new ReadSandbox(readable);
    this.layers = new ArrayList<>(base.layers());
    this.libraries = new HashMap<>(base.libraries());
    this.images = new HashMap<>(base.images());
    base.errors().forEach(diagnostics::add);
  }

  static ParsedPack ofPath(
      ParsedPack base,
      Path path,
      PackRoot root,
      List<Path> alsoReadable,
      PackFiles contents,
      boolean overlay) {
    List<Path> readable = new ArrayList<>(alsoReadable);
    readable.add(root.folder());
    if (base.root() != null) {
      readable.add(base.root().folder());
    }
    return DeepStack.call(
        () -> {
          ImportResolver resolver = new ImportResolver(base, readable, contents);
          List<ParsedFile> files = new ArrayList<>();
          resolver.read(path, root, files);
          if (files.isEmpty() && resolver.diagnostics.errorsMet() == 0) {
            throw new DiagnosticException(
                "the folder `" + root.show(path) + "` holds no `.rules` files");
          }
          return resolver.finish("", files, overlay);
        });
  }

  static ParsedPack ofText(ParsedPack base, SourceFile source, boolean overlay) {
    return DeepStack.call(
        () -> {
          ImportResolver resolver = new ImportResolver(base, List.of(), PackFiles.AS_SAVED);
          List<ParsedFile> files = new ArrayList<>();
          resolver.parse(source, null, null, files);
          return resolver.finish("", files, overlay);
        });
  }

  static ParsedPack ofDraft(SourceFile source, PackRoot root) {
    ParsedPack empty = ParsedPack.empty(source.name(), root);
    ImportResolver resolver = new ImportResolver(empty, List.of(root.folder()), PackFiles.AS_SAVED);
    List<ParsedFile> files = new ArrayList<>();
    resolver.parse(source, root.folder().resolve(source.name()), root, files);
    return resolver.finish("", files, false);
  }

  /** An image lists every file that was used, so no {@code use} is followed. */
  static ParsedPack ofImage(PackImage image) {
    return DeepStack.call(
        () -> {
          ParsedPack pack = ParsedPack.empty(image.name(), null);
          for (PackImage.LayerImage layer : image.layers()) {
            ImportResolver resolver = new ImportResolver(pack, List.of(), PackFiles.AS_SAVED);
            if (pack.layers().isEmpty()) {
              image.libraries().forEach(resolver::useLibrary);
            }
            List<ParsedFile> files = layer.files().stream().map(resolver::parse).toList();
            pack = resolver.finish(layer.library(), files, layer.overlay());
          }
          return pack;
        });
  }

  private ParsedFile parse(FileImage image) {
    SourceFile source = new SourceFile(image.name(), image.text());
    images.put(source, image);
    return image.isExpression()
        ? Parser.parseOdds(source)
        : withNamedFiles(
            Parser.parseFile(source, diagnostics),
            (file, what) -> Objects.requireNonNull(image.attachments().get(file.text())));
  }

  private ParsedPack finish(String library, List<ParsedFile> files, boolean overlay) {
    layers.add(new ParsedPack.Layer(library, overlay, sheets.bound(layers, files)));
    List<Diagnostic> found = new ArrayList<>(diagnostics.errors());
    found.addAll(diagnostics.warnings());
    return new ParsedPack(base.name(), base.root(), layers, libraries, found, images);
  }

  private void read(Path path, PackRoot root, List<ParsedFile> files) {
    Path real = sandbox.real(path, root.show(path));
    if (!seen.add(real)) {
      return;
    }
    if (Files.isDirectory(real)) {
      readFolder(real, root, files);
      return;
    }
    byte[] bytes = contents.read(real, root.show(path));
    countFile(bytes.length);
    SourceFile source = TextFiles.of(bytes, root.show(path));
    if (!using.isEmpty() && isInAnEarlierLayer(source)) {
      return;
    }
    using.add(real);
    try {
      parse(source, real, root, files);
    } finally {
      using.remove(real);
    }
  }

  private boolean isInAnEarlierLayer(SourceFile source) {
    return base.images().values().stream()
        .anyMatch(one -> one.name().equals(source.name()) && one.text().equals(source.text()));
  }

  private void countFile(int bytes) {
    bytesRead += bytes;
    if (++filesRead > Limits.FILES_IN_A_PACK) {
      throw new DiagnosticException(
          "the pack has more files than the limit of " + Spelling.number(Limits.FILES_IN_A_PACK));
    } else if (bytesRead > Limits.BYTES_IN_A_PACK) {
      throw new DiagnosticException(
          "the pack's files together are larger than the limit of "
              + Spelling.number(Limits.BYTES_IN_A_PACK)
              + " bytes");
    }
  }

  private void countWords(int words, SourceFile last) {
    wordsRead += words;
    if (wordsRead > Limits.WORDS_IN_A_PACK) {
      throw new DiagnosticException(ParsedFile.tooManyWords().at(last.line(last.lineCount())));
    }
  }

  private void readFolder(Path folder, PackRoot root, List<ParsedFile> files) {
    for (Path entry : root.entries(folder)) {
      String name = String.valueOf(entry.getFileName());
      boolean holdsOverlays = name.equals(PackRoot.VARIANTS) && folder.equals(root.folder());
      if (Files.isDirectory(entry) ? !holdsOverlays : name.endsWith(PackRoot.EXTENSION)) {
        read(entry, root, files);
      }
    }
  }

  private void parse(
      SourceFile source, @Nullable Path path, @Nullable PackRoot root, List<ParsedFile> files) {
    ParsedFile parsed = Parser.parseFile(source, diagnostics);
    countWords(parsed.words(), source);
    Map<String, Attachment> attached = new HashMap<>();
    ParsedFile file =
        withNamedFiles(
            parsed,
            (name, what) ->
                attached.computeIfAbsent(name.text(), unused -> attach(name, what, path, root)));
    images.put(source, new FileImage(source.name(), source.text(), false, attached));
    files.add(file);
    for (Declaration declaration : file.declarations()) {
      if (!declaration.keyword().equals("use")) {
        continue;
      }
      Name used = declaration.name();
      try {
        if (used.text().startsWith(STD)) {
          useLibrary(used.text().substring(STD.length()));
        } else if (path == null || root == null) {
          throw new DiagnosticException(
              "these rules aren't in a file, so they can use only bundled libraries");
        } else {
          useFile(used.text(), path, root, files);
        }
      } catch (DiagnosticException failure) {
        // Without the file, every name that it declares would be reported as unknown.
        stopAt(used, failure);
      }
    }
  }

  private void stopAt(Name file, DiagnosticException failure) {
    failure
        .diagnostics()
        .forEach(error -> diagnostics.add(error.span() == null ? error.at(file.span()) : error));
    diagnostics.throwIfAnyErrors();
  }

  /**
   * Fills in the charts that name a file, whose rows then count in the fingerprint, and opens
   * sheets.
   */
  private ParsedFile withNamedFiles(ParsedFile file, BiFunction<Name, String, Attachment> opener) {
    List<Declaration> declarations = new ArrayList<>(file.declarations());
    long fingerprint = file.fingerprint();
    for (int i = 0; i < declarations.size(); i++) {
      Declaration written = declarations.get(i);
      SheetSource data = SheetBinder.sourceOf(written.inner());
      if (written.inner() instanceof Declaration.Chart chart && chart.source() != null) {
        try {
          List<ChartReader.FileRow> rows =
              readChart(chart.source(), opener.apply(chart.source().file(), "a chart"));
          declarations.set(i, written.about(ChartRows.filled(chart, rows)));
          fingerprint = SplitMix64.fold(fingerprint, ChartRows.fingerprint(rows));
        } catch (DiagnosticException failure) {
          stopAt(chart.source().file(), failure);
        }
      } else if (data != null) {
        try {
          sheets.add(data, openData(opener.apply(data.file(), "a sheet")));
        } catch (DiagnosticException failure) {
          stopAt(data.file(), failure);
        }
      }
    }
    return file.filled(declarations, fingerprint);
  }

  private Attachment attach(Name file, String what, @Nullable Path user, @Nullable PackRoot root) {
    if (user == null || root == null) {
      throw new DiagnosticException(
          "these rules aren't in a file, so they can't read " + what + " from one");
    }
    Path target = sandbox.find(file.text(), user, root);
    String shown = root.show(target);
    return new Attachment(
        shown,
        namedFiles.computeIfAbsent(
            sandbox.real(target, shown), real -> contents.read(real, shown)));
  }

  private static <T> T service(Class<T> kind, String what) {
    return ServiceLoader.load(kind, kind.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new DiagnosticException(
                    "reading "
                        + what
                        + " from a file needs `oddsmith-importer` on the class path"));
  }

  private DataReader.DataFile openData(Attachment file) {
    return dataFiles.computeIfAbsent(
        file.bytes(),
        unused -> {
          DataReader.DataFile data =
              service(DataReader.class, "a sheet").open(file.bytes(), file.shown());
          countFile(data.unpackedSize());
          return data;
        });
  }

  private List<ChartReader.FileRow> readChart(ChartSource source, Attachment file) {
    ChartReader.Contents chart =
        service(ChartReader.class, "a chart")
            .read(file.bytes(), file.shown(), source.sheet(), source.column());
    countFile(chart.unpackedSize());
    SourceFile text = chart.rows().get(0).rollsSpan().file();
    countWords(text.lineCount(), text);
    return chart.rows();
  }

  private void useFile(String name, Path user, PackRoot root, List<ParsedFile> files) {
    Path target = sandbox.find(name, user, root);
    Path real = sandbox.real(target, name);
    if (!Files.isDirectory(real) && !real.toString().endsWith(PackRoot.EXTENSION)) {
      throw new DiagnosticException(
          Diagnostic.error("`" + name + "` is not a `.rules` file or a folder")
              .help("a chart, table or enum reads its rows with `from \"FILE\"`"));
    }
    int cycleStart = using.indexOf(real);
    if (cycleStart >= 0) {
      List<String> cycle =
          new ArrayList<>(
              using.subList(cycleStart, using.size()).stream().map(root::show).toList());
      cycle.add(cycle.get(0));
      throw new DiagnosticException(
          Diagnostic.error("these files use each other in a cycle: " + String.join(" -> ", cycle))
              .help("remove this `use`: the files of a pack share all their names already"));
    }
    read(target, root, files);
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
    PackRoot bundled = BundledPacks.root();
    Path folder = bundled.folder().resolve(BundledPacks.LIBRARIES);
    if (!bundled.namesIn(folder).contains(name)) {
      offered.addAll(bundled.namesIn(folder));
      throw new DiagnosticException(
          Diagnostic.error("there is no bundled library `" + STD + name + "`")
              .suggestOrList(STD + name, offered.stream().map(each -> STD + each).toList()));
    }
    List<ParsedFile> files = new ArrayList<>();
    layers.add(new ParsedPack.Layer(name, false, files));
    sandbox.allow(folder);
    Path file = folder.resolve(name + PackRoot.EXTENSION);
    read(Files.exists(file) ? file : folder.resolve(name), bundled, files);
  }
}
