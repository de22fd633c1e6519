package oddsmith.engine.lower.build;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** An effect analysis: finds where statements roll dice, or read or change state, and words it. */
public final class Purity {
  private Purity() {}

  /** Where they, or a rule that they call, roll a die or make a random choice. */
  public static Optional<String> firstRoll(List<Stmt> body) {
    return first(
        body,
        statement -> {
          boolean rolls =
              Effects.of(statement).rolls()
                  || statement instanceof Stmt.Luck
                  || (statement instanceof Stmt.LibraryCall call && call.rule().rolls());
          return rolls ? "rolls dice" : null;
        });
  }

  /** Where they change state, make a report or a choice, or force a roll. */
  public static Optional<String> firstChange(List<Stmt> body) {
    return first(
        body,
        statement -> {
          for (Place place : Effects.of(statement).writes()) {
            if (place.storage().kind() == Storage.Kind.STATE) {
              return place.storage().total() != null
                  ? "makes a report"
                  : "changes the state `" + place.storage().name() + "`";
            }
          }
          if (statement instanceof Stmt.LibraryCall call && call.rule().offer().changesState()) {
            return "calls `" + call.rule().name() + "`";
          }
          if (isChoice(statement)) {
            return "makes a choice";
          }
          return statement instanceof Stmt.ReportValue
              ? "makes a report"
              : statement instanceof Stmt.Force ? "forces a roll" : null;
        });
  }

  /** Where they, or a rule that they call, make a choice. */
  public static Optional<String> firstChoice(List<Stmt> body) {
    return first(body, statement -> isChoice(statement) ? "makes a choice" : null);
  }

  private static boolean isChoice(Stmt statement) {
    return statement instanceof Stmt.Traced traced
        && traced.body().stream()
            .anyMatch(
                inner ->
                    inner instanceof Stmt.Log log && log.event().kind() == TraceEvent.Kind.CHOSEN);
  }

  /** Where they change a variable that is in scope. */
  public static Optional<String> firstChangeInView(List<Stmt> body, Scope scope) {
    Set<Object> changed = new HashSet<>(Walk.timesSet(body).keySet());
    Walk.statements(
        body,
        statement -> Effects.of(statement).writes().forEach(place -> changed.add(place.storage())));
    for (String name : scope.names()) {
      Scope.Binding binding = Objects.requireNonNull(scope.find(name));
      Value value = binding.value();
      if (value != null
          && binding.role() == Scope.Role.VARIABLE
          && changed.contains(homeOf(value))) {
        return Optional.of("it changes `" + name + "`");
      }
    }
    return Optional.empty();
  }

  /** The local or storage that holds a variable. */
  private static Object homeOf(Value variable) {
    if (variable instanceof Value.Cells cells) {
      return cells.place().storage();
    }
    return variable.expr() instanceof Expr.Load load ? load.place().storage() : variable.expr();
  }

  /** Where they depend on, or change, anything but their arguments. Notes don't count. */
  public static Optional<String> firstTouch(List<Stmt> body) {
    return firstChange(body)
        .or(
            () ->
                first(
                    body,
                    statement -> {
                      if (statement instanceof Stmt.LibraryCall call) {
                        return "calls `" + call.rule().name() + "`";
                      }
                      return Walk.storagesOf(statement).stream()
                          .filter(storage -> storage.kind() == Storage.Kind.STATE)
                          .map(storage -> "reads the state `" + storage.name() + "`")
                          .findFirst()
                          .orElse(null);
                    }));
  }

  /** A routine that gives the result, if the statements use no free variable and no state. */
  public static Optional<Routine> closed(List<Stmt> statements, Expr result, Span span) {
    Local target = new Local("", Range.ALL);
    List<Stmt> body = new ArrayList<>(statements);
    body.add(new Stmt.Assign(target, result));
    Set<Object> own = new HashSet<>();
    Set<Object> needed = new HashSet<>();
    Walk.statements(
        body,
        statement -> {
          Local set = Walk.target(statement);
          if (set != null) {
            own.add(set);
          }
          Effects.of(statement).writes().stream()
              .map(Place::storage)
              .filter(s -> s.name().isEmpty())
              .forEach(own::add);
          if (statement instanceof Stmt.Block block) {
            own.add(block.label());
          } else if (statement instanceof Stmt.Break leave) {
            needed.add(leave.label());
          }
        });
    Walk.expressions(
        body,
        part -> {
          if (part instanceof Local) {
            needed.add(part);
          }
        });
    Walk.storages(
        body,
        storage -> {
          if (storage.kind() != Storage.Kind.CONSTANT) {
            needed.add(storage);
          }
        });
    if (!own.containsAll(needed) || firstTouch(body).isPresent()) {
      return Optional.empty();
    }
    Routine routine = new Routine(span.text(), span, List.of(), List.of());
    routine.define(body, target);
    return Optional.of(routine);
  }

  private static Optional<String> first(List<Stmt> body, Function<Stmt, @Nullable String> test) {
    return Optional.ofNullable(first(body, "it", test, new HashSet<>()));
  }

  private static @Nullable String first(
      List<Stmt> body, String who, Function<Stmt, @Nullable String> test, Set<Routine> seen) {
    for (Stmt statement : body) {
      if (statement instanceof Stmt.Traced && !isChoice(statement)) {
        continue;
      }
      String fault = test.apply(statement);
      if (fault != null) {
        return who + " " + fault;
      }
      for (List<Stmt> nested : Walk.bodies(statement)) {
        fault = fault != null ? fault : first(nested, who, test, seen);
      }
      for (Routine callee : Effects.of(statement).callees()) {
        if (fault == null && seen.add(callee)) {
          fault = first(callee.body(), "`" + callee.name() + "`", test, seen);
        }
      }
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }
}
