package oddsmith.engine.optimiser;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.RecursiveRoutines;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;

/**
 * The pass manager. It takes each routine, callees first, through two rounds of the {@link
 * Simplifier}, with the passes that gain from inlining in between. It also decides what is inlined,
 * and which routines are cloned for their constant arguments (Cooper, Hall and Kennedy, "A
 * Methodology for Procedure Cloning", 1993).
 */
public final class Optimiser {
  /** A call whose arguments are all constants folds to much less. */
  private static final int TINY_ONCE_FOLDED = 700;

  final OptimisationLevel level;
  final GrowthLimits limits;
  final RoutineTabulator routineTabulator = new RoutineTabulator();
  final CopyElision copyElision = new CopyElision();
  final DiceTabulator diceTabulator = new DiceTabulator();

  /** The loops that have proved too long to unroll. */
  final Set<Stmt> keptLoops = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Map<Routine, Dependences> dependences = new HashMap<>();
  private final Set<Routine> recursive;
  private final Map<Routine, Routine> optimised = new HashMap<>();
  private final Map<Routine, Routine> originals = new HashMap<>();
  private final Map<Routine, Integer> sizes = new HashMap<>();
  private final Map<Routine, Set<Local>> variables = new HashMap<>();
  private final Map<List<Object>, Routine> specialised = new HashMap<>();
  private int roomToSpecialise;

  private Optimiser(List<Routine> routines, OptimisationLevel level) {
    this.level = level;
    recursive = RecursiveRoutines.among(routines);
    int size = 0;
    for (Routine routine : routines) {
      size += sizeWithoutTraces(routine.body());
      optimised.put(routine, newVersion(routine));
      copyElision.analyse(routine);
    }
    limits =
        level == OptimisationLevel.FOR_PROFILING
            ? GrowthLimits.LEAST
            : GrowthLimits.forProgram(size);
    roomToSpecialise = limits.clones();
  }

  /** An entry that plays the same trials. The original is left as it is. */
  public static Routine optimise(Routine entry, OptimisationLevel level) {
    List<Routine> routines = ControlFlow.reachableFrom(entry);
    Optimiser optimiser = new Optimiser(routines, level);
    routines.forEach(
        routine ->
            optimiser.define(
                optimiser.versionOf(routine), ConstantArguments.NOTHING, routine.equals(entry)));
    return optimiser.versionOf(entry);
  }

  private Routine versionOf(Routine routine) {
    return Objects.requireNonNull(optimised.get(routine));
  }

  /**
   * The routine to call: where there is room, a clone that is specialised to the constant
   * arguments.
   */
  Routine versionOf(Routine routine, ConstantArguments constants) {
    Routine general = versionOf(routine);
    int size = sizes.getOrDefault(general, Integer.MAX_VALUE);
    if (constants.isEmpty() || size <= GrowthLimits.TINY || recursive.contains(routine)) {
      return general;
    }
    Routine version = specialised.get(List.of(routine, constants));
    if (version == null && size <= roomToSpecialise) {
      roomToSpecialise -= size;
      version = newVersion(routine);
      specialised.put(List.of(routine, constants), version);
      define(version, constants, false);
    }
    return version == null ? general : version;
  }

  /** The unoptimised routine, given either it or an optimised version. */
  Routine originalOf(Routine routine) {
    return originals.getOrDefault(routine, routine);
  }

  Substitution namesFor(Routine routine) {
    return new Substitution(routine, variables.computeIfAbsent(routine, Mutability::variablesOf));
  }

  /** The range of the version's result, if it has been optimised yet. */
  Range resultOf(Routine version) {
    Local result = version.result();
    return result != null && sizes.containsKey(version) ? result.range() : Range.ALL;
  }

  /**
   * The size that inlining the version would add, or the largest int if it shouldn't be inlined.
   */
  int inlinedSize(Routine version, boolean allKnown) {
    int size = sizes.getOrDefault(version, Integer.MAX_VALUE);
    boolean worthIt = size <= limits.longestInlined() || (allKnown && size <= TINY_ONCE_FOLDED);
    return worthIt && !recursive.contains(originalOf(version)) ? size : Integer.MAX_VALUE;
  }

  private Routine newVersion(Routine routine) {
    Routine version =
        new Routine(
            routine.name(), routine.span(), routine.parameters(), routine.storageParameters());
    originals.put(version, routine);
    return version;
  }

  private void define(Routine version, ConstantArguments constants, boolean isEntry) {
    new Simplifier(this, originalOf(version), false).simplifyInto(version, constants);
    boolean wholeTrial = isEntry && version.callees().isEmpty();
    rewrite(version, CopyCoalescing.apply(originalOf(version), version.body()));
    rewrite(version, InvariantHoisting.apply(version, dependences));
    rewrite(version, ScalarReplacement.promote(version.body(), wholeTrial));
    rewrite(version, LoadElimination.apply(version, dependences));
    // Range analysis follows variables but not cells, so a second round folds more.
    new Simplifier(this, version, true).simplifyInto(version, ConstantArguments.NOTHING);
    rewrite(version, ForwardSubstitution.apply(version));
    sizes.put(version, CodeSize.of(version.body()));
    dependences.put(version, Dependences.of(version.body(), dependences).seenFromOutside());
  }

  private static void rewrite(Routine version, List<Stmt> body) {
    version.define(body, version.result());
  }

  static int sizeWithoutTraces(List<Stmt> body) {
    int size = 0;
    for (Stmt statement : body) {
      if (!(statement instanceof Stmt.Traced)) {
        size += CodeSize.ofItself(statement);
        for (List<Stmt> nested : Walk.bodies(statement)) {
          size += sizeWithoutTraces(nested);
        }
      }
    }
    return size;
  }
}
