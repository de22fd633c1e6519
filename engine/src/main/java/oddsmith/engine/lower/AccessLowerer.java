package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Place;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.types.Type;

/** Lowers {@code owner.field} and {@code owner[index]}, to be read or to be changed. */
final class AccessLowerer extends NodeLowerer {

  AccessLowerer(RoutineContext routine) {
    super(routine);
  }

  Value dot(Expression.Dot dot) {
    Value named = names.qualified(dot);
    return named != null ? named : field(routine.value(dot.owner(), null), dot);
  }

  private Value field(Value owner, Expression.Dot dot) {
    Name name = dot.name();
    Type type = owner.type();
    List<String> known = new ArrayList<>();
    if (owner instanceof Value.Cells cells && type instanceof Type.RecordType record) {
      for (Type.Field field : record.fields()) {
        if (field.name().equals(name.text())) {
          return Value.at(
              field.type(),
              FoldingBuilder.after(
                  cells.place(), FoldingBuilder.number(field.offset()), dot.span()),
              cells.fresh());
        }
        known.add(field.name());
      }
    } else if (owner instanceof Value.Cells cells) {
      if (name.text().equals("size")) {
        return Value.ofInt(new Sequence(cells, code, dot.span()).size());
      }
      known.add("size");
    }
    throw names.unknown(
        name.text(),
        Diagnostic.error(
                name.span(),
                "`"
                    + dot.owner().span().text()
                    + "` is "
                    + TypeErrors.describe(type)
                    + ", which has no field `"
                    + name
                    + "`")
            .suggestOrList(name.text(), known));
  }

  Value index(Expression.Index index) {
    Span span = index.span();
    Value owner = routine.value(index.owner(), null);
    Type type = owner.type();
    String name = index.owner().span().text();
    if (!(owner instanceof Value.Cells whole) || Types.itemOf(type) == null) {
      throw new DiagnosticException(
          index.owner().span(),
          "`" + name + "` is " + TypeErrors.describe(type) + ", so it has no items to index");
    }
    Type.EnumType keys = type instanceof Type.ArrayType array ? array.index() : null;
    Fragment key = code.apart(() -> routine.value(index.index(), keys == null ? Type.INT : keys));
    Place start =
        key.statements().isEmpty() && type instanceof Type.ArrayType
            ? whole.place()
            : code.pin(whole.place());
    Expr number = code.small(code.place(key).expr());
    if (type instanceof Type.ArrayType array) {
      if (keys == null) {
        number =
            FoldingBuilder.rangeCheck(
                number,
                Expr.ONE,
                FoldingBuilder.number(array.length()),
                Sequence.outOfRange(name, span));
        warnIfAlwaysOutside(index.index(), array, name);
      }
      return Value.at(
          array.element(),
          FoldingBuilder.item(start, number, keys == null ? 1 : 0, array.element().size(), span),
          whole.fresh());
    }
    Sequence list = new Sequence(new Value.Cells(type, start, false), code, span);
    return list.item(list.checked(number, name, span));
  }

  private void warnIfAlwaysOutside(Expression index, Type.ArrayType array, String name) {
    if (index instanceof Expression.Literal literal && literal.value() < 1) {
      diagnostics.add(
          Diagnostic.warning(index.span(), "`" + name + "` has no item " + literal.value())
              .help("arrays count from 1, so its items are 1 to " + array.length()));
    }
  }

  /** Lowers a variable, or a part of one, that is about to be changed. */
  Value changeable(Expression target) {
    Expression root = target;
    while (names.globalName(root) == null
        && (root instanceof Expression.Dot || root instanceof Expression.Index)) {
      root = root instanceof Expression.Dot dot ? dot.owner() : ((Expression.Index) root).owner();
    }
    Value value = routine.value(target, null);
    Scope.Binding binding =
        root instanceof Expression.Identifier word ? scope.find(word.text()) : null;
    Symbol symbol = names.symbol(root);
    if (binding != null && binding.role() != Scope.Role.VARIABLE) {
      throw fixed(binding, target.span());
    }
    if (binding == null && (symbol == null || !symbol.declaration().keyword().equals("state"))) {
      throw symbol == null
          ? new DiagnosticException(target.span(), "this isn't a variable, so it can't be changed")
          : new DiagnosticException(
              target.span(),
              "`"
                  + symbol.name()
                  + "` is "
                  + symbol.declaration().described()
                  + ", so a rule can't change it",
              "declare it with `state` if it changes during a trial");
    }
    if (target instanceof Expression.Dot dot
        && dot.name().text().equals("size")
        && isSequence(dot.owner())) {
      throw new DiagnosticException(
          target.span(),
          "a size can't be set",
          "a list changes size with `.add(...)`, `.remove(...)` and `.clear()`");
    }
    if (value instanceof Value.Cells cells) {
      return new Value.Cells(cells.type(), code.pin(cells.place()), false);
    }
    Value.Scalar scalar = (Value.Scalar) value;
    return scalar.expr() instanceof Expr.Load cell
        ? new Value.Scalar(scalar.type(), new Expr.Load(code.pin(cell.place()), cell.range()))
        : value;
  }

  private boolean isSequence(Expression expression) {
    return Types.itemOf(Value.typeOf(code.apart(() -> routine.value(expression, null)).value()))
        != null;
  }

  private static DiagnosticException fixed(Scope.Binding binding, Span span) {
    Name name = binding.name();
    String help =
        switch (binding.role()) {
          case PARAMETER ->
              "a parameter is read-only: copy it into a `var`, or mark it `ref "
                  + name
                  + "` to change the caller's";
          case RESULT ->
              "an extension only sees what the rule gave: to give something else, use `change`";
          case ITEM ->
              "a loop's item is a copy: to change the original, go through its numbers with `for i in 1..xs.size`";
          case INPUT ->
              "an input is fixed: copy it into a variable, as in `var left = " + name + "`";
          default -> "declare it with `var` instead of `let`";
        };
    return new DiagnosticException(
        Diagnostic.error(span, "`" + name + "` can't be changed")
            .see(name.span(), "declared here")
            .help(help));
  }
}
