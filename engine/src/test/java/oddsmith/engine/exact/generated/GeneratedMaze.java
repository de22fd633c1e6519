package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.fraction.BigFractionField;
import org.apache.commons.math3.linear.ArrayFieldVector;
import org.apache.commons.math3.linear.FieldDecompositionSolver;
import org.apache.commons.math3.linear.FieldLUDecomposition;
import org.apache.commons.math3.linear.FieldMatrix;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * A random game that loops. In each room one seat picks a door, and a die says where it leads and
 * what it pays. It is solved by trying every way of picking a door in each room.
 */
final class GeneratedMaze {
  private static final int ROOMS = 5;
  private static final int FACES = 3;

  /** Room 0 is the end. */
  private record Passage(int to, int pay) {}

  private final boolean opposed;
  private final int[] owners = new int[ROOMS + 1];
  private final Passage[][][] passages = new Passage[ROOMS + 1][2][FACES];

  /**
   * Two seats pay each other, and every door may end the game. A lone seat has doors that only lead
   * on, and which cost something or nothing, so it can stall.
   */
  GeneratedMaze(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    opposed = random.nextBoolean();
    for (int room = 1; room <= ROOMS; room++) {
      owners[room] = opposed ? 1 + random.nextInt(2) : 1;
      for (int door = 0; door < 2; door++) {
        for (int face = 0; face < FACES; face++) {
          boolean ends = face == 0 && (opposed || door == room % 2);
          int pay = ends || opposed ? random.nextInt(7) - 3 : -random.nextInt(4) / 3;
          passages[room][door][face] = new Passage(ends ? 0 : 1 + random.nextInt(ROOMS), pay);
        }
      }
    }
  }

  String text() {
    List<Passage> all = new ArrayList<>();
    for (int room = 1; room <= ROOMS; room++) {
      Arrays.stream(passages[room]).forEach(door -> all.addAll(List.of(door)));
    }
    return """
        const owners = %s
        const leads_to = %s
        const pays = %s
        scenario game {
          var room = 1
          var gold = 0
          while room != 0 {
            let second = choose "The second door?" for owners[room] by room mod 2 == 0
            let way = 6 * (room - 1) + 3 * number(second) + d3
            gold += pays[way]
            room = leads_to[way]
          }
          report purse[1] = gold
          report purse[2] = 10 - gold
          goal highest purse
        }
        """
        .formatted(
            Arrays.toString(Arrays.copyOfRange(owners, 1, owners.length)),
            all.stream().map(Passage::to).toList(),
            all.stream().map(Passage::pay).toList());
  }

  /** The first seat's most, against the second's best reply, over the ways that always end. */
  BigFraction bruteForce() {
    int firstSeats = 0;
    for (int room = 1; room <= ROOMS; room++) {
      firstSeats |= owners[room] == 1 ? 1 << (room - 1) : 0;
    }
    BigFraction[] replies = new BigFraction[1 << ROOMS];
    for (int doors = 0; doors < replies.length; doors++) {
      BigFraction worth = worth(doors);
      BigFraction least = replies[doors & firstSeats];
      if (worth != null && (least == null || worth.compareTo(least) < 0)) {
        replies[doors & firstSeats] = worth;
      }
    }
    return Arrays.stream(replies).filter(each -> each != null).max(BigFraction::compareTo).get();
  }

  /** Null if play may go on for ever. */
  private BigFraction worth(int doors) {
    FieldMatrix<BigFraction> system =
        MatrixUtils.createFieldIdentityMatrix(BigFractionField.getInstance(), ROOMS);
    BigFraction[] gains = new BigFraction[ROOMS];
    for (int room = 0; room < ROOMS; room++) {
      gains[room] = BigFraction.ZERO;
      for (Passage each : passages[room + 1][(doors >> room) & 1]) {
        gains[room] = gains[room].add(new BigFraction(each.pay(), FACES));
        if (each.to() != 0) {
          system.addToEntry(room, each.to() - 1, new BigFraction(-1, FACES));
        }
      }
    }
    FieldDecompositionSolver<BigFraction> solver = new FieldLUDecomposition<>(system).getSolver();
    return solver.isNonSingular() ? solver.solve(new ArrayFieldVector<>(gains)).getEntry(0) : null;
  }
}
