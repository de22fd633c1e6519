package oddsmith.workbench.editing;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import org.jspecify.annotations.Nullable;

/**
 * A name that is declared inside a rule or scenario, and so isn't in the symbol table.
 *
 * @param scope the text in which it can be used
 */
record InnerName(Name name, String kind, String description, Span scope) {
  static final String INPUT = "input";
  static final String REPORT = "report";

  /** In the order written. */
  static List<InnerName> allOf(Declaration declaration, Span extent) {
    List<InnerName> found = new ArrayList<>();
    gather(declaration, extent, found);
    return found;
  }

  private static void gather(@Nullable Object node, Span outer, List<InnerName> found) {
    Span scope = scopeIn(node, outer);
    if (node instanceof Declaration.Parameter parameter) {
      found.add(new InnerName(parameter.name(), "parameter", "", scope));
    } else if (node instanceof Statement.Let let) {
      found.add(new InnerName(let.name(), let.changeable() ? "var" : "let", "", scope));
    } else if (node instanceof Expression.Each each) {
      found.add(new InnerName(each.name(), "item", "", scope));
    } else if (node instanceof Statement.Sort sort) {
      found.add(new InnerName(sort.name(), "item", "", sort.span()));
    } else if (node instanceof Statement.Input input) {
      found.add(new InnerName(input.param().name(), INPUT, input.param().text(), scope));
    } else if (node instanceof Statement.Report report) {
      found.add(new InnerName(report.name(), REPORT, report.label(), scope));
    }
    childrenOf(node).forEach(child -> gather(child, scope, found));
  }

  private static Span scopeIn(@Nullable Object node, Span outer) {
    if (node instanceof StatementBlock block) {
      return block.span();
    } else if (node instanceof Statement.For loop) {
      return loop.span().to(loop.body().span());
    } else if (node instanceof Expression.Aggregate || node instanceof Expression.Choice) {
      return ((Expression) node).span();
    }
    return outer;
  }

  /** The syntax tree is all records and lists, so new syntax needs nothing here. */
  private static List<?> childrenOf(@Nullable Object node) {
    if (node instanceof List<?> list) {
      return list;
    }
    List<@Nullable Object> children = new ArrayList<>();
    if (node instanceof Record && node.getClass().getPackage().equals(Name.class.getPackage())) {
      for (RecordComponent part : node.getClass().getRecordComponents()) {
        try {
          children.add(part.getAccessor().invoke(node));
        } catch (ReflectiveOperationException e) {
          throw new LinkageError("a node of the syntax tree isn't public", e);
        }
      }
    }
    return children;
  }
}
