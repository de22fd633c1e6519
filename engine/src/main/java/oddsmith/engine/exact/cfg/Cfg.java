package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import org.jspecify.annotations.Nullable;

/**
 * A routine's control-flow graph, as a list of instructions over numbered cells, with the cells
 * that are live before each.
 */
public final class Cfg {
  /**
   * A run of instructions with a single exit, after the last of them.
   *
   * @param touched the cells that it may read or write
   */
  public record Section(int from, int to, BitSet touched, BitSet written, boolean loops) {}

  private final Routine routine;
  private final boolean recursive;
  private final Budget budget;
  private final CellAllocator frame;
  private final Instruction[] instructions;
  private final BitSet[] live;
  private int[] memory;
  private final int[] inputs;
  private final int[] blanks;
  private final int[] outputs;
  private final int sharedOutputs;
  private final @Nullable Section[] sections;
  private final CfgOptions options;
  private @Nullable List<ListRegion> regions;

  /** The instructions that regions have taken the place of. */
  private final BitSet replaced = new BitSet();

  /**
   * Builds the graph.
   *
   * @param layout where each of {@link RoutineEffects#shared} starts among the shared cells, in
   *     which two may overlap; null for a scenario, whose state is its own
   */
  public Cfg(Routine routine, int @Nullable [] layout, CfgOptions options) {
    this.routine = routine;
    this.options = options;
    budget = options.budget();
    RoutineEffects routines = options.routines();
    recursive = routines.isRecursive(routine);
    frame = new CellAllocator(budget);
    routine.parameters().forEach(frame::cell);
    BitSet changed = layout == null ? new BitSet() : placeShared(layout, routines);
    int given = frame.size();
    sharedOutputs = changed.cardinality();
    Local result = routine.result();
    outputs =
        Arrays.copyOf(
            StateTable.columns(changed),
            sharedOutputs + (result != null ? 1 : 0) + (recursive ? 1 : 0));
    if (result != null) {
      outputs[sharedOutputs] = frame.cell(result);
    }
    if (recursive) {
      outputs[outputs.length - 1] = CellAllocator.UNKNOWN;
    }
    instructions = new CfgBuilder(routine, frame, options).cfg(routine.body());
    Liveness liveness = new Liveness(instructions, outputs, recursive, frame, budget);
    liveness.simplify(options.assumptions());
    live = liveness.cells();
    memory = frame.memory();
    BitSet atStart = (BitSet) live[0].clone();
    atStart.clear(CellAllocator.PARAMETERS, given);
    blanks = StateTable.columns(atStart);
    atStart.xor(live[0]);
    inputs = StateTable.columns(atStart);
    sections = new Section[instructions.length];
  }

  public Routine routine() {
    return routine;
  }

  /**
   * Puts in the regions of the lists that have proved too large, before the graph is first used.
   */
  public Cfg withCircuits() {
    Assumptions assumptions = options.assumptions();
    if (assumptions.hasCircuits()) {
      List<ListRegion> longestFirst = new ArrayList<>(regions());
      longestFirst.sort(Comparator.comparingInt(region -> region.from - region.to));
      for (ListRegion region : longestFirst) {
        if (assumptions.hasCircuits(region.list)
            && replaced.get(region.from, region.to).isEmpty()) {
          region.replaceIn(instructions, live, frame, options);
          replaced.set(region.from, region.to);
        }
      }
      memory = frame.memory();
    }
    return this;
  }

  /** Starts solving again with a circuit, if so many states at an instruction call for one. */
  public void noteStates(int step, double states) {
    if (options.assumptions().isCrowd(states)) {
      budget.spend(regions().size());
      for (ListRegion region : regions()) {
        if (region.holds(step) && replaced.nextClearBit(region.from) < region.to) {
          options.assumptions().tryCircuits(region.list);
        }
      }
    }
  }

