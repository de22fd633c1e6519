package oddsmith.engine.exact.circuit;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.exact.weights.Distribution;

/**
 * Some like dice, independent of all others, which the circuit reads in order of size. Or else a
 * table: one die that has a whole row of numbers on each face.
 */
public final class RandomSource {
  final int id;
  final int dice;

  /** The stage of the gates that decided its odds. */
  final int stage;

  /** How many rolls its statement had made before. */
  final int turn;

  /** What each face shows, lowest first. */
  final int[][] faces;

  final BigInteger[] weights;

  /** The sum of the weights, which is less than the denominator if a tail was cut off. */
  final BigInteger total;

  final BigInteger denominator;

  private final Circuit circuit;

  /**
   * Adds a source to a circuit.
   *
   * @param die the odds of one die, which has one column unless it is the only one
   * @param operands what decided those odds
   */
  public RandomSource(Circuit circuit, Distribution die, int dice, Gate[] operands, int turn) {
    circuit.budget.spend(die.size(), 60L + 4L * die.width());
    circuit.budget.requireRoom(die.size() * (120L + 4L * die.width()));
    this.circuit = circuit;
    this.dice = dice;
    this.turn = turn;
    id = circuit.sources.size();
    stage = Arrays.stream(operands).mapToInt(gate -> gate.stage).max().orElse(0);
    faces = new int[die.size()][die.width()];
    weights = new BigInteger[die.size()];
    Integer[] rows = IntStream.range(0, die.size()).boxed().toArray(Integer[]::new);
    Arrays.sort(rows, Comparator.comparingInt(row -> die.cell(row, 0)));
    for (int face = 0; face < rows.length; face++) {
      int row = rows[face];
      Arrays.setAll(faces[face], column -> die.cell(row, column));
      weights[face] = die.weight(row);
    }
    total = die.total();
    denominator = die.denominator();
    circuit.sources.add(this);
  }

  /** Adds a pool that can stand for some single dice with the same odds. */
  RandomSource(List<RandomSource> singles) {
    RandomSource first = singles.get(0);
    circuit = first.circuit;
    id = circuit.sources.size();
    dice = singles.size();
    stage = first.stage;
    turn = first.turn;
    faces = first.faces;
    weights = first.weights;
    total = first.total;
    denominator = first.denominator;
    circuit.sources.add(this);
  }

  /** The die of some rank, the highest being 0; or a column of a table. */
  public Gate at(int place) {
    return circuit.die(new UnseenDie(id, 0, faces.length - 1, dice, place));
  }

  boolean isPool() {
    return dice > 1;
  }

  BigInteger weight(int first, int last) {
    circuit.budget.spend(last - first + 1L, 6);
    return Arrays.stream(weights, first, last + 1).reduce(BigInteger.ZERO, BigInteger::add);
  }

  Bounds boundsOf(UnseenDie die) {
    if (isPool() || die.place() == 0) {
      return new Bounds(faces[die.first()][0], faces[die.last()][0]);
    }
    circuit.budget.spend(faces.length);
    var column = Arrays.stream(faces).mapToInt(row -> row[die.place()]).summaryStatistics();
    return new Bounds(column.getMin(), column.getMax());
  }
}
