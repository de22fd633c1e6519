package oddsmith.engine.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a program in which a seat could look ahead through a shuffled list: one that is shuffled
 * before a {@link Stmt.Choose} and read after it.
 *
 * <p>It is a forward taint analysis by whole storages, with a summary for each routine in each
 * state. Taint follows a copy of the whole list. One item that is taken out counts as seen.
 */
public final class ShuffleLeaks {
  /**
   * A call of {@code shuffle}.
   *
   * @param span that of its loop
   */
  public record Shuffle(String name, Place place, int cells, Span span) {}

  /** Of a storage: the shuffle that ordered it, and a choice made since, if there was one. */
  private record Taint(Shuffle shuffle, @Nullable Span choice) {}

  /** A call: what its storage parameters stand for, and the taints as it begins. */
  private record Context(Routine routine, List<Storage> passed, Map<Storage, Taint> taints) {}

  private final Map<Span, Shuffle> shuffles = new HashMap<>();
  private final Map<Context, Map<Storage, Taint>> summaries = new HashMap<>();
  private final Set<Context> visited = new HashSet<>();
  private boolean grew;

  private ShuffleLeaks(List<Shuffle> all) {
    all.forEach(shuffle -> shuffles.put(shuffle.span(), shuffle));
  }

  public static void refuse(Routine entry, List<Shuffle> shuffles) {
    if (shuffles.isEmpty()
        || ControlFlow.reachableFrom(entry).stream()
            .noneMatch(routine -> Walk.any(routine.body(), Stmt.Choose.class::isInstance))) {
      return;
    }
    ShuffleLeaks analysis = new ShuffleLeaks(shuffles);
    // A recursive call uses the summary so far, so go round until none grows.
    do {
      analysis.grew = false;
      analysis.visited.clear();
      analysis.summary(new Context(entry, List.of(), Map.of()));
    } while (analysis.grew);
  }

  /** The taints after a call, or null if it isn't known to return. */
  private @Nullable Map<Storage, Taint> summary(Context call) {
    if (visited.add(call)) {
      Map<Storage, Taint> after = new Activation(call).run(call.routine().body(), call.taints());
      if (after != null) {
        Map<Storage, Taint> lasting = new HashMap<>(after);
        lasting
            .keySet()
            .removeIf(
                one ->
                    one.kind() == Storage.Kind.LOCAL
                        && !call.taints().containsKey(one)
                        && !call.passed().contains(one));
        Map<Storage, Taint> joined = Objects.requireNonNull(join(summaries.get(call), lasting));
        grew |= !joined.equals(summaries.put(call, joined));
      }
    }
    return summaries.get(call);
  }

  /** Null stands for a point that isn't reached. */
  private static @Nullable Map<Storage, Taint> join(
      @Nullable Map<Storage, Taint> one, @Nullable Map<Storage, Taint> other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    Map<Storage, Taint> both = new HashMap<>(one);
    other.forEach(
        (storage, taint) ->
            both.merge(storage, taint, (a, b) -> a.choice() == null && b.choice() != null ? b : a));
    return both;
  }

  private static DiagnosticException leak(Shuffle shuffle, Span choice) {
    return new DiagnosticException(
        Diagnostic.error(
                shuffle.span(),
                "a player who looks ahead would see the order of `"
                    + shuffle.name()
                    + "`, which is still to be read")
            .see(choice, "when making this choice")
            .help("leave it unshuffled, and take each item with `" + shuffle.name() + ".draw()`")
            .help(
                "or if everyone may see the order, write `"
                    + shuffle.name()
                    + ".shuffle_face_up()`"));
  }

  private final class Activation {
    private final Map<Storage, Storage> aliases = new HashMap<>();
    private final Map<Label, Map<Storage, Taint>> exits = new HashMap<>();

    Activation(Context call) {
      for (int i = 0; i < call.passed().size(); i++) {
        aliases.put(call.routine().storageParameters().get(i), call.passed().get(i));
      }
    }

    private Storage rootOf(Storage storage) {
      return aliases.getOrDefault(storage, storage);
    }

