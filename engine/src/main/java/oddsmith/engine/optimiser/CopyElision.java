package oddsmith.engine.optimiser;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.ir.WriteSet;

/**
 * Copy elision: finds each copy, such as that of a loop's item, where neither it nor its source
 * changes while it is in use. {@link Simplifier} then reads the source in its place.
 */
final class CopyElision {
  private final Map<Routine, WriteSet> writes = new HashMap<>();
  private final Set<Stmt> needless = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Analyses a routine. Its callees must come first. */
  void analyse(Routine routine) {
    writes.put(routine, WriteSet.of(routine.body(), writes));
    if (Walk.any(routine.body(), Stmt.Copy.class::isInstance)
        && GrowthLimits.canSearch(routine.body())) {
      search(routine.body(), routine.body());
    }
  }

  boolean isNeedless(Stmt.Copy copy) {
    return needless.contains(copy);
  }

  private void search(List<Stmt> body, List<Stmt> whole) {
    for (int i = 0; i < body.size(); i++) {
      if (body.get(i) instanceof Stmt.Copy copy
          && fillsAllOfALocal(copy)
          && canDoWithout(copy, body.subList(i + 1, body.size()), whole)) {
        needless.add(copy);
      }
      Walk.bodies(body.get(i)).forEach(nested -> search(nested, whole));
    }
  }

  private static boolean fillsAllOfALocal(Stmt.Copy copy) {
    Storage target = copy.target().storage();
    return target.kind() == Storage.Kind.LOCAL
        && FoldingBuilder.is(copy.target().offset(), 0)
        && FoldingBuilder.is(copy.size(), target.size());
  }

  private boolean canDoWithout(Stmt.Copy copy, List<Stmt> later, List<Stmt> whole) {
    Storage target = copy.target().storage();
    WriteSet changed = WriteSet.of(later, writes);
    return !changed.mayChange(target)
        && !changed.mayChange(copy.source().storage())
        && mentions(whole, target) == 1 + mentions(later, target);
  }

  private static int mentions(List<Stmt> body, Storage storage) {
    int[] count = {0};
    Walk.storages(body, each -> count[0] += each.equals(storage) ? 1 : 0);
    return count[0];
  }
}
