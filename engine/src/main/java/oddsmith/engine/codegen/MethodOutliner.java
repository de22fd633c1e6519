package oddsmith.engine.codegen;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;

/**
 * Outlining: cuts a long routine into parts that become methods of their own, since HotSpot
 * compiles no method of over 8,000 bytes.
 */
final class MethodOutliner {
  /**
   * A part must be shorter, since the variables that parts share live in cells, which takes more
   * code.
   */
  private static final int LONGEST_PART = 3_000;

  private static final int CALL_OF_A_PART = 30;
  private static final int EACH_EXIT = 16;

  private final Set<Label> parts = new HashSet<>();

  /** The routine's statements, with each part as a block that {@link #isOutlined} knows. */
  List<Stmt> outline(List<Stmt> body) {
    return CodeSize.of(body) <= CodeSize.LONGEST_METHOD ? body : fit(body);
  }

  boolean isOutlined(Stmt statement) {
    return statement instanceof Stmt.Block block && parts.contains(block.label());
  }

  boolean hasOutlined() {
    return !parts.isEmpty();
  }

  private List<Stmt> fit(List<Stmt> body) {
    List<Stmt> fitted = new ArrayList<>();
    body.forEach(statement -> fitted.add(fit(statement)));
    List<Stmt> current = fitted;
    while (size(current) > LONGEST_PART && current.size() > 1) {
      List<Stmt> grouped = new ArrayList<>();
      for (int from = 0; from < current.size(); ) {
        int to = from + 1;
        for (int size = size(current.get(from));
            to < current.size() && size + size(current.get(to)) <= LONGEST_PART;
            to++) {
          size += size(current.get(to));
        }
        grouped.add(part(current.subList(from, to)));
        from = to;
      }
      if (size(grouped) >= size(current)) {
        break;
      }
      current = grouped;
    }
    return current;
  }

  private Stmt fit(Stmt statement) {
    if (statement instanceof Stmt.Switch choice
        && CodeSize.ofItself(choice) + choice.cases().size() * CALL_OF_A_PART > LONGEST_PART) {
      return fit(halved(choice));
    }
    Stmt fitted = Rewrite.bodies(statement, this::fit);
    return size(fitted) <= LONGEST_PART
        ? fitted
        : Rewrite.bodies(fitted, body -> size(body) > CALL_OF_A_PART ? List.of(part(body)) : body);
  }

  /** A switch as two smaller ones, the second being the default case of the first. */
  private static Stmt halved(Stmt.Switch choice) {
    List<Stmt.Case> cases = choice.cases();
    if (cases.size() > 1) {
      Stmt rest =
          new Stmt.Switch(
              choice.value(), cases.subList(cases.size() / 2, cases.size()), choice.otherwise());
      return new Stmt.Switch(choice.value(), cases.subList(0, cases.size() / 2), List.of(rest));
    }
    List<Range> ranges = cases.get(0).ranges();
    Label found = new Label();
    Label done = new Label();
    List<Stmt> search = new ArrayList<>();
    for (Range range : ranges) {
      search.add(
          new Stmt.Switch(
              choice.value(),
              List.of(new Stmt.Case(List.of(range), List.of(new Stmt.Break(found)))),
              List.of()));
    }
    search.addAll(choice.otherwise());
    search.add(new Stmt.Break(done));
    List<Stmt> whole = new ArrayList<>(List.of(new Stmt.Block(found, search)));
    whole.addAll(cases.get(0).body());
    return new Stmt.Block(done, whole);
  }

  private Stmt part(List<Stmt> body) {
    Label label = new Label();
    parts.add(label);
    return new Stmt.Block(label, List.copyOf(body));
  }

  private int size(List<Stmt> body) {
    int size = 0;
    for (Stmt statement : body) {
      size += size(statement);
    }
    return size;
  }

  private int size(Stmt statement) {
    if (isOutlined(statement)) {
      return CALL_OF_A_PART + EACH_EXIT * ControlFlow.exits(List.of(statement)).size();
    }
    int size = CodeSize.ofItself(statement);
    for (List<Stmt> nested : Walk.bodies(statement)) {
      size += size(nested);
    }
    return size;
  }
}