  private List<ListRegion> regions() {
    if (regions == null) {
      regions =
          new RegionFinder(
                  instructions.clone(), live.clone(), frame.lists(), this::hasNoGates, budget)
              .regions();
    }
    return regions;
  }

  private boolean hasNoGates(Instruction step) {
    return step instanceof CallInstruction call
        ? !call.isPlain() || (recursive && options.routines().isRecursive(call.routine()))
        : step instanceof ChoiceInstruction;
  }

  public boolean isRecursive() {
    return recursive;
  }

  public Instruction[] instructions() {
    return instructions;
  }

  /** The cells that are live before an instruction, or at the end. They are not to be changed. */
  public BitSet live(int step) {
    return live[step];
  }

  /** The working memory, into which one state at a time is loaded. */
  public int[] memory() {
    return memory;
  }

  /** The parameters and shared cells that the outcome depends on. */
  public int[] inputs() {
    return inputs;
  }

  /** The other cells that are live at the start. They start as zero. */
  public int[] blanks() {
    return blanks;
  }

  /**
   * The shared cells that it may change, any result, and if it is recursive {@link
   * CellAllocator#UNKNOWN}.
   */
  public int[] outputs() {
    return outputs;
  }

  public int sharedOutputCount() {
    return sharedOutputs;
  }

  /** The smallest section around an instruction. A recursive routine is all one section. */
  public Section sectionAt(int step) {
    Section section = sections[step];
    if (section == null) {
      section = findSection(step);
      sections[step] = section;
    }
    return section;
  }

  /** Where a cell of a scenario's graph comes from. */
  public CellOrigin origin(int cell) {
    return frame.origin(cell);
  }

  /** What the designer calls a cell, or nothing. */
  public String name(int cell) {
    return frame.name(cell);
  }

  /**
   * The live cells at a loop's header that can affect which way it goes. A loop with no dice is
   * taken together with any such loops around it.
   */
  public BitSet controlCells(int head) {
    int outermost = head;
    for (int i = head - 1; i >= 0; i--) {
      if (instructions[i] instanceof LoopHeader outer && outer.isDiceFree() && outer.end() > head) {
        outermost = i;
      }
    }
    budget.spend(head + frame.size() / 32);
    BitSet cells = (BitSet) live[head].clone();
    cells.and(((LoopHeader) instructions[outermost]).controlCells(instructions, outermost, budget));
    return cells;
  }

  private BitSet placeShared(int[] layout, RoutineEffects routines) {
    List<Storage> shared = routines.shared(routine);
    int size = 0;
    for (int i = 0; i < layout.length; i++) {
      size = Math.max(size, layout[i] + shared.get(i).size());
    }
    int first = frame.reserve(size);
    BitSet changed = new BitSet();
    for (int i = 0; i < layout.length; i++) {
      Storage storage = shared.get(i);
      frame.place(storage, first + layout[i]);
      if (routines.mayChange(routine, storage)) {
        changed.set(first + layout[i], first + layout[i] + storage.size());
      }
    }
    return changed;
  }

  private Section findSection(int start) {
    int from = recursive ? 0 : start;
    int to = recursive ? instructions.length : start + 1;
    for (int i = from; i < to; i++) {
      budget.spend(20);
      if (instructions[i] instanceof LoopHeader head) {
        to = Math.max(to, head.end());
      }
      for (int next : instructions[i].successors(i)) {
        to = Math.max(to, next);
        if (next < from) {
          from = next;
          i = from - 1;
        }
      }
    }
    budget.spend(to - from, 10 + frame.size() / 32);
    BitSet touched = new BitSet();
    BitSet written = new BitSet();
    boolean loops = false;
    for (int i = from; i < to; i++) {
      touched.or(instructions[i].reads);
      written.or(instructions[i].writes);
      loops |= instructions[i] instanceof LoopHeader;
    }
    if (recursive) {
      // Another call may use the memory meanwhile, so every state carries all its cells.
      written.or(live[0]);
    }
    touched.or(written);
    return new Section(from, to, touched, written, loops);
  }
}
