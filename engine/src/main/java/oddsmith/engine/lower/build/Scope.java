package oddsmith.engine.lower.build;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Name;
import org.jspecify.annotations.Nullable;

/** The parameters and variables in view, innermost last. */
public final class Scope {
  /**
   * What a name stands for.
   *
   * @param value null where its declaration had an error
   */
  public record Binding(Name name, @Nullable Value value, Role role) {}

  /** What declared a name, which decides whether it can be changed. */
  public enum Role {
    VARIABLE,
    FIXED,
    PARAMETER,
    /** What a rule gave, as its extension sees it. */
    RESULT,
    ITEM,
    INPUT
  }

  private final Diagnostics diagnostics;
  private final Deque<Map<String, Binding>> levels = new ArrayDeque<>();

  public Scope(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    levels.push(new LinkedHashMap<>());
  }

  public void declare(Name name, @Nullable Value value, Role role) {
    Value named =
        value instanceof Value.Cells cells
            ? new Value.Cells(cells.type(), cells.place(), false)
            : value;
    Binding earlier = levels.element().put(name.text(), new Binding(name, named, role));
    if (earlier != null) {
      diagnostics.add(
          Diagnostic.error(name.span(), "`" + name + "` is already declared")
              .see(earlier.name().span(), "first declared here")
              .help(
                  earlier.role() == Role.VARIABLE
                      ? "to change it, write `" + name + " = ...`"
                      : "choose another name"));
    }
  }

  public @Nullable Binding find(String name) {
    for (Map<String, Binding> level : levels) {
      Binding binding = level.get(name);
      if (binding != null) {
        return binding;
      }
    }
    return null;
  }

  public Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    levels.forEach(level -> names.addAll(level.keySet()));
    return names;
  }

  /** Lowers something whose declarations end with it. */
  public <T> T inner(Supplier<T> lowering) {
    levels.push(new LinkedHashMap<>());
    try {
      return lowering.get();
    } finally {
      levels.pop();
    }
  }

  /** Reports each name that repeats an earlier one. */
  public static void requireDistinct(List<Name> names, Diagnostics diagnostics) {
    Map<String, Span> seen = new HashMap<>();
    for (Name name : names) {
      Span first = seen.putIfAbsent(name.text(), name.span());
      if (first != null) {
        diagnostics.add(
            Diagnostic.error(name.span(), "`" + name + "` is already declared")
                .see(first, "first declared here"));
      }
    }
  }
}
