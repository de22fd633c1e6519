package oddsmith.engine.rollout;

import java.util.Arrays;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;

/** {@link Players#of}, without boxing the seat. */
final class SeatTable {
  private final Play usual;
  private final int[] seats;
  private final Play[] plays;

  SeatTable(Players players) {
    usual = players.usual();
    seats = players.exceptions().keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
    plays = Arrays.stream(seats).mapToObj(players::of).toArray(Play[]::new);
  }

  Play playOf(int seat) {
    int at = Arrays.binarySearch(seats, seat);
    return at < 0 ? usual : plays[at];
  }
}
