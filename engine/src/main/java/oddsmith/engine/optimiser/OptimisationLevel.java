package oddsmith.engine.optimiser;

/** How far the {@link Optimiser} goes. All levels play the same trials. */
public enum OptimisationLevel {
  /** Leaves all but tiny routines as calls, so that a profile can tell them apart. */
  FOR_PROFILING,
  /** Right whatever numbers a trial meets. */
  GENERAL,
  /** Right while the cells hold {@link oddsmith.engine.ir.SmallIntegers}. */
  SPECULATIVE
}
