package oddsmith.engine.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * Merges a pack's layers, in order, into one set of declarations. Within a layer, new declarations
 * come first, then each {@code change}, then each {@code extend}.
 */
final class OverlayMerger {
  private final Diagnostics diagnostics;
  private final Set<String> unreadWords;
  private final AddedNames added;
  private final Map<String, Symbol> symbols = new LinkedHashMap<>();
  private final List<Declaration> labelled = new ArrayList<>();
  private final Map<String, Declaration> byLabel = new HashMap<>();

  OverlayMerger(Set<String> unreadWords, AddedNames added, Diagnostics diagnostics) {
    this.added = added;
    this.unreadWords = unreadWords;
    this.diagnostics = diagnostics;
  }

  Map<String, Symbol> symbols() {
    return symbols;
  }

  List<Declaration> labelled() {
    return labelled;
  }

  void merge(ParsedPack.Layer layer) {
    List<Declaration> all = new ArrayList<>();
    layer.files().forEach(file -> all.addAll(file.declarations()));
    for (Declaration declaration : all) {
      if (!(declaration instanceof Declaration.Change)
          && !(declaration instanceof Declaration.Extend)) {
        declare(layer, declaration);
      }
    }
    Map<String, Span> changed = new HashMap<>();
    for (Declaration declaration : all) {
      if (declaration instanceof Declaration.Change change) {
        Span earlier =
            changed.put(change.replacement().keyword() + " " + change.name(), change.name().span());
        if (earlier != null) {
          diagnostics.add(
              Diagnostic.error(change.name().span(), "`" + change.name() + "` is changed twice")
                  .see(earlier, "first changed here"));
        }
        change(layer, change.replacement());
      }
    }
    for (Declaration declaration : all) {
      if (declaration instanceof Declaration.Extend extend) {
        extend(layer, extend.addition());
      }
    }
  }

  private void declare(ParsedPack.Layer layer, Declaration declaration) {
    Name name = declaration.name();
    Declaration earlier;
    if (declaration instanceof Declaration.Added) {
      if (layer.overlay()) {
        diagnostics.add(Diagnostic.error(name.span(), "`added` belongs in a pack, not an overlay"));
      }
      return;
    } else if (declaration.isLabelled()) {
      earlier =
          declaration instanceof Declaration.Line && !declaration.keyword().equals("title")
              ? null
              : sameLabel(declaration);
      if (earlier == null && layer.library().isEmpty()) {
        labelled.add(declaration);
        byLabel.putIfAbsent(labelOf(declaration), declaration);
      }
    } else if (name.text().contains(".")) {
      diagnostics.add(Diagnostic.error(name.span(), "a new name can't have a dot in it"));
      return;
    } else {
      String key = Symbol.qualified(layer.library(), added.declaration(name.text(), name.span()));
      Symbol symbol = new Symbol(layer.library(), key, declaration, List.of());
      Symbol existing = symbols.putIfAbsent(symbol.name(), symbol);
      earlier = existing == null ? null : existing.declaration();
    }
    if (earlier != null) {
      diagnostics.add(
          Diagnostic.error(name.span(), "`" + name + "` is already declared")
              .see(earlier.name().span(), "first declared here")
              .help(
                  layer.overlay()
                      ? "to replace it, write `change " + declaration.keyword() + " ...`"
                      : "rename one of them"));
    }
  }

  private void change(ParsedPack.Layer layer, Declaration replacement) {
    if (!layer.overlay()) {
      diagnostics.add(
          Diagnostic.error(
                  replacement.name().span(),
                  "`change` belongs in an overlay, and this file was loaded as part of the pack")
              .help("keep overlays in the pack's `variants` folder, and load one with `--with`"));
    } else if (replacement instanceof Declaration.Input input) {
      changeInput(input);
    } else if (replacement.isLabelled()) {
      replaceLabelled("change", replacement, original -> replacement);
    } else {
      original("change", replacement)
          .ifPresent(symbol -> symbols.put(symbol.name(), symbol.declaredAs(replacement)));
    }
  }

