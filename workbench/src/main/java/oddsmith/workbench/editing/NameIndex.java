package oddsmith.workbench.editing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import oddsmith.engine.resolve.Builtins;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Parser;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.folder.PackFolder;
import org.jspecify.annotations.Nullable;

/** The names that mean something at one place in a pack, and where each is declared. */
public final class NameIndex {
  /** Where one word has several meanings, the first of these is the likeliest. */
  private enum Rank {
    LOCAL,
    TOP_LEVEL,
    MEMBER,
    BUILT_IN,
    OF_A_SCENARIO,
    FIELD,
    /** A word of a declaration with a syntax error, which may be declared there. */
    UNREAD
  }

  /**
   * One meaning of a name.
   *
   * @param owner the enum, record or scenario that it belongs to, if any
   * @param place null for what is built in
   * @param editable whether the place is in one of the pack's own rules files
   */
  public record Meaning(
      String name,
      String kind,
      String owner,
      String description,
      String rank,
      @Nullable TextPlace place,
      boolean editable) {}

  private final PackFolder folder;
  private final String file;
  private final int offset;
  private final List<Meaning> found = new ArrayList<>();
  private Function<SourceFile, Optional<String>> nameOf;

  public NameIndex(PackFolder folder, String file, int offset) {
    this.folder = folder;
    this.file = file;
    this.offset = offset;
    nameOf = folder::nameOf;
  }

  /** The likeliest first. The overlay that the file belongs to counts, even if it is off. */
  public List<Meaning> names(PackCache packs, Map<String, String> drafts, List<String> ticked) {
    List<String> overlays =
        Stream.concat(ticked.stream(), Stream.of(PackFolder.variantOf(file)))
            .distinct()
            .filter(folder.variants()::contains)
            .toList();
    try {
      SymbolTable table = new SymbolTable(packs.parsed(drafts, overlays), new Diagnostics());
      table.all().forEach(this::addSymbol);
      table.libraryRules().keySet().forEach(this::addBuiltIn);
      addInner(table.pack().layers().stream().flatMap(layer -> layer.files().stream()).toList());
    } catch (DiagnosticException fileMissing) {
      addEachFileAlone(drafts, overlays);
    }
    Builtins.NAMES.forEach(this::addBuiltIn);
    found.sort(Comparator.comparing(one -> Rank.valueOf(one.rank())));
    return found;
  }

  /** A pack that names a missing file has no symbol table, but its own files still parse. */
  private void addEachFileAlone(Map<String, String> drafts, List<String> overlays) {
    nameOf = source -> Optional.of(source.name());
    List<ParsedFile> files = new ArrayList<>();
    for (SourceFile source : folder.texts(drafts).values()) {
      String overlay = PackFolder.variantOf(source.name());
      if (overlay.isEmpty() || overlays.contains(overlay)) {
        files.add(Parser.parseFile(source, new Diagnostics()));
      }
    }
    files.stream()
        .flatMap(one -> one.declarations().stream())
        .map(Declaration::inner)
        .filter(one -> !one.isLabelled() && !one.keyword().equals("use"))
        .forEach(one -> addSymbol(new Symbol("", one)));
    addInner(files);
  }

  private void addSymbol(Symbol symbol) {
    Declaration declaration = symbol.declaration();
    String owner = symbol.name();
    add(
        new Name(owner, symbol.span()),
        declaration.keyword(),
        "",
        about(declaration),
        Rank.TOP_LEVEL);
    String kind = declaration instanceof Declaration.Ruling ? "reading" : "member";
    declaration.members().forEach(one -> add(one.name(), kind, owner, one.text(), Rank.MEMBER));
    if (declaration instanceof Declaration.Struct record) {
      record.fields().forEach(one -> add(one.name(), "field", owner, "", Rank.FIELD));
    }
  }

  private static String about(Declaration declaration) {
    if (declaration instanceof Declaration.Param param) {
      return param.text();
    } else if (declaration instanceof Declaration.Ruling ruling) {
      return ruling.question();
    } else if (declaration instanceof Declaration.Chart chart) {
      return chart.title();
    }
    return declaration instanceof Declaration.Scenario scenario ? scenario.title() : "";
  }

  private void addInner(List<ParsedFile> files) {
    boolean inCode = false;
    for (ParsedFile parsed : files) {
      for (int i = 0; i < parsed.declarations().size(); i++) {
        Declaration declaration = parsed.declarations().get(i).inner();
        Span extent = parsed.extents().get(i);
        if (isHere(extent) && !declaration.isLabelled()) {
          inCode = true;
          addLocals(InnerName.allOf(declaration, extent));
        }
      }
      Set<String> seen = new HashSet<>();
      Parser.unreadNames(parsed).stream()
          .filter(name -> !isHere(name.span()) && seen.add(name.text()))
          .forEach(name -> add(name, "", "", "", Rank.UNREAD));
    }
    if (!inCode) {
      files.forEach(parsed -> parsed.declarations().forEach(one -> addOffered(one.inner())));
    }
  }

  /** Of two with one name, the later hides the earlier. */
  private void addLocals(List<InnerName> all) {
    Set<String> seen = new HashSet<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      InnerName one = all.get(i);
      if (isHere(one.scope())
          && one.name().span().start() <= offset
          && !one.kind().equals(InnerName.REPORT)
          && seen.add(one.name().text())) {
        add(one.name(), one.kind(), "", one.description(), Rank.LOCAL);
      }
    }
  }

  /** What a view or an expect can name. */
  private void addOffered(Declaration declaration) {
    if (declaration instanceof Declaration.Scenario scenario) {
      Set<String> seen = new HashSet<>();
      for (InnerName one : InnerName.allOf(scenario, scenario.body().span())) {
        if (Set.of(InnerName.INPUT, InnerName.REPORT).contains(one.kind())
            && seen.add(one.name().text())) {
          add(
              one.name(),
              one.kind(),
              scenario.name().text(),
              one.description(),
              Rank.OF_A_SCENARIO);
        }
      }
    }
  }

  private boolean isHere(Span span) {
    return span.start() <= offset
        && offset <= span.end()
        && nameOf.apply(span.file()).filter(file::equals).isPresent();
  }

  private void addBuiltIn(String name) {
    found.add(new Meaning(name, "built in", "", "", Rank.BUILT_IN.name(), null, false));
  }

  private void add(Name name, String kind, String owner, String description, Rank rank) {
    SourceFile source = name.span().file();
    Optional<String> own = nameOf.apply(source);
    TextPlace place = TextPlace.of(own.orElse(source.name()), name.span());
    found.add(
        new Meaning(name.text(), kind, owner, description, rank.name(), place, own.isPresent()));
  }
}
