package oddsmith.engine.ir;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Side-effect (MOD) analysis: the storage that some statements may write, through calls too. */
public final class WriteSet {
  private final Set<Storage> storages = new HashSet<>();

  /** Set where a callee isn't known yet, as in recursion. */
  private boolean anyState;

  private boolean someState;
  private boolean byReference;

  /** Looks through statements, given what is known of the routines that they call. */
  public static WriteSet of(List<Stmt> body, Map<Routine, WriteSet> known) {
    WriteSet writes = new WriteSet();
    Walk.statements(body, statement -> writes.add(statement, known));
    return writes;
  }

  /** Whether the cells of this storage may change, under its own name or another. */
  public boolean mayChange(Storage storage) {
    return switch (storage.kind()) {
      case CONSTANT, SETTING, BORROWED -> false;
      case LOCAL -> storages.contains(storage);
      case STATE -> anyState || storages.contains(storage) || byReference;
      case REFERENCE -> anyState || someState || byReference;
    };
  }

  public void add(Storage storage) {
    storages.add(storage);
    someState |= storage.kind() == Storage.Kind.STATE;
    byReference |= storage.kind() == Storage.Kind.REFERENCE;
  }

  /** For a call of a routine that isn't known. */
  public void addAllState() {
    anyState = true;
  }

  public boolean hasAllState() {
    return anyState;
  }

  public boolean hasReference() {
    return byReference;
  }

  private void add(Stmt statement, Map<Routine, WriteSet> known) {
    Effects effects = Effects.of(statement);
    for (Place place : effects.writes()) {
      add(place.storage());
    }
    for (Routine routine : effects.callees()) {
      WriteSet callee = known.get(routine);
      anyState |= callee == null || callee.anyState;
      if (callee != null) {
        for (Storage storage : callee.storages) {
          if (storage.kind() == Storage.Kind.STATE) {
            add(storage);
          }
        }
      }
    }
  }
}
