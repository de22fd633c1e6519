package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Storage;

/**
 * Finds the {@link ListRegion}s of a graph from the live ranges of its lists and arrays. Any run of
 * instructions with one way in would give the right odds: the choice decides only the cost.
 */
final class RegionFinder {
  /** With more, the outcomes are as good as a list of the dice. */
  private static final int MOST_OUTPUTS = 8;

  /** With more, besides the list itself, a circuit would seldom be used twice. */
  private static final int MOST_INPUTS = 48;

  private final Instruction[] instructions;
  private final BitSet[] live;
  private final Map<Storage, BitSet> lists;
  private final BitSet inLists = new BitSet();
  private final Predicate<Instruction> hasNoGates;
  private final Budget budget;

  /** The first and last instructions that lead to each. */
  private final int[] firstBefore;

  private final int[] lastBefore;

  RegionFinder(
      Instruction[] instructions,
      BitSet[] live,
      Map<Storage, BitSet> lists,
      Predicate<Instruction> hasNoGates,
      Budget budget) {
    this.instructions = instructions;
    this.live = live;
    this.lists = lists;
    this.hasNoGates = hasNoGates;
    this.budget = budget;
    lists.values().forEach(inLists::or);
    firstBefore = new int[instructions.length + 1];
    lastBefore = new int[firstBefore.length];
    Arrays.setAll(firstBefore, step -> step);
    for (int step = 0; step < instructions.length; step++) {
      for (int next : instructions[step].successors(step)) {
        firstBefore[next] = Math.min(firstBefore[next], step);
        lastBefore[next] = step;
      }
    }
  }

  /** The likeliest to pay first: those that leave no list behind, and then the shortest. */
  List<ListRegion> regions() {
    List<ListRegion> regions = new ArrayList<>();
    BitSet intake = DiceIntake.of(instructions, inLists, budget);
    if (intake.isEmpty()) {
      return regions;
    }
    Set<List<Integer>> ranges = new HashSet<>();
    lists.forEach(
        (list, cells) -> {
          budget.spend(instructions.length, 2L + cells.length() / 256);
          for (int step = 0; step < instructions.length; step++) {
            if (isBorn(cells, step)) {
              ListRegion region = around(list, cells, step);
              if (!intake.get(region.from, region.to).isEmpty()
                  && isWorthIt(region)
                  && ranges.add(List.of(region.from, region.to))) {
                regions.add(region);
              }
              step = region.to - 1;
            }
          }
        });
    regions.sort(
        Comparator.comparing((ListRegion region) -> region.outputs.intersects(inLists))
            .thenComparingInt(region -> region.to - region.from));
    return regions;
  }

  private boolean isBorn(BitSet list, int step) {
    return live[step].intersects(list)
        ? step == 0
        : instructions[step].writes.intersects(list) && live[step + 1].intersects(list);
  }

  private ListRegion around(Storage list, BitSet cells, int birth) {
    int from = birth;
    int to = birth + 1;
    while (true) {
      to = end(cells, from, to);
      int earlier = withItsRolls(from, to);
      for (int step = from + 1; step < to; step++) {
        earlier = Math.min(earlier, firstBefore[step]);
      }
      if (earlier == from) {
        return new ListRegion(list, from, withItsSums(from, to), instructions, live);
      }
      from = earlier;
    }
  }

  /** Goes on to where the list is dead, with any other that is born meanwhile. */
  private int end(BitSet list, int from, int atLeast) {
    BitSet born = (BitSet) list.clone();
    int to = atLeast;
    for (int step = from; step < to; step++) {
      budget.spend(30L + inLists.length() / 16);
      Instruction here = instructions[step];
      BitSet fresh = (BitSet) here.writes.clone();
      fresh.and(inLists);
      fresh.andNot(live[from]);
      born.or(fresh);
      if (here instanceof LoopHeader loop) {
        to = Math.max(to, loop.end());
      }
      for (int next : here.successors(step)) {
        if (next < instructions.length && live[next].intersects(born)) {
          to = Math.max(to, next + 1);
        }
      }
    }
    return to;
  }

  /** Goes back over the rolls that only fill the list, as in {@code [d6, d8, d8]}. */
  private int withItsRolls(int from, int to) {
    BitSet wanted = (BitSet) live[from].clone();
    wanted.andNot(live[to]);
    int start = from;
    for (int step = from - 1; step >= 0 && isStraight(step); step--) {
      budget.spend(10L + wanted.length() / 64);
      if (instructions[step].writes.intersects(wanted)) {
        wanted.or(instructions[step].reads);
        wanted.andNot(live[to]);
        start = instructions[step].isMergePoint() ? step : start;
      } else if (!instructions[step].isDeterministic()) {
        break;
      }
    }
    return start;
  }

  /** Goes on over what only boils down its results, so that fewer of them need be told apart. */
  private int withItsSums(int from, int to) {
    int end = to;
    int reach = to;
    for (int step = to; step < instructions.length && boilsDown(from, step); step++) {
      budget.spend(10L + live[step].length() / 32);
      reach = Math.max(reach, lastBefore[step] + 1);
      for (int next : instructions[step].successors(step)) {
        reach = Math.max(reach, next < to ? instructions.length + 1 : next);
      }
      if (reach <= step + 1 && live[step + 1].cardinality() <= live[end].cardinality()) {
        end = step + 1;
      }
    }
    return end;
  }

  private boolean boilsDown(int from, int step) {
    Instruction here = instructions[step];
    return (here.isDeterministic()
            || (here instanceof LoopHeader loop && loop.isDiceFree() && loop.isCounted()))
        && firstBefore[step] >= from
        && !here.touches(live[from])
        && !hasNoGates.test(here);
  }

  private boolean isStraight(int step) {
    return firstBefore[step + 1] == step
        && lastBefore[step + 1] == step
        && instructions[step].successors(step).length == 1
        && !(instructions[step] instanceof LoopHeader);
  }

  private boolean isWorthIt(ListRegion region) {
    boolean rolls = false;
    for (int step = region.from; step < region.to; step++) {
      Instruction here = instructions[step];
      if (hasNoGates.test(here) || (step > region.from && lastBefore[step] >= region.to)) {
        return false;
      }
      rolls |= here.isMergePoint();
    }
    return rolls
        && region.hasExit()
        && region.to - region.from > 1
        && region.outputs.cardinality() <= MOST_OUTPUTS
        && region.inputs.cardinality() <= MOST_INPUTS + region.list.size()
        && !leavesItsLoop(region);
  }

  /** A loop's header must still find all its instructions after it, and no others. */
  private boolean leavesItsLoop(ListRegion region) {
    budget.spend(region.from);
    for (int step = 0; step < region.from; step++) {
      if (instructions[step] instanceof LoopHeader loop
          && region.from < loop.end()
          && loop.end() < region.to) {
        return true;
      }
    }
    return false;
  }
}
