package oddsmith.engine.exact.circuit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.exact.circuit.FaceBands.Band;

/**
 * One step in looking at the dice: at a whole table, or at how many of a pool's unseen dice show a
 * face in one band.
 *
 * @param bands the source's, lowest first
 * @param band for a pool, which of them
 * @param fromTop whether a pool's higher bands have been looked at, or its lower ones
 */
record Reveal(RandomSource source, List<Band> bands, int band, boolean fromTop) {
  /**
   * Orders in which to look at all that a gate reads, the likeliest to be quick first. Any order
   * gives the same odds.
   */
  static List<List<Reveal>> orders(Circuit circuit, Gate root) {
    FaceBands bands = new FaceBands(circuit, root);
    List<Reveal> down = new ArrayList<>();
    List<Reveal> up = new ArrayList<>();
    Map<Integer, Integer> firstPoolOfStage = new HashMap<>();
    for (RandomSource source : circuit.sources) {
      if (!bands.reads(source)) {
        continue;
      }
      List<Band> own = bands.of(source);
      if (source.isPool()) {
        firstPoolOfStage.putIfAbsent(source.stage, source.id);
      }
      for (int step = 0; step < (source.isPool() ? own.size() : 1); step++) {
        down.add(new Reveal(source, own, own.size() - 1 - step, true));
        up.add(source.isPool() ? new Reveal(source, own, step, false) : down.get(up.size()));
      }
    }
    circuit.budget.spend(down.size(), 200);
    Comparator<Reveal> poolsTogether =
        Comparator.comparingInt(
            step ->
                step.source.isPool()
                    ? firstPoolOfStage.getOrDefault(step.source.stage, 0)
                    : step.source.id);
    Comparator<Reveal> faceByFace = poolsTogether.thenComparingLong(Reveal::distance);
    // A die and its reroll, in two loops over one list, are rolled on the same turn of each.
    Comparator<Reveal> turnByTurn =
        Comparator.comparingInt(step -> step.source.isPool() ? -1 : step.source.turn);
    List<List<Reveal>> orders = new ArrayList<>();
    for (List<Reveal> order :
        List.of(
            sorted(down, faceByFace),
            sorted(up, faceByFace),
            down,
            sorted(sorted(down, faceByFace), turnByTurn))) {
      if (!orders.contains(order)) {
        orders.add(order);
      }
    }
    return orders;
  }

  private static List<Reveal> sorted(List<Reveal> steps, Comparator<Reveal> order) {
    return steps.stream().sorted(order).toList();
  }

  boolean isFirstOfItsSource() {
    return !source.isPool() || band == (fromTop ? bands.size() - 1 : 0);
  }

  /** What the dice in its band are taken to show. */
  int face() {
    return source.faces[bands.get(band).first()][0];
  }

  /** The faces that are left for a pool's other dice. There may be none. */
  Band rest() {
    return fromTop
        ? new Band(0, bands.get(band).first() - 1)
        : new Band(bands.get(band).last() + 1, source.faces.length - 1);
  }

  private long distance() {
    return fromTop ? -(long) face() : face();
  }
}
