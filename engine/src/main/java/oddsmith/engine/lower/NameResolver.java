package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.ir.LibraryRule;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names in one routine: to a variable in scope, to a declaration, or to a member of an
 * enum. A declaration is lowered when a name first resolves to it.
 */
final class NameResolver {
  private final SymbolTable symbols;
  private final TypeResolver types;
  private final GlobalLowerer globals;
  private final RuleResolver rules;
  private final String library;
  private final Scope scope;
  private final BooleanSupplier consulted;

  /** For code in this library, which is empty for the pack's own, with these variables in view. */
  NameResolver(LoweringPass pass, String library, Scope scope, BooleanSupplier consulted) {
    this.consulted = consulted;
    this.symbols = pass.symbols();
    this.types = pass.types();
    this.globals = pass.globals();
    this.rules = pass.rules();
    this.library = library;
    this.scope = scope;
  }

  /** The declaration of this name, whether or not a variable hides it. */
  @Nullable Symbol find(String name) {
    return symbols.find(library, name);
  }

  /** The same for a name as it is written somewhere. */
  @Nullable Symbol find(String name, Span where) {
    return find(symbols.added().declaration(name, where));
  }

  @Nullable LibraryRule libraryRule(String name) {
    return symbols.libraryRules().get(name);
  }

  Type typeOf(Symbol symbol, Span use) {
    return types.of(symbol, use);
  }

  List<String> namesOf(Predicate<Symbol> kind) {
    return symbols.namesOf(kind);
  }

  RuntimeException unknown(String name, Diagnostic error) {
    return symbols.unknown(
        name,
        name.matches("[dD]\\d+e(o|\\d|k[hl])*")
            ? error.help("dice that explode with `e` need their count: write `1" + name + "`")
            : error);
  }

  /** The plain or qualified name that the expression is; null for a variable or anything else. */
  @Nullable String globalName(Expression expression) {
    if (expression instanceof Expression.Identifier word) {
      return scope.find(word.text()) == null
          ? symbols.added().declaration(word.text(), word.span())
          : null;
    }
    if (expression instanceof Expression.Dot dot
        && dot.owner() instanceof Expression.Identifier owner
        && symbols.isLibrary(owner.text())
        && scope.find(owner.text()) == null
        && find(owner.text()) == null) {
      return owner.text() + "." + dot.name();
    }
    return null;
  }

  @Nullable Symbol symbol(Expression expression) {
    String name = globalName(expression);
    return name == null ? null : find(name);
  }

  /** The enum that the expression names, if it names one. */
  Type.@Nullable EnumType enumNamed(Expression expression) {
    Symbol symbol = symbol(expression);
    return symbol != null && symbol.isEnum() ? types.enumOf(symbol, expression.span()) : null;
  }

  Value word(Expression.Identifier word, @Nullable Type expected) {
    int member = expected instanceof Type.EnumType enumType ? enumType.indexOf(word.text()) : -1;
    Scope.Binding binding = scope.find(word.text());
    Symbol symbol = symbol(word);
    Value named = null;
    if (binding != null) {
      named = binding.value();
      if (named == null) {
        throw new AlreadyReported();
      }
    } else if (symbol != null && symbol.isGlobal() && !(member >= 0 && cannotBe(symbol))) {
      named = globals.value(symbol, word.span());
    }
    if (expected != null
        && member >= 0
        && (named == null || !expected.equals(Value.typeOf(named)))) {
      return Value.constant(expected, member);
    }
    return named != null ? named : member(word, expected, symbol);
  }

  /**
   * Whether a name that is both a global and a member of the expected enum must mean the member.
   * The global then isn't evaluated, which would count as a use, or as a cycle.
   */
  private boolean cannotBe(Symbol symbol) {
    return globals.isUnderWay(symbol)
        || (symbol.declaration() instanceof Declaration.Param param
            && (param.value() instanceof Expression.Literal
                || param.value() instanceof Expression.BoolLiteral));
  }

