package oddsmith.engine.pack;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.library.Library;
import oddsmith.engine.pack.PackImage.FileImage;
import oddsmith.engine.pack.PackImage.LayerImage;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.syntax.ParsedFile;
import org.jspecify.annotations.Nullable;

/** A parsed pack with its overlays. It never changes, and its names haven't been checked yet. */
public final class ParsedPack {
  /**
   * Files that share their names.
   *
   * @param library the name that qualifies a bundled library's names; empty for the pack's own
   * @param overlay whether it may change and extend what came before
   */
  public record Layer(String library, boolean overlay, List<ParsedFile> files) {}

  private final String name;
  private final @Nullable PackRoot root;
  private final List<Layer> layers;
  private final Map<String, Library> libraries;
  private final List<Diagnostic> errors;
  private final Map<SourceFile, FileImage> images;

  ParsedPack(
      String name,
      @Nullable PackRoot root,
      List<Layer> layers,
      Map<String, Library> libraries,
      List<Diagnostic> errors,
      Map<SourceFile, FileImage> images) {
    this.name = name;
    this.root = root;
    this.layers = List.copyOf(layers);
    this.libraries = Collections.unmodifiableMap(new TreeMap<>(libraries));
    this.errors = List.copyOf(errors);
    this.images = Map.copyOf(images);
  }

  static ParsedPack empty(String name, @Nullable PackRoot root) {
    return new ParsedPack(name, root, List.of(), Map.of(), List.of(), Map.of());
  }

  /** A pack of one text, which can use the bundled libraries but no files. */
  public static ParsedPack ofText(String name, String text) {
    return ImportResolver.ofText(
        empty(PackRoot.stem(name), null), new SourceFile(name, text), false);
  }

  /** A pack whose one scenario, {@code odds}, reports the expression as {@code value}. */
  public static ParsedPack ofExpression(String expression) {
    FileImage file = new FileImage("expression", expression, true, Map.of());
    return new PackImage("odds", List.of(), List.of(new LayerImage("", false, List.of(file))))
        .load();
  }

  public ParsedPack withOverlayText(String overlayName, String text) {
    return ImportResolver.ofText(this, new SourceFile(overlayName, text), true);
  }

  /** The name of its folder or file. */
  public String name() {
    return name;
  }

  /** A hash of the rules. Comments, spacing, encodings and where the files lie don't count. */
  public String hash() {
    long hash = 0;
    for (Layer layer : layers) {
      for (ParsedFile file : layer.files()) {
        hash = SplitMix64.fold(hash, file.fingerprint());
      }
    }
    return HexFormat.of().toHexDigits(hash);
  }

  public PackImage image() {
    List<LayerImage> all = new ArrayList<>();
    for (Layer layer : layers) {
      List<FileImage> files =
          layer.files().stream().map(file -> images.get(file.source())).toList();
      all.add(new LayerImage(layer.library(), layer.overlay(), files));
    }
    return new PackImage(name, List.copyOf(libraries.keySet()), all);
  }

  Map<SourceFile, FileImage> images() {
    return images;
  }

  public List<Layer> layers() {
    return layers;
  }

  /** An instance of each Java library that it uses, by name. */
  public Map<String, Library> libraries() {
    return libraries;
  }

  /**
   * What couldn't be read, and warnings of what was left out. Checking reports these with its own.
   */
  public List<Diagnostic> errors() {
    return errors;
  }

  @Nullable PackRoot root() {
    return root;
  }
}
