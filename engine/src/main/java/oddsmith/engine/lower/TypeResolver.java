package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.TypeName;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/** Resolves the types that a pack writes, and lays out its enums and records. */
final class TypeResolver {
  private final LoweringPass pass;
  private final CompileBudget budget;
  private final Diagnostics diagnostics;
  private final LazyResolver<Type> declared;

  TypeResolver(LoweringPass pass) {
    this.pass = pass;
    this.budget = pass.build().budget();
    this.diagnostics = pass.build().diagnostics();
    this.declared = new LazyResolver<>(pass);
  }

  Type of(Symbol symbol, Span use) {
    return declared.get(
        symbol,
        use,
        () ->
            symbol.declaration() instanceof Declaration.Struct group
                ? record(symbol, group)
                : enumeration(symbol));
  }

  Type.EnumType enumOf(Symbol symbol, Span use) {
    return (Type.EnumType) of(symbol, use);
  }

  Type resolve(TypeName written, RoutineContext routine) {
    Type type = base(written.base(), routine.names());
    for (int i = written.sizes().size() - 1; i >= 0; i--) {
      type = sized(type, written.sizes().get(i), routine);
    }
    return type;
  }

  private Type base(Name name, NameResolver names) {
    Symbol symbol = names.find(name.text(), name.span());
    if (symbol != null && symbol.isType()) {
      return of(symbol, name.span());
    }
    if (name.text().equals("int") || name.text().equals("bool")) {
      return name.text().equals("int") ? Type.INT : Type.BOOL;
    }
    List<String> known = new ArrayList<>(List.of("int", "bool"));
    known.addAll(names.namesOf(each -> each.isType() && !each.isSetting()));
    throw names.unknown(
        name.text(),
        Diagnostic.error(name.span(), "there is no type `" + name + "`")
            .suggestOrList(name.text(), known));
  }

  private Type sized(Type element, TypeName.Size size, RoutineContext routine) {
    Span span = size.length().span();
    Type.EnumType index = routine.names().enumNamed(size.length());
    int length =
        index != null
            ? index.members().size()
            : routine.constant(size.length(), Type.INT, "a size").scalar();
    if (length < 1) {
      throw new DiagnosticException(span, "a size must be at least 1, and this is " + length);
    }
    Types.requireFits((long) length * element.size(), span);
    return size.upTo()
        ? new Type.ListType(element, length)
        : new Type.ArrayType(element, length, index);
  }

  private Type enumeration(Symbol symbol) {
    Declaration declaration = symbol.declaration();
    boolean isRuling = declaration instanceof Declaration.Ruling;
    List<Declaration.Member> written = declaration.members();
    if (written.isEmpty()) {
      throw new DiagnosticException(
          declaration.name().span(),
          "`" + declaration.name() + "` has no " + (isRuling ? "readings" : "members"));
    }
    Scope.requireDistinct(written.stream().map(Declaration.Member::name).toList(), diagnostics);
    budget.steps(written.size(), declaration.name().span());
    List<Type.Member> members = new ArrayList<>();
    for (Declaration.Member member : written) {
      String label =
          isRuling || member.text().isEmpty()
              ? Spelling.inWords(member.name().text())
              : member.text();
      members.add(new Type.Member(member.name().text(), label, isRuling ? member.text() : ""));
    }
    return new Type.EnumType(symbol.name(), List.copyOf(members));
  }

  private Type record(Symbol symbol, Declaration.Struct group) {
    if (group.fields().isEmpty()) {
      throw new DiagnosticException(group.name().span(), "`" + group.name() + "` has no fields");
    }
    Scope.requireDistinct(
        group.fields().stream().map(Declaration.Parameter::name).toList(), diagnostics);
    RoutineContext routine = new RoutineContext(pass, symbol);
    List<Type.Field> fields = new ArrayList<>();
    int size = 0;
    for (Declaration.Parameter field : group.fields()) {
      Type type = resolve(field.type(), routine);
      Datum initial =
          field.initial() == null
              ? Datum.initial(type)
              : routine.constant(field.initial(), type, "a field's starting value");
      fields.add(new Type.Field(field.name().text(), type, size, initial));
      size += type.size();
      Types.requireFits(size, field.name().span());
      budget.cells(type.size(), field.name().span());
    }
    return new Type.RecordType(symbol.name(), List.copyOf(fields), size);
  }
}
