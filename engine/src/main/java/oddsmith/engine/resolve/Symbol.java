package oddsmith.engine.resolve;

import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;

/**
 * A named declaration.
 *
 * @param library the one that it belongs to, which is empty for the pack's own
 * @param name as the pack would write it: {@code library.name}, for a library's
 * @param extensions each {@code extend rule} of its name, in the order that they run
 */
public record Symbol(
    String library, String name, Declaration declaration, List<Symbol> extensions) {
  public Symbol(String library, Declaration declaration) {
    this(library, qualified(library, declaration.name().text()), declaration, List.of());
  }

  /** What runs after a rule belongs to its name, and so outlasts a change of the rule. */
  Symbol declaredAs(Declaration other) {
    return new Symbol(library, name, other, extensions);
  }

  Symbol followedBy(Symbol extension) {
    return new Symbol(
        library,
        name,
        declaration,
        Stream.concat(extensions.stream(), Stream.of(extension)).toList());
  }

  static String qualified(String library, String name) {
    return library.isEmpty() || name.contains(".") ? name : library + "." + name;
  }

  public Span span() {
    return declaration.name().span();
  }

  /** Whether the pack declares it, and not a library. */
  public boolean isOwn() {
    return library.isEmpty();
  }

  /** A ruling is both a setting and the enum of its readings. */
  public boolean isEnum() {
    return declaration instanceof Declaration.Enumeration
        || declaration instanceof Declaration.Ruling;
  }

  public boolean isRecord() {
    return declaration instanceof Declaration.Struct;
  }

  public boolean isType() {
    return isEnum() || isRecord();
  }

  public boolean isSetting() {
    return declaration instanceof Declaration.Param || declaration instanceof Declaration.Ruling;
  }

  /** A setting, a constant or a piece of state. */
  public boolean isGlobal() {
    return isSetting() || declaration instanceof Declaration.Variable;
  }

  public boolean isCallable() {
    return declaration instanceof Declaration.Callable;
  }

  public boolean isChart() {
    return declaration instanceof Declaration.Chart;
  }

  public boolean isScenario() {
    return declaration instanceof Declaration.Scenario;
  }
}
