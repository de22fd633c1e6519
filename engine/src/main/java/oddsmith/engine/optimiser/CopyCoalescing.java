package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.ExprMapper;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Speculation;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import org.jspecify.annotations.Nullable;

/**
 * Builds a large value where it is going, instead of building it and then copying it: the named
 * return value optimisation of C++, for any copy. It applies where the source is used for nothing
 * else, and the target is not in use meanwhile.
 */
final class CopyCoalescing {
  private final @Nullable Storage result;
  private final Map<Storage, Integer> mentions = new HashMap<>();

  private CopyCoalescing(Routine routine, List<Stmt> body) {
    List<Storage> parameters = routine.storageParameters();
    result = routine.givesBackCells() ? parameters.get(parameters.size() - 1) : null;
    Walk.storages(body, storage -> mentions.merge(storage, 1, Integer::sum));
  }

  /** The body of a version of this routine, with such copies gone. */
  static List<Stmt> apply(Routine original, List<Stmt> body) {
    return Walk.any(body, Stmt.Copy.class::isInstance) && GrowthLimits.canSearch(body)
        ? new CopyCoalescing(original, body).coalesce(body)
        : body;
  }

  private List<Stmt> coalesce(List<Stmt> body) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : body) {
      if (!(statement instanceof Stmt.Copy copy && isWhole(copy) && redirect(copy, out))) {
        out.add(Rewrite.bodies(statement, this::coalesce));
      }
    }
    return out;
  }

  /** A caller always passes fresh cells for the result, so they have no other name. */
  private boolean isWhole(Stmt.Copy copy) {
    Storage target = copy.target().storage();
    Storage source = copy.source().storage();
    return source.kind() == Storage.Kind.LOCAL
        && (target.kind() == Storage.Kind.LOCAL || target.equals(result))
        && !target.equals(source)
        && FoldingBuilder.is(copy.size(), source.size())
        && Walk.operands(copy).stream().noneMatch(Speculation::canFail)
        && target.size() == source.size();
  }

  /** Makes the statements before the copy build in its target, if they can. */
  private boolean redirect(Stmt.Copy copy, List<Stmt> before) {
    Storage source = copy.source().storage();
    Storage target = copy.target().storage();
    int uses = mentions.getOrDefault(source, 0) - 1;
    int start = before.size();
    for (int found = 0; found < uses; ) {
      if (--start < 0) {
        return false;
      }
      List<Storage> named = new ArrayList<>();
      Walk.storages(before.subList(start, start + 1), named::add);
      if (named.contains(target)) {
        return false;
      }
      found += Collections.frequency(named, source);
    }
    List<Stmt> building = before.subList(start, before.size());
    // A library's list is laid over the last one that those cells held.
    if (!ControlFlow.exits(building).isEmpty()
        || Walk.any(
            building,
            each -> each instanceof Stmt.LibraryCall && Walk.storagesOf(each).contains(source))) {
      return false;
    }
    ExprMapper renaming =
        new ExprMapper() {
          @Override
          public Place place(Place place) {
            Storage storage = place.storage().equals(source) ? target : place.storage();
            return new Place(storage, expr(place.offset()));
          }
        };
    building.replaceAll(renaming::statement);
    mentions.merge(target, uses - 1, Integer::sum);
    return true;
  }
}
