package oddsmith.engine.resolve;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.syntax.TypeName;

/** Adds what follows {@code extend} to the end of the original. */
final class Extensions {
  private static final List<String> EXTENSIBLE =
      List.of(
          "enum", "ruling", "record", "rule", "chart", "table", "modifiers", "scenario", "section");

  private Extensions() {}

  static void requireExtensible(Declaration addition) {
    if (!EXTENSIBLE.contains(addition.keyword())) {
      throw new DiagnosticException(
          addition.name().span(),
          addition.described() + " can't be extended",
          "replace it whole with `change`; `extend` is for " + Spelling.list(EXTENSIBLE, "and"));
    }
  }

  static Symbol extended(Symbol original, Symbol addition) {
    if (!(addition.declaration() instanceof Declaration.Rule rule)) {
      return original.declaredAs(join(original.declaration(), addition.declaration()));
    } else if (rule.isShort()) {
      throw new DiagnosticException(
          rule.name().span(),
          "an extension runs after the rule and gives no value, so it goes in braces",
          "to give another value, replace the rule with `change rule`");
    }
    return original.followedBy(addition);
  }

  /** The scenario with one of its inputs declared anew, in the same place. */
  static Declaration withInput(Declaration.Scenario scenario, Declaration.Param input) {
    Name name = input.name();
    List<Statement> statements = new ArrayList<>(scenario.body().statements());
    List<String> others = new ArrayList<>();
    for (int place = 0; place < statements.size(); place++) {
      if (statements.get(place) instanceof Statement.Input old) {
        if (old.param().name().text().equals(name.text())) {
          statements.set(place, new Statement.Input(input, name.span()));
          return new Declaration.Scenario(
              scenario.name(),
              scenario.title(),
              new StatementBlock(statements, scenario.body().span()));
        }
        others.add(old.param().name().text());
      }
    }
    throw new DiagnosticException(
        Diagnostic.error(
                name.span(), "`" + scenario.name() + "` has no input `" + name + "` to change")
            .suggestOrList(name.text(), others));
  }

  /** Joins two declarations of the same kind. */
  static Declaration join(Declaration original, Declaration addition) {
    Name name = original.name();
    if (original instanceof Declaration.Callable first
        && addition instanceof Declaration.Callable more) {
      requireSameParameters(first, more);
    }
    if (original instanceof Declaration.Enumeration first) {
      return new Declaration.Enumeration(
          name, both(first.members(), addition.members()), first.source());
    } else if (original instanceof Declaration.Ruling first) {
      return new Declaration.Ruling(
          name, first.question(), both(first.readings(), addition.members()), first.assumed());
    } else if (original instanceof Declaration.Struct first) {
      return new Declaration.Struct(
          name, both(first.fields(), ((Declaration.Struct) addition).fields()));
    } else if (original instanceof Declaration.Table first) {
      return new Declaration.Table(
          name,
          first.parameters(),
          first.result(),
          both(first.rows(), ((Declaration.Table) addition).rows()),
          first.source());
    } else if (original instanceof Declaration.Chart first) {
      return overlaid(first, (Declaration.Chart) addition);
    } else if (original instanceof Declaration.Modifiers first) {
      return new Declaration.Modifiers(
          name,
          first.parameters(),
          both(first.lines(), ((Declaration.Modifiers) addition).lines()));
    } else if (original instanceof Declaration.Section first) {
      Declaration.Section more = (Declaration.Section) addition;
      if (more.condition() != null) {
        throw new DiagnosticException(
            more.condition().span(),
            "`extend` can't change when a section is printed",
            "put the `if` after each text");
      }
      return new Declaration.Section(name, first.condition(), both(first.parts(), more.parts()));
    }
    Declaration.Scenario first = (Declaration.Scenario) original;
    List<Statement> statements =
        both(first.body().statements(), ((Declaration.Scenario) addition).body().statements());
    return new Declaration.Scenario(
        name, first.title(), new StatementBlock(statements, first.body().span()));
  }

  /** The new rows lie over the old, which show through wherever they name no roll. */
  private static Declaration overlaid(Declaration.Chart original, Declaration.Chart addition) {
    Expression dice = addition.on();
    TypeName result = addition.result();
    TypeName was = original.result();
    if (dice != null && !isSame(dice.span(), original.dice().span())) {
      throw cannotChange(original, dice.span(), "the dice");
    } else if (result != null && was != null && !isSame(result.span(), was.span())) {
      throw cannotChange(original, result.span(), "the type");
    } else if (addition.rows().isEmpty()) {
      throw new DiagnosticException(addition.name().span(), "this extension has no rows");
    }
    int layer = 1 + original.rows().stream().mapToInt(Row::layer).max().orElse(0);
    return new Declaration.Chart(
        original.name(),
        original.parameters(),
        was == null ? result : was,
        addition.title().isEmpty() ? original.title() : addition.title(),
        original.dice(),
        both(original.rows(), addition.rows().stream().map(row -> row.inLayer(layer)).toList()),
        original.source());
  }

  private static boolean isSame(Span one, Span other) {
    return one.text().replace(" ", "").equalsIgnoreCase(other.text().replace(" ", ""));
  }

  private static DiagnosticException cannotChange(Declaration original, Span span, String what) {
    return new DiagnosticException(
        Diagnostic.error(span, "`extend` can't change " + what + " of `" + original.name() + "`")
            .see(original.name().span(), "declared here")
            .help("leave this out, or replace the whole chart with `change`"));
  }

  private static void requireSameParameters(
      Declaration.Callable original, Declaration.Callable addition) {
    if (!addition.parameters().isEmpty() && !written(addition).equals(written(original))) {
      throw new DiagnosticException(
          Diagnostic.error(
                  addition.name().span(),
                  "`extend` can't change the parameters of `" + original.name() + "`")
              .see(original.name().span(), "declared here")
              .help("leave them out: the new lines see the original's"));
    }
  }

  private static List<String> written(Declaration.Callable callable) {
    return callable.parameters().stream()
        .map(each -> each.name() + ":" + each.type().span().text())
        .toList();
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    List<T> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
