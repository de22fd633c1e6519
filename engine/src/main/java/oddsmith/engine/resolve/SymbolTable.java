package oddsmith.engine.resolve;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import oddsmith.engine.ir.LibraryRule;
import oddsmith.engine.library.Library;
import oddsmith.engine.library.LibraryFunction;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.syntax.Declaration;
import org.jspecify.annotations.Nullable;

/** What each top-level name of a pack is declared as, once its overlays are applied. Immutable. */
public final class SymbolTable {
  private final ParsedPack pack;
  private final Map<String, Symbol> symbols;
  private final List<Declaration> labelled;
  private final AddedNames added;
  private final Map<String, List<Symbol>> enumsByMember = new HashMap<>();
  private final Set<String> unreadWords = new HashSet<>();
  private final Map<String, LibraryRule> libraryRules = new TreeMap<>();
  private final Set<String> libraries = new HashSet<>();

  public SymbolTable(ParsedPack pack, Diagnostics diagnostics) {
    this.pack = pack;
    pack.libraries().forEach(this::addJavaLibrary);
    for (ParsedPack.Layer layer : pack.layers()) {
      layer.files().forEach(file -> unreadWords.addAll(file.unreadWords()));
      if (!layer.library().isEmpty()) {
        libraries.add(layer.library());
      }
    }
    added = new AddedNames(pack);
    OverlayMerger merger = new OverlayMerger(unreadWords, added, diagnostics);
    pack.layers().forEach(merger::merge);
    symbols = merger.symbols();
    labelled = merger.labelled();
    symbols.values().forEach(this::indexMembers);
  }

  public ParsedPack pack() {
    return pack;
  }

  public AddedNames added() {
    return added;
  }

  /** What the name means to the pack's own code. */
  public @Nullable Symbol find(String name) {
    return symbols.get(name);
  }

  /** What the name means to code in this library. */
  public @Nullable Symbol find(String library, String name) {
    return symbols.get(Symbol.qualified(library, name));
  }

  /** In the order of their declarations. */
  public Collection<Symbol> all() {
    return symbols.values();
  }

  public List<String> namesOf(Predicate<Symbol> kind) {
    return all().stream().filter(kind).map(Symbol::name).toList();
  }

  /** The enums and rulings with such a member: those of this library, or else of any other. */
  public List<Symbol> enumsWith(String library, String member) {
    List<Symbol> all = enumsByMember.getOrDefault(member, List.of());
    List<Symbol> own = all.stream().filter(symbol -> symbol.library().equals(library)).toList();
    return own.isEmpty() ? all.stream().filter(symbol -> !symbol.isOwn()).toList() : own;
  }

  public Set<String> memberNames() {
    return new TreeSet<>(enumsByMember.keySet());
  }

  /** The expects, views and lines of text, in order. */
  public List<Declaration> labelled() {
    return labelled;
  }

  public boolean extendsAnyRule() {
    return all().stream().anyMatch(symbol -> !symbol.extensions().isEmpty());
  }

  public boolean isLibrary(String name) {
    return libraries.contains(name);
  }

  /** The rules of the Java libraries, by their qualified names. */
  public Map<String, LibraryRule> libraryRules() {
    return libraryRules;
  }

  /**
   * The error for an unknown name, unless a declaration with a syntax error may have declared it.
   */
  public RuntimeException unknown(String name, Diagnostic error) {
    return unreadWords.contains(name) ? new AlreadyReported() : new DiagnosticException(error);
  }

  private void indexMembers(Symbol symbol) {
    symbol.declaration().members().stream()
        .map(member -> member.name().text())
        .distinct()
        .forEach(
            member -> enumsByMember.computeIfAbsent(member, name -> new ArrayList<>()).add(symbol));
  }

  private void addJavaLibrary(String name, Library library) {
    libraries.add(name);
    for (Method method : library.getClass().getMethods()) {
      if (method.isAnnotationPresent(LibraryFunction.class)) {
        String rule =
            name + "." + method.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
        libraryRules.put(rule, new LibraryRule(rule, library.getClass(), method));
      }
    }
  }
}
