package oddsmith.engine.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Holds {@code think} to a brute-force search of generated games. A game adds up what each move
 * loses against best play, which has far less noise than its score.
 */
class ApproachesBestTest {
  private static final int GAMES = 6;
  private static final int TRIALS = 15;

  /** Moves through a random graph: a choice of three ways, a d2, and after four moves a prize. */
  private static final class Maze {
    private static final int MOVES = 4;
    private static final int ROOMS = 4;
    private final int seats;
    private final int[] next;
    private final int[] prizes;
    private final int[] hunches;
    private final int[] losses = new int[MOVES * ROOMS * 3];

    Maze(int seed) {
      SplittableRandom random = new SplittableRandom(seed);
      seats = 1 + seed % 2;
      next = random.ints(2L * losses.length, 0, ROOMS).toArray();
      // Multiples of 16, so that four halvings leave whole numbers.
      prizes = random.ints(ROOMS, 0, 100).map(prize -> 16 * prize).toArray();
      hunches = random.ints(losses.length, 0, 10).toArray();
      IntStream.range(0, ROOMS).forEach(room -> worth(0, room));
    }

    /** Expectiminimax. Seat 1 wants a large prize, and seat 2 a small one. */
    private int worth(int move, int room) {
      if (move == MOVES) {
        return prizes[room];
      }
      int sign = move % seats == 0 ? 1 : -1;
      int first = (move * ROOMS + room) * 3;
      int[] ways = new int[3];
      Arrays.setAll(
          ways,
          way -> {
            int at = 2 * (first + way);
            return sign * (worth(move + 1, next[at]) + worth(move + 1, next[at + 1])) / 2;
          });
      int best = Arrays.stream(ways).max().orElseThrow();
      IntStream.range(0, 3).forEach(way -> losses[first + way] = best - ways[way]);
      return sign * best;
    }

    String rules(String habit) {
      return """
          const leads_to = %s
          const prizes = %s
          const hunches = %s
          const losses = %s
          scenario game {
            var room = d4 - 1
            var lost = 0
            for move in 0..3 {
              let first = (move * 4 + room) * 3
              let way = choose w in 1..3 for 1 + move mod %d %s
              lost += losses[first + way]
              room = leads_to[2 * (first + way - 1) + d2]
            }
            report score[1] = prizes[room + 1]
            report score[2] = -prizes[room + 1]
            report lost
            goal highest score
          }
          """
          .formatted(
              Arrays.toString(next),
              Arrays.toString(prizes),
              Arrays.toString(hunches),
              Arrays.toString(losses),
              seats,
              habit);
    }
  }

  private static double lost(String habit, String... settings) {
    return IntStream.range(0, GAMES)
        .mapToDouble(seed -> Thoughts.mean(new Maze(seed).rules(habit), "lost", TRIALS, settings))
        .sum();
  }

  private static void assertApproachesBest(String habit) {
    double byHabit = lost(habit, "plays=habit");
    double usual = lost(habit, "plays=think");
    double deep = lost(habit, "plays=think", "think_trials=2000");
    assertThat(usual).isLessThan(byHabit / 2);
    assertThat(deep).isLessThan(usual / 3).isLessThan(byHabit / 30);
  }

  @Test
  void fromNoHabit() {
    assertApproachesBest("");
  }

  @Test
  void fromABadHabit() {
    assertApproachesBest("by hunches[first + w]");
  }

  @Test
  void noiseSeldomOverturnsAPerfectHabit() {
    String perfect = "by -losses[first + w]";
    assertThat(lost(perfect, "plays=think")).isLessThan(lost(perfect, "plays=random") / 200);
  }

  /** With two rerolls a first 4 is worth less than 4.25, but more than a random player's 3.5. */
  @Test
  void practiceSeesPastOneStep() {
    String rules =
        """
        scenario game {
          var die = 4
          var rerolls = 0
          while rerolls < 2 and (choose "Again?") { die = d6; rerolls += 1 }
          report die
          report rerolled = rerolls > 0
          goal highest die
        }
        """;
    assertThat(Thoughts.mean(rules, "rerolled", 100, "plays=think")).isLessThan(0.05);
    assertThat(Thoughts.mean(rules, "rerolled", 100, "plays=think", "think_trials=1000"))
        .isGreaterThan(0.95);
  }
}
