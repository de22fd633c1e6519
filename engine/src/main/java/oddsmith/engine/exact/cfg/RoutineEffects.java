package oddsmith.engine.exact.cfg;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import org.jspecify.annotations.Nullable;

/**
 * Interprocedural side-effect analysis: what each routine calls, rolls, reads and writes, through
 * its callees too.
 */
public final class RoutineEffects {
  /** What one routine's own statements do. */
  private static final class Facts {
    private final Set<Routine> callees = new LinkedHashSet<>();
    private final Set<Storage> state = new LinkedHashSet<>();
    private final Set<Storage> changed = new HashSet<>();
    private boolean rolls;
    private boolean chooses;
    private @Nullable Stmt onlySampled;
  }

  private final Budget budget;
  private final Map<Routine, Facts> own = new HashMap<>();
  private final Map<Routine, Facts> overall = new HashMap<>();
  private final Map<Routine, DefUse> defUses = new HashMap<>();
  private final Map<Routine, Routine> components = new HashMap<>();
  private final Map<Integer, Storage> reportRecords = new HashMap<>();

  private final Map<Integer, Integer> reportStatements = new HashMap<>();
  private final Routine entry;

  /** Analyses a routine that is played once, and all that it calls. */
  public RoutineEffects(Routine entry, Budget budget) {
    this.entry = entry;
    this.budget = budget;
  }

  /** A statement within reach that only the sampler can play. */
  public @Nullable Stmt onlySampled() {
    return overall(entry).onlySampled;
  }

  /** Whether it, or anything that it calls, rolls dice. */
  public boolean rolls(Routine routine) {
    return overall(routine).rolls;
  }

  /** Whether a report plainly can't be made twice with one key. */
  boolean neverRepeats(Stmt.ReportValue report) {
    return reportStatements.getOrDefault(report.report().index(), 0) == 1
        && defUse(entry).hasNewKeyEachTime(report);
  }

  /** Whether a routine, or one that it calls, puts a choice to a player. */
  public boolean chooses(Routine routine) {
    return overall(routine).chooses;
  }

  /** The same of one statement, apart from those inside it. */
  boolean chooses(Stmt statement) {
    return statement instanceof Stmt.Choose
        || (statement instanceof Stmt.Call call && chooses(call.routine()));
  }

  public boolean isRecursive(Routine routine) {
    return overall(routine).callees.contains(routine);
  }

  /** The representative of the routine's strongly connected component in the call graph. */
  public Routine component(Routine routine) {
    if (!components.containsKey(routine)) {
      for (Routine other : overall(routine).callees) {
        if (overall(other).callees.contains(routine)) {
          components.put(other, routine);
        }
      }
    }
    return components.getOrDefault(routine, routine);
  }

  /**
   * Whether a call is answered from the routine's summary instead of being inlined. A routine that
   * works on the caller's cells is inlined, so that the caller's states merge within it. So is one
   * that chooses, since the best option depends on the caller.
   */
  boolean isSummarised(Routine routine) {
    return isRecursive(routine)
        || (overall(routine).rolls && !chooses(routine) && shared(routine).isEmpty());
  }

  /** The cells that a routine has in common with its caller: its storage parameters, then state. */
  public List<Storage> shared(Routine routine) {
    List<Storage> shared = new ArrayList<>(routine.storageParameters());
    shared.addAll(overall(routine).state);
    return shared;
  }

  boolean mayChange(Routine routine, Storage shared) {
    return shared.kind() == Storage.Kind.REFERENCE || overall(routine).changed.contains(shared);
  }

  /** The piece of state that remembers what has been reported. */
  Storage recordOf(Report report) {
    return reportRecords.computeIfAbsent(
        report.index(), index -> new Storage("", Storage.Kind.STATE, 1));
  }

  DefUse defUse(Routine routine) {
    return defUses.computeIfAbsent(routine, key -> new DefUse(key, this::chooses));
  }

  /** Visits the statements that can be played outside a trace, outermost first. */
  static void played(List<Stmt> body, Consumer<Stmt> visitor) {
    for (Stmt statement : body) {
      if (statement instanceof Stmt.If s && s.condition() instanceof Expr.Const fixed) {
        played(fixed.value() != 0 ? s.then() : s.otherwise(), visitor);
      } else if (!(statement instanceof Stmt.Traced)) {
        visitor.accept(statement);
        for (List<Stmt> nested : Walk.bodies(statement)) {
          played(nested, visitor);
        }
      }
    }
  }

  private Facts overall(Routine routine) {
    Facts all = overall.get(routine);
    if (all != null) {
      return all;
    }
    all = new Facts();
    Deque<Routine> waiting = new ArrayDeque<>(List.of(routine));
    while (!waiting.isEmpty()) {
      Facts facts = own.computeIfAbsent(waiting.remove(), this::survey);
      budget.spend(20L * (1 + facts.state.size() + facts.callees.size()));
      all.state.addAll(facts.state);
      all.changed.addAll(facts.changed);
      all.rolls |= facts.rolls;
      all.chooses |= facts.chooses;
      all.onlySampled = all.onlySampled != null ? all.onlySampled : facts.onlySampled;
      for (Routine callee : facts.callees) {
        if (all.callees.add(callee)) {
          waiting.add(callee);
        }
      }
    }
    budget.hold(60L * (all.callees.size() + 2L * all.state.size()));
    overall.put(routine, all);
    return all;
  }

  private Facts survey(Routine routine) {
    Facts facts = new Facts();
    played(routine.body(), statement -> survey(statement, facts));
    facts.state.removeIf(storage -> storage.kind() != Storage.Kind.STATE);
    facts.changed.retainAll(facts.state);
    return facts;
  }

  private void survey(Stmt statement, Facts facts) {
    facts.state.addAll(Walk.storagesOf(statement));
    Effects effects = Effects.of(statement);
    facts.rolls |= effects.rolls();
    effects.writes().forEach(place -> facts.changed.add(place.storage()));
    if (statement instanceof Stmt.Choose) {
      facts.chooses = true;
    } else if (effects.samplerOnly() && facts.onlySampled == null) {
      facts.onlySampled = statement;
    }
    facts.callees.addAll(effects.callees());
    if (statement instanceof Stmt.Solve solve) {
      facts.callees.add(solve.routine());
    } else if (statement instanceof Stmt.ReportValue report) {
      reportStatements.merge(report.report().index(), 1, Integer::sum);
      facts.state.add(recordOf(report.report()));
      facts.changed.add(recordOf(report.report()));
    }
  }
}
