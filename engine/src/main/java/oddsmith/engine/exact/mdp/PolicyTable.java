package oddsmith.engine.exact.mdp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.exact.cfg.CellOrigin;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;

/** Finds the node of a decision from what {@link PolicyKeys} shows. It is safe to share. */
final class PolicyTable {
  /**
   * One instruction of a choice. Its slots are cells of the choice's slate.
   *
   * @param contextSlots hold the context's values wherever the choice is this instruction
   * @param cells the key, as cells of the solver's memory
   * @param totalSlots for each channel, its accumulators
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Site(
      int[] contextSlots,
      int[] context,
      int[] cells,
      int[] keySlots,
      int[][] totalSlots,
      NodeTable nodes) {}

  /** A choice as it is written. The totals come last, since only a trace has use for them. */
  private static final class Choice {
    private final Stmt.Choose written;
    private final List<Integer> steps = new ArrayList<>();
    private final List<Site> sites = new ArrayList<>();
    private final List<CellOrigin> shown = new ArrayList<>();
    private final IdentityHashMap<Object, Map<Integer, Integer>> slots = new IdentityHashMap<>();
    private int keyCount;

    private Choice(Stmt.Choose written) {
      this.written = written;
    }

    private int slot(CellOrigin cell) {
      return slots
          .computeIfAbsent(cell.owner(), owner -> new HashMap<>())
          .computeIfAbsent(
              cell.offset(),
              offset -> {
                shown.add(cell);
                return slateSize() - 1;
              });
    }

    private int slateSize() {
      return PolicyKeys.LIST + PolicyKeys.listSize(written) + shown.size();
    }
  }

  private final StateSpace space;
  private final ChoosingRoutines choosing;
  private final List<Choice> choices = new ArrayList<>();
  private final Site[] siteAt;

  PolicyTable(StateSpace space, ChoosingRoutines choosing, Budget budget) {
    this.space = space;
    this.choosing = choosing;
    siteAt = new Site[space.cfg.instructions().length];
    IdentityHashMap<Stmt.Choose, Choice> byStatement = new IdentityHashMap<>();
    for (Stmt.Choose written : choosing.choices) {
      if (byStatement.putIfAbsent(written, new Choice(written)) == null) {
        choices.add(byStatement.get(written));
      }
    }
    for (int step = 0; step < siteAt.length; step++) {
      if (space.cfg.instructions()[step] instanceof ChoiceInstruction at && space.hasStop(step)) {
        Objects.requireNonNull(byStatement.get(at.written())).steps.add(step);
      }
    }
    for (Choice choice : choices) {
      for (int step : choice.steps) {
        contextSlots(choice, step);
        slots(choice, keyCells(step));
      }
      choice.keyCount = choice.shown.size();
      choice.steps.forEach(step -> addSite(choice, step, budget));
    }
    GameGraph graph = space.graph;
    for (int node = 0; node < graph.expanded(); node++) {
      if (graph.isDecision(node)) {
        Site site = siteAt[space.load(node)];
        site.nodes().setNode(site.nodes().intern(space.memory, site.cells()), node);
      }
    }
  }

  private List<ChoiceInstruction.Context> contextAt(int step) {
    return ((ChoiceInstruction) space.cfg.instructions()[step]).context();
  }

  private int[] contextSlots(Choice choice, int step) {
    return contextAt(step).stream()
        .mapToInt(each -> choice.slot(new CellOrigin(each.owner(), 0)))
        .toArray();
  }

  /** The rest of the state is a record of reports, which makes no option better or worse. */
  int[] keyCells(int step) {
    return Arrays.stream(space.stop(step).columns())
        .filter(cell -> cell < space.cfg.memory().length)
        .filter(cell -> choosing.isVisible(space.cfg.origin(cell)))
        .toArray();
  }

  private int[] slots(Choice choice, int[] cells) {
    return Arrays.stream(cells).map(cell -> choice.slot(space.cfg.origin(cell))).toArray();
  }

  private void addSite(Choice choice, int step, Budget budget) {
    int[] cells = keyCells(step);
    siteAt[step] =
        new Site(
            contextSlots(choice, step),
            contextAt(step).stream().mapToInt(ChoiceInstruction.Context::value).toArray(),
            cells,
            slots(choice, cells),
            Arrays.stream(space.stop(step).paid())
                .map(paid -> slots(choice, paid))
                .toArray(int[][]::new),
            new NodeTable(budget));
    choice.sites.add(siteAt[step]);
  }

  /** The scenario, with slates. */
  Routine entry(boolean withTotals) {
    IdentityHashMap<Stmt.Choose, PolicyKeys.Slate> slates = new IdentityHashMap<>();
    for (Choice choice : choices) {
      List<CellOrigin> shown = withTotals ? choice.shown : choice.shown.subList(0, choice.keyCount);
      slates.put(choice.written, new PolicyKeys.Slate(slates.size(), shown));
    }
    return PolicyKeys.show(choosing.entry, choosing.routines, slates);
  }

  int slateSize(int choice, boolean withTotals) {
    Choice found = choices.get(choice);
    return found.slateSize() - (withTotals ? 0 : found.shown.size() - found.keyCount);
  }

  int largestSlate() {
    return choices.stream().mapToInt(Choice::slateSize).max().orElse(0);
  }

  /** The node that a slate shows, or {@link GameGraph#END} if it wasn't explored. */
  int find(int[] slate) {
    List<Site> sites = choices.get(slate[0]).sites;
    // The unrolled turns of a loop come before the rest of it, whose context says less.
    for (int i = 0; i < sites.size(); i++) {
      Site site = sites.get(i);
      if (isAt(site, slate)) {
        int row = site.nodes().find(slate, site.keySlots());
        return row < 0 ? GameGraph.END : site.nodes().node(row);
      }
    }
    return GameGraph.END;
  }

  private static boolean isAt(Site site, int[] slate) {
    for (int i = 0; i < site.context().length; i++) {
      if (slate[site.contextSlots()[i]] != site.context()[i]) {
        return false;
      }
    }
    return true;
  }

  /** What the accumulators on a node's slate have added to a channel's figure so far. */
  long total(int node, int channel, int[] slate) {
    int step = space.graph.step(node);
    int[] slots = siteAt[step].totalSlots()[channel];
    long total = 0;
    for (int i = 0; i < slots.length; i++) {
      total += space.stop(step).weights()[channel][i] * slate[slots[i]];
    }
    return total;
  }
}