  private void changeInput(Declaration.Input input) {
    Name name = input.scenario();
    Symbol symbol = symbols.get(name.text());
    if (symbol != null && symbol.declaration() instanceof Declaration.Scenario scenario) {
      try {
        symbols.put(
            symbol.name(), symbol.declaredAs(Extensions.withInput(scenario, input.param())));
      } catch (DiagnosticException failure) {
        diagnostics.add(failure);
      }
    } else if (!unreadWords.contains(name.text())) {
      diagnostics.add(
          Diagnostic.error(name.span(), "there is no scenario `" + name + "`")
              .suggestOrList(
                  name.text(),
                  symbols.values().stream().filter(Symbol::isScenario).map(Symbol::name).toList()));
    }
  }

  private void replaceLabelled(String verb, Declaration named, UnaryOperator<Declaration> with) {
    Declaration original = sameLabel(named);
    if (original == null) {
      diagnostics.add(nothingTo(verb, named));
    } else {
      Declaration replacement = with.apply(original);
      labelled.set(labelled.indexOf(original), replacement);
      byLabel.put(labelOf(replacement), replacement);
    }
  }

  private void extend(ParsedPack.Layer layer, Declaration addition) {
    try {
      Extensions.requireExtensible(addition);
      if (addition.isLabelled()) {
        replaceLabelled("extend", addition, original -> Extensions.join(original, addition));
        return;
      }
      Optional<Symbol> found = original("extend", addition);
      if (found.isPresent()) {
        Symbol symbol = found.get();
        symbols.put(
            symbol.name(), Extensions.extended(symbol, new Symbol(layer.library(), addition)));
      }
    } catch (DiagnosticException failure) {
      diagnostics.add(failure);
    }
  }

  private Optional<Symbol> original(String verb, Declaration declaration) {
    Name name = declaration.name();
    Symbol symbol = symbols.get(added.declaration(name.text(), name.span()));
    if (symbol == null) {
      if (!unreadWords.contains(name.text())) {
        diagnostics.add(nothingTo(verb, declaration));
      }
      return Optional.empty();
    }
    Declaration original = symbol.declaration();
    boolean bothCallable =
        original instanceof Declaration.Callable && declaration instanceof Declaration.Callable;
    if (!original.keyword().equals(declaration.keyword())
        && !(bothCallable && (verb.equals("change") || declaration instanceof Declaration.Rule))) {
      diagnostics.add(
          Diagnostic.error(
                  name.span(),
                  "`" + name + "` is " + original.described() + ", not " + declaration.described())
              .see(original.name().span(), "declared here")
              .help("write `" + verb + " " + original.keyword() + " " + name + "`"));
      return Optional.empty();
    }
    return Optional.of(symbol);
  }

  private Diagnostic nothingTo(String verb, Declaration declaration) {
    Name name = declaration.name();
    List<String> alike = new ArrayList<>();
    symbols.values().stream()
        .filter(each -> each.declaration().keyword().equals(declaration.keyword()))
        .forEach(each -> alike.add(each.name()));
    labelled.stream()
        .filter(each -> each.keyword().equals(declaration.keyword()))
        .forEach(each -> alike.add(each.name().text()));
    return Diagnostic.error(
            name.span(), "there is no " + declaration.keyword() + " `" + name + "` to " + verb)
        .suggestOrList(name.text(), alike);
  }

  private @Nullable Declaration sameLabel(Declaration declaration) {
    return byLabel.get(labelOf(declaration));
  }

  /** An overlay finds its label whatever a word processor made of the dashes and apostrophes. */
  private static String labelOf(Declaration declaration) {
    String keyword = declaration.keyword();
    return keyword.equals("title")
        ? keyword
        : keyword + " " + Typeset.plain(declaration.name().text());
  }
}