    @Nullable Map<Storage, Taint> run(List<Stmt> body, Map<Storage, Taint> before) {
      Map<Storage, Taint> taints = before;
      for (int i = 0; i < body.size() && taints != null; i++) {
        taints = step(body.get(i), taints);
      }
      return taints;
    }

    private @Nullable Map<Storage, Taint> step(Stmt statement, Map<Storage, Taint> taints) {
      if (statement instanceof Stmt.Traced) {
        return taints;
      } else if (statement instanceof Stmt.For loop && shuffles.containsKey(loop.span())) {
        Shuffle shuffle = Objects.requireNonNull(shuffles.get(loop.span()));
        return written(shuffle.place(), shuffle.cells(), new Taint(shuffle, null), taints);
      } else if (statement instanceof Stmt.Clear clear) {
        // Clearing a list takes only the cells in use, but leaves nothing.
        Storage storage = clear.target().storage();
        boolean emptied =
            storage.type() instanceof Type.ListType
                && FoldingBuilder.is(clear.target().offset(), 0);
        return written(
            clear.target(), emptied ? storage.size() : cells(clear.size()), null, taints);
      }
      requireUnseen(statement, taints);
      if (statement instanceof Stmt.Copy copy) {
        Taint from = taints.get(rootOf(copy.source().storage()));
        boolean whole =
            from != null
                && (!(copy.size() instanceof Expr.Const size)
                    || size.value() >= from.shuffle().cells());
        return written(copy.target(), cells(copy.size()), whole ? from : null, taints);
      } else if (statement instanceof Stmt.Choose choice) {
        Map<Storage, Taint> after = new HashMap<>(taints);
        after.replaceAll(
            (storage, taint) ->
                taint.choice() == null ? new Taint(taint.shuffle(), choice.span()) : taint);
        return after;
      } else if (statement instanceof Stmt.Call call) {
        List<Storage> passed =
            call.places().stream().map(place -> rootOf(place.storage())).toList();
        return summary(new Context(call.routine(), passed, taints));
      }
      return control(statement, taints);
    }

    private @Nullable Map<Storage, Taint> control(Stmt statement, Map<Storage, Taint> taints) {
      List<List<Stmt>> bodies = Walk.bodies(statement);
      if (statement instanceof Stmt.Fail) {
        return null;
      } else if (statement instanceof Stmt.Break leave) {
        exits.merge(leave.label(), taints, ShuffleLeaks::join);
        return null;
      } else if (statement instanceof Stmt.Block block) {
        return join(run(block.body(), taints), exits.remove(block.label()));
      } else if (Effects.of(statement).repeats()) {
        Map<Storage, Taint> head = taints;
        Map<Storage, Taint> before;
        do {
          before = head;
          head = Objects.requireNonNull(join(before, run(bodies.get(0), before)));
        } while (!head.equals(before));
        return statement instanceof Stmt.Loop ? null : head;
      }
      Map<Storage, Taint> after = bodies.isEmpty() ? taints : null;
      for (List<Stmt> body : bodies) {
        after = join(after, run(body, taints));
      }
      return after;
    }

    private void requireUnseen(Stmt statement, Map<Storage, Taint> taints) {
      List<Storage> read = new ArrayList<>(Walk.storagesOf(statement));
      // A callee's reads are found when it is followed.
      (statement instanceof Stmt.Call call ? call.places() : Effects.of(statement).writes())
          .forEach(place -> read.remove(place.storage()));
      for (Storage storage : read) {
        Taint taint = taints.get(rootOf(storage));
        if (taint != null && taint.choice() != null) {
          throw leak(taint.shuffle(), taint.choice());
        }
      }
    }

    private int cells(Expr size) {
      return size instanceof Expr.Const known ? known.value() : 0;
    }

    /** Only a write of the whole storage takes away the taint that it had. */
    private Map<Storage, Taint> written(
        Place target, int cells, @Nullable Taint taint, Map<Storage, Taint> taints) {
      Storage root = rootOf(target.storage());
      Map<Storage, Taint> after = new HashMap<>(taints);
      if (cells == root.size()) {
        after.remove(root);
      }
      if (taint != null) {
        after.putIfAbsent(root, taint);
      }
      return after;
    }
  }
}
