package oddsmith.engine.program;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two programs are step for step the same, so that no trial can ever differ. No
 * number of trials could show that. Anything that it doesn't recognise counts as different.
 */
public final class ProgramEquivalence {
  /** Looking these up is much slower than calling them. */
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
        }
      };

  private final IdentityHashMap<Object, Object> twins = new IdentityHashMap<>();
  private final Set<Object> taken = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Routine> routinesToRead = new ArrayDeque<>();

  private ProgramEquivalence() {}

  public static boolean of(Program one, Program other) {
    ProgramEquivalence check = new ProgramEquivalence();
    boolean same =
        check.playAlike(one, other)
            && check.same(one.reports(), other.reports())
            && check.same(one.entry(), other.entry());
    while (same && !check.routinesToRead.isEmpty()) {
      Routine a = check.routinesToRead.remove();
      Routine b = check.routinesToRead.remove();
      same =
          check.same(a.parameters(), b.parameters())
              && check.same(a.storageParameters(), b.storageParameters())
              && check.same(a.result(), b.result())
              && check.same(a.body(), b.body());
    }
    return same;
  }

  /** Looking ahead is not among the steps: it follows from the players and their goal. */
  private boolean playAlike(Program one, Program other) {
    return !(one.players().lookAhead() || other.players().lookAhead())
        || (one.players().equals(other.players()) && same(one.goal(), other.goal()));
  }

  private boolean same(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return a == null && b == null;
    } else if (a instanceof List<?> first && b instanceof List<?> second) {
      return sameItems(first, second);
    } else if (a instanceof Fault || a instanceof Span || a instanceof Stmt.Traced) {
      // These only word errors and traces.
      return a instanceof Fault ? b instanceof Fault : a.getClass().equals(b.getClass());
    } else if (!a.getClass().equals(b.getClass())) {
      return false;
    } else if (a instanceof Record) {
      return sameComponents(a, b);
    } else if (a instanceof Local
        || a instanceof Label
        || a instanceof Hand
        || a instanceof Storage
        || a instanceof Routine) {
      return sameThing(a, b);
    }
    return a.equals(b);
  }

  private boolean sameItems(List<?> first, List<?> second) {
    boolean same = first.size() == second.size();
    for (int i = 0; same && i < first.size(); i++) {
      same = same(first.get(i), second.get(i));
    }
    return same;
  }

  private boolean sameComponents(Object a, Object b) {
    try {
      for (Method part : ACCESSORS.get(a.getClass())) {
        if (!same(part.invoke(a), part.invoke(b))) {
          return false;
        }
      }
      return true;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  /** Things with an identity must pair off one to one. */
  private boolean sameThing(Object a, Object b) {
    if (twins.containsKey(a)) {
      return twins.get(a).equals(b);
    }
    twins.put(a, b);
    if (!taken.add(b)) {
      return false;
    } else if (a instanceof Routine first && b instanceof Routine second) {
      routinesToRead.addAll(List.of(first, second));
    } else if (a instanceof Hand first && b instanceof Hand second) {
      return first.stream().equals(second.stream());
    } else if (a instanceof Storage first && b instanceof Storage second) {
      return first.kind() == second.kind()
          && first.size() == second.size()
          && (first.kind() != Storage.Kind.CONSTANT
              || IntStream.range(0, first.size())
                  .allMatch(cell -> first.constantAt(cell) == second.constantAt(cell)));
    }
    return true;
  }
}
