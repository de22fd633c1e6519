package oddsmith.engine.pack;

import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import oddsmith.engine.DeepStack;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.library.Library;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Parser;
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

  ParsedPack(
      String name,
      @Nullable PackRoot root,
      List<Layer> layers,
      Map<String, Library> libraries,
      List<Diagnostic> errors) {
    this.name = name;
    this.root = root;
    this.layers = List.copyOf(layers);
    this.libraries = Collections.unmodifiableMap(new TreeMap<>(libraries));
    this.errors = List.copyOf(errors);
  }

  /** A pack of one text, which can use the bundled libraries but no files. */
  public static ParsedPack ofText(String name, String text) {
    ParsedPack empty = new ParsedPack(PackRoot.stem(name), null, List.of(), Map.of(), List.of());
    return ImportResolver.ofText(empty, new SourceFile(name, text), false);
  }

  /** A pack whose one scenario, {@code odds}, reports the expression as {@code value}. */
  public static ParsedPack ofExpression(String expression) {
    ParsedFile file =
        DeepStack.call(() -> Parser.parseOdds(new SourceFile("expression", expression)));
    return new ParsedPack(
        "odds", null, List.of(new Layer("", false, List.of(file))), Map.of(), List.of());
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
