package oddsmith.engine.exact.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import org.jspecify.annotations.Nullable;

/**
 * A routine as steps over numbered cells. It knows which cells still matter at each step, and where
 * it divides into sections that every state passes through in turn.
 */
public final class Plan {
  /**
   * Steps that are entered only at the first, and left only after the last.
   *
   * @param touched the cells that it may read or write
   */
  public record Section(int from, int to, BitSet touched, BitSet written, boolean loops) {}

  private final Routine routine;
  private final boolean recursive;
  private final Budget budget;
  private final Frame frame;
  private final Step[] steps;
  private final BitSet[] live;
  private final int[] memory;
  private final int[] inputs;
  private final int[] blanks;
  private final int[] outputs;
  private final int sharedOutputs;
  private final List<Section> sections;

  /**
   * Makes the plan.
   *
   * @param layout where each of {@link Routines#shared} starts among the shared cells, in which two
   *     may overlap; null for a scenario, whose state is its own
   */
  public Plan(
      Routine routine,
      int @Nullable [] layout,
      Routines routines,
      Cautions cautions,
      Budget budget) {
    this.routine = routine;
    this.budget = budget;
    recursive = routines.isRecursive(routine);
    frame = new Frame(budget);
    routine.parameters().forEach(frame::cell);
    BitSet changed = layout == null ? new BitSet() : placeShared(layout, routines);
    int given = frame.size();
    List<Integer> results = new ArrayList<>(changed.stream().boxed().toList());
    sharedOutputs = results.size();
    if (routine.result() != null) {
      results.add(frame.cell(routine.result()));
    }
    if (recursive) {
      results.add(Frame.UNKNOWN);
    }
    outputs = results.stream().mapToInt(Integer::intValue).toArray();
    steps = new Planner(routine, frame, routines, cautions, budget).plan(routine.body());
    live = new BitSet[steps.length + 1];
    findLiveCells();
    simplify(cautions);
    memory = frame.memory();
    inputs = live[0].stream().filter(cell -> cell >= Frame.PARAMETERS && cell < given).toArray();
    blanks = live[0].stream().filter(cell -> cell < Frame.PARAMETERS || cell >= given).toArray();
    sections = findSections();
  }

  public Routine routine() {
    return routine;
  }

  public boolean isRecursive() {
    return recursive;
  }

  public Step[] steps() {
    return steps;
  }

  /** The cells that matter before a step, or at the end. They are not to be changed. */
  public BitSet live(int step) {
    return live[step];
  }

  /** Where its states are worked on, one at a time. */
  public int[] memory() {
    return memory;
  }

  /** The parameters and shared cells that the outcome depends on. */
  public int[] inputs() {
    return inputs;
  }

  /** The other cells that matter at the start. They start as zero. */
  public int[] blanks() {
    return blanks;
  }

  /**
   * The shared cells that it may change, any result, and if it is recursive {@link Frame#UNKNOWN}.
   */
  public int[] outputs() {
    return outputs;
  }

  public int sharedOutputCount() {
    return sharedOutputs;
  }

  public List<Section> sections() {
    return sections;
  }

  /** What the designer calls a cell, or nothing. */
  public String name(int cell) {
    return frame.name(cell);
  }

  /**
   * The cells at a loop's head that can change which way it goes. A quiet loop is taken together
   * with the quiet loops around it.
   */
  public BitSet course(int head) {
    int outermost = head;
    for (int i = head - 1; i >= 0; i--) {
      if (steps[i] instanceof LoopHead outer && outer.isQuiet() && outer.end() > head) {
        outermost = i;
      }
    }
    budget.spend(head + frame.size() / 32);
    BitSet cells = (BitSet) live[head].clone();
    cells.and(((LoopHead) steps[outermost]).course(steps, outermost, budget));
    return cells;
  }

  private BitSet placeShared(int[] layout, Routines routines) {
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

  private void findLiveCells() {
    BitSet constants = frame.constantCells();
    Arrays.fill(live, new BitSet());
    live[steps.length] = new BitSet();
    Arrays.stream(outputs).forEach(live[steps.length]::set);
    boolean again = true;
    while (again) {
      budget.spend(steps.length, 60 + frame.size() / 16);
      again = false;
      for (int i = steps.length - 1; i >= 0; i--) {
        BitSet cells = liveAfter(i);
        steps[i].liveBefore(cells);
        cells.andNot(constants);
        cells.set(Frame.UNKNOWN, recursive);
        again |= steps[i] instanceof LoopHead && !cells.equals(live[i]);
        live[i] = cells;
      }
    }
  }

  private BitSet liveAfter(int step) {
    BitSet cells = new BitSet();
    for (int next : steps[step].successors(step)) {
      cells.or(live[next]);
    }
    return cells;
  }

  private void simplify(Cautions cautions) {
    BitSet tallies = new BitSet();
    for (int i = 0; i < steps.length; i++) {
      if (steps[i] instanceof Plain.Write write && write.isDroppedTally(live[i + 1])) {
        tallies.or(write.writes);
      }
    }
    for (int i = 0; i < steps.length; i++) {
      if (steps[i] instanceof Plain.Write write) {
        write.watchFor(tallies, cautions);
      }
      steps[i] = steps[i].simplified(live[i + 1]);
    }
  }

  private List<Section> findSections() {
    List<Section> found = new ArrayList<>();
    int from = 0;
    int reach = recursive ? steps.length : 0;
    for (int i = 0; i < steps.length; i++) {
      for (int next : steps[i].successors(i)) {
        reach = Math.max(reach, next);
      }
      if (steps[i] instanceof LoopHead head) {
        reach = Math.max(reach, head.end());
      }
      if (reach <= i + 1) {
        addSection(from, i + 1, found);
        from = i + 1;
      }
    }
    return found;
  }

  private void addSection(int from, int to, List<Section> found) {
    if (to == from + 1
        && (steps[from] instanceof Plain.Nothing || steps[from] instanceof Plain.Jump)) {
      return;
    }
    BitSet touched = new BitSet();
    BitSet written = new BitSet();
    boolean loops = false;
    for (int i = from; i < to; i++) {
      touched.or(steps[i].reads);
      written.or(steps[i].writes);
      loops |= steps[i] instanceof LoopHead;
    }
    if (recursive) {
      // Another call may use the memory meanwhile, so every state carries all its cells.
      written.or(live[0]);
    }
    touched.or(written);
    found.add(new Section(from, to, touched, written, loops));
  }
}