  private Value member(
      Expression.Identifier word, @Nullable Type expected, @Nullable Symbol symbol) {
    List<Type.EnumType> enums = new ArrayList<>();
    symbols
        .enumsWith(library, word.text())
        .forEach(each -> enums.add(types.enumOf(each, word.span())));
    if (enums.size() == 1) {
      return Value.constant(enums.get(0), enums.get(0).indexOf(word.text()));
    }
    if (!enums.isEmpty()) {
      return new Value.AmbiguousMember(new Name(word.text(), word.span()), enums);
    }
    if (symbol != null) {
      throw notAValue(symbol, word.span());
    }
    if (expected instanceof Type.EnumType enumType
        && Spelling.closest(word.text(), scope.names()).isEmpty()) {
      throw notAMember(new Name(word.text(), word.span()), enumType);
    }
    Set<String> known = new LinkedHashSet<>(scope.names());
    known.addAll(namesOf(Symbol::isGlobal));
    known.addAll(symbols.memberNames());
    known.addAll(List.of("true", "false"));
    Diagnostic error =
        Diagnostic.error(word.span(), "there is nothing called `" + word.text() + "` here");
    Matcher dice = Pattern.compile("(\\w+)(d\\d+)").matcher(word.text());
    throw unknown(
        word.text(),
        dice.matches() && known.contains(dice.group(1))
            ? error.help(
                "a number of dice that varies goes in brackets: `("
                    + dice.group(1)
                    + ")"
                    + dice.group(2)
                    + "`")
            : error.suggest(word.text(), known));
  }

  private RuntimeException notAMember(Name name, Type.EnumType type) {
    return unknown(
        name.text(),
        Diagnostic.error(name.span(), "`" + name + "` is not a member of `" + type.name() + "`")
            .suggestOrList(name.text(), type.names()));
  }

  private static DiagnosticException notAValue(Symbol symbol, Span span) {
    Diagnostic error =
        Diagnostic.error(
            span,
            "`" + symbol.name() + "` is " + symbol.declaration().described() + ", not a value");
    if (symbol.declaration() instanceof Declaration.Callable callable) {
      error =
          error.help(
              "call it, as in `"
                  + symbol.name()
                  + (callable.parameters().isEmpty() ? "()`" : "(...)`"));
    }
    return new DiagnosticException(error);
  }

  /** A library's global, or an enum's member or size; null if the owner is a value. */
  @Nullable Value qualified(Expression.Dot dot) {
    String qualified = globalName(dot);
    if (qualified != null) {
      Symbol symbol = find(qualified);
      if (symbol == null) {
        throw unknownInLibrary(qualified, dot.span());
      }
      if (!symbol.isGlobal()) {
        throw notAValue(symbol, dot.span());
      }
      return globals.value(symbol, dot.span());
    }
    Type.EnumType enumType = enumNamed(dot.owner());
    if (enumType == null) {
      return null;
    }
    int member = enumType.indexOf(dot.name().text());
    if (member < 0 && dot.name().text().equals("size")) {
      return Value.constant(Type.INT, enumType.members().size());
    }
    if (member < 0) {
      throw notAMember(dot.name(), enumType);
    }
    return Value.constant(enumType, member);
  }

  /**
   * The signature of what is called, if the pack declares it as a rule, chart, table or modifiers.
   */
  @Nullable Signature signatureOf(Expression.Call call) {
    Symbol symbol = callableNamed(call.callee());
    if (symbol != null) {
      return rules.signature(symbol, false, consulted.getAsBoolean(), call.span());
    }
    if (call.callee() instanceof Expression.Dot dot && dot.name().text().equals("at")) {
      Symbol chart = callableNamed(dot.owner());
      if (chart != null && !chart.isChart()) {
        throw new DiagnosticException(
            dot.span(),
            "only a chart can be read with `.at`, and `"
                + chart.name()
                + "` is "
                + chart.declaration().described());
      }
      return chart == null
          ? null
          : rules.signature(chart, true, consulted.getAsBoolean(), call.span());
    }
    return null;
  }

  /** Null unless the call is of a chart. */
  RuleResolver.@Nullable ChartInSteps chartInSteps(Expression.Call call) {
    Symbol symbol = callableNamed(call.callee());
    return symbol != null && symbol.isChart()
        ? rules.inSteps(symbol, consulted.getAsBoolean(), call.span())
        : null;
  }

  /** A variable doesn't hide a rule, since only one of them can be called. */
  private @Nullable Symbol callableNamed(Expression callee) {
    Symbol symbol =
        callee instanceof Expression.Identifier word
            ? find(word.text(), word.span())
            : symbol(callee);
    return symbol != null && symbol.isCallable() ? symbol : null;
  }

  RuntimeException unknownInLibrary(String name, Span span) {
    String owner = name.substring(0, name.indexOf('.'));
    if (symbols.libraryRules().containsKey(name)) {
      return new DiagnosticException(
          span, "`" + name + "` is a rule, not a value", "call it, as in `" + name + "(...)`");
    }
    List<String> known = new ArrayList<>(symbols.libraryRules().keySet());
    known.addAll(namesOf(any -> true));
    known.removeIf(each -> !each.startsWith(owner + "."));
    known.replaceAll(each -> each.substring(owner.length() + 1));
    String member = name.substring(owner.length() + 1);
    return new DiagnosticException(
        Diagnostic.error(span, "the library `" + owner + "` has no `" + member + "`")
            .suggestOrList(member, known));
  }
}
