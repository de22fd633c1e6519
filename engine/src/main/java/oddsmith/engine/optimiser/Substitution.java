package oddsmith.engine.optimiser;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.source.Span;

/** What the variables, storages, hands and labels of a routine become in one copy of its body. */
final class Substitution {
  /**
   * Each copy gets storage of its own up to this size, so that later passes can treat the copies
   * apart. Larger storage is shared, to save memory.
   */
  private static final int MOST_CELLS_RENAMED = 128;

  private final Map<Local, Expr> locals = new HashMap<>();
  private final Map<Storage, Place> places = new HashMap<>();
  private final Map<Hand, Hand> hands = new HashMap<>();
  private final Map<Label, Label> labels = new HashMap<>();
  private final Set<Local> variables;
  private final Span span;

  /** The variables are those of {@link Mutability#variablesOf}. */
  Substitution(Routine routine, Set<Local> variables) {
    this.span = routine.span();
    this.variables = variables;
  }

  /** Whether it can't change while it is in use, so that each copy of its definition is new. */
  boolean isAssignedOnce(Local original) {
    return !variables.contains(original);
  }

  void bind(Local original, Expr replacement) {
    locals.put(original, replacement);
  }

  void bind(Storage parameter, Place place) {
    places.put(parameter, place);
  }

  Expr read(Local original) {
    return locals.computeIfAbsent(original, key -> new Local(key.name(), key.range()));
  }

  /** The variable that a statement of the copy sets. */
  Local written(Local original) {
    return (Local) read(original);
  }

  /** A place, given its offset in the copy. */
  Place place(Storage storage, Expr offset) {
    if (storage.kind() == Storage.Kind.LOCAL && storage.size() <= MOST_CELLS_RENAMED) {
      places.computeIfAbsent(
          storage, key -> Place.startOf(new Storage(key.name(), key.kind(), key.size())));
    }
    Place actual = places.get(storage);
    return actual == null ? new Place(storage, offset) : FoldingBuilder.after(actual, offset, span);
  }

  Hand hand(Hand original) {
    return hands.computeIfAbsent(original, key -> new Hand(key.stream()));
  }

  /** The label of a new copy of a block. */
  Label open(Label original) {
    labels.put(original, new Label());
    return label(original);
  }

  Label label(Label original) {
    return Objects.requireNonNull(labels.get(original));
  }
}
