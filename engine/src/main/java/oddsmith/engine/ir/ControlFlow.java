package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Questions about control flow: within a routine, and along the call graph. */
public final class ControlFlow {
  private ControlFlow() {}

  /** Whether the end of the statements can be reached. */
  public static boolean completes(List<Stmt> body) {
    return new Completion().of(body);
  }

  /** The labels of the enclosing blocks that the statements break out of. */
  public static List<Label> exits(List<Stmt> body) {
    Set<Label> left = new LinkedHashSet<>();
    Set<Label> inside = new HashSet<>();
    Walk.statements(
        body,
        statement -> {
          if (statement instanceof Stmt.Break leave) {
            left.add(leave.label());
          } else if (statement instanceof Stmt.Block block) {
            inside.add(block.label());
          }
        });
    left.removeAll(inside);
    return List.copyOf(left);
  }

  /** The statements in a block with this label, or bare if none of them breaks out of it. */
  public static List<Stmt> labelled(Label label, List<Stmt> body) {
    List<Stmt> trimmed = body;
    if (!body.isEmpty() && leaves(body.get(body.size() - 1), label)) {
      trimmed = body.subList(0, body.size() - 1);
    }
    return Walk.any(trimmed, each -> leaves(each, label))
        ? List.of(new Stmt.Block(label, List.copyOf(trimmed)))
        : trimmed;
  }

  private static boolean leaves(Stmt statement, Label label) {
    return statement instanceof Stmt.Break leave && leave.label().equals(label);
  }

  /** Every routine that the statements can reach by calls, callees first. */
  public static List<Routine> calledBy(List<Stmt> body) {
    List<Routine> order = new ArrayList<>();
    addCalled(calledDirectlyBy(body), new HashSet<>(), order);
    return order;
  }

  /** The entry and every routine that it can call, callees first. */
  public static List<Routine> reachableFrom(Routine entry) {
    List<Routine> routines = new ArrayList<>();
    addCalled(entry.callees(), new HashSet<>(), routines);
    routines.add(entry);
    return routines;
  }

  public static boolean forcesRolls(Routine entry) {
    return reachableFrom(entry).stream()
        .anyMatch(routine -> Walk.any(routine.body(), Stmt.Force.class::isInstance));
  }

  /** Those of the routines that hold a {@link Stmt.Choose}, or call one that does. */
  public static Set<Routine> choosingAmong(List<Routine> routines) {
    Set<Routine> found = new HashSet<>();
    routines.stream()
        .filter(routine -> Walk.any(routine.body(), Stmt.Choose.class::isInstance))
        .forEach(found::add);
    for (int known = 0; known < found.size(); ) {
      known = found.size();
      for (Routine routine : routines) {
        if (routine.callees().stream().anyMatch(found::contains)) {
          found.add(routine);
        }
      }
    }
    return found;
  }

  static List<Routine> calledDirectlyBy(List<Stmt> body) {
    Set<Routine> callees = new LinkedHashSet<>();
    Walk.statements(body, statement -> callees.addAll(Effects.of(statement).callees()));
    return List.copyOf(callees);
  }

  private static void addCalled(List<Routine> callees, Set<Routine> seen, List<Routine> order) {
    for (Routine callee : callees) {
      if (seen.add(callee)) {
        addCalled(callee.callees(), seen, order);
        order.add(callee);
      }
    }
  }

  /**
   * Whether a statement can complete normally, much as section 14.22 of the Java Language
   * Specification has it.
   */
  private static final class Completion implements ControlVisitor<Boolean> {
    private final Set<Label> broken = new HashSet<>();

    boolean of(List<Stmt> body) {
      for (Stmt statement : body) {
        if (!statement.accept(this)) {
          return false;
        }
      }
      return true;
    }

    /** Every branch is visited, for the sake of its breaks. */
    private boolean anyBranch(Stmt choice) {
      boolean completes = false;
      for (List<Stmt> branch : Walk.bodies(choice)) {
        completes |= of(branch);
      }
      return completes;
    }

    @Override
    public Boolean visitSimple(Stmt s) {
      return true;
    }

    @Override
    public Boolean visitIf(Stmt.If s) {
      return anyBranch(s);
    }

    @Override
    public Boolean visitSwitch(Stmt.Switch s) {
      return anyBranch(s);
    }

    @Override
    public Boolean visitBlock(Stmt.Block s) {
      return of(s.body()) || broken.contains(s.label());
    }

    @Override
    public Boolean visitBreak(Stmt.Break s) {
      broken.add(s.label());
      return false;
    }

    @Override
    public Boolean visitFail(Stmt.Fail s) {
      return false;
    }

    @Override
    public Boolean visitLoop(Stmt.Loop s) {
      of(s.body());
      return false;
    }

    @Override
    public Boolean visitFor(Stmt.For s) {
      of(s.body());
      return true;
    }

    @Override
    public Boolean visitGuarded(Stmt.Guarded s) {
      of(s.body());
      return true;
    }

    @Override
    public Boolean visitTraced(Stmt.Traced s) {
      of(s.body());
      return true;
    }

    @Override
    public Boolean visitLuck(Stmt.Luck s) {
      return of(s.body());
    }
  }
}
