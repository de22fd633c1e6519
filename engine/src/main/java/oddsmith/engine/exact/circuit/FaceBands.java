package oddsmith.engine.exact.circuit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import oddsmith.engine.exact.circuit.Gate.Kind;

/**
 * Finds the faces that a gate treats alike. If a source's dice are only compared with constants,
 * directly or after being chosen among, then any face between two thresholds stands for them all.
 */
final class FaceBands {
  /** Some neighbouring faces of a source, by their indexes. */
  record Band(int first, int last) {}

  /** Says that it matters whether a gate is at least this much. */
  private record Threshold(Gate gate, long value) {}

  private final Circuit circuit;
  private final int traversal;
  private final Set<Threshold> seen = new HashSet<>();
  private final Map<Integer, NavigableSet<Long>> thresholds = new HashMap<>();

  /** The sources whose very values matter. */
  private final BitSet valued = new BitSet();

  FaceBands(Circuit circuit, Gate root) {
    this.circuit = circuit;
    traversal = circuit.table.newTraversal();
    needValue(root);
  }

  boolean reads(RandomSource source) {
    return valued.get(source.id) || thresholds.containsKey(source.id);
  }

  /** Lowest first. */
  List<Band> of(RandomSource source) {
    circuit.budget.spend(source.faces.length, 10);
    NavigableSet<Long> edges = thresholds.getOrDefault(source.id, new TreeSet<>());
    boolean apart = valued.get(source.id) || source.faces[0].length > 1;
    List<Band> bands = new ArrayList<>();
    int first = 0;
    for (int face = 0; face < source.faces.length; face++) {
      Long edge = edges.higher((long) source.faces[face][0]);
      if (apart
          || face + 1 == source.faces.length
          || (edge != null && edge <= source.faces[face + 1][0])) {
        bands.add(new Band(first, face));
        first = face + 1;
      }
    }
    return bands;
  }

  private void needValue(Gate gate) {
    if (gate.visited == traversal) {
      return;
    }
    gate.visited = traversal;
    circuit.budget.spend(4L + gate.inputs.length);
    if (gate.kind == Kind.DIE) {
      valued.set(UnseenDie.of(gate).source());
    } else if (gate.isComparison() && gate.inputs.length == 1) {
      // Its one factor is 1 or -1.
      long zeroAt = -gate.constant * gate.numbers[0];
      if (gate.kind == Kind.IS_ZERO || gate.numbers[0] < 0) {
        needSide(gate.inputs[0], zeroAt);
      }
      if (gate.numbers[0] > 0) {
        needSide(gate.inputs[0], zeroAt + 1);
      }
    } else {
      for (Gate input : gate.inputs) {
        needValue(input);
      }
    }
  }

  private void needSide(Gate gate, long value) {
    circuit.budget.spend(25);
    if (gate.visited == traversal || !seen.add(new Threshold(gate, value))) {
      return;
    }
    switch (gate.kind) {
      case DIE ->
          thresholds.computeIfAbsent(UnseenDie.of(gate).source(), id -> new TreeSet<>()).add(value);
      case MIN, MAX -> {
        needSide(gate.inputs[0], value);
        needSide(gate.inputs[1], value);
      }
      case SELECT -> {
        needValue(gate.inputs[0]);
        needSide(gate.inputs[1], value);
        needSide(gate.inputs[2], value);
      }
      default -> needValue(gate);
    }
  }
}
